"""API endpoints for the picture and the text of everything that can be shared."""

from typing import Any, ClassVar

from django.conf import settings
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.clubs import access
from tournaments.common.api.base import FileEndpoint, StrictSerializer
from tournaments.exchange.sharing import draws, results, standings
from tournaments.exchange.sharing.posters import Poster
from tournaments.exchange.sharing.responses import CONTENT_TYPES, respond


def _number(help_text: str, least: int = 0) -> serializers.IntegerField:
    return serializers.IntegerField(default=None, min_value=least, max_value=2**62, help_text=help_text)


class PosterQuery(StrictSerializer):
    lang = serializers.ChoiceField(settings.LANGUAGES, required=False, help_text="Otherwise by Accept-Language.")
    preview = serializers.BooleanField(default=False, help_text="The 1200 × 630 picture for a link's preview.")


class PagedQuery(PosterQuery):
    page = _number("The reply's Trickbook-Page and Trickbook-Pages headers say which it is, and of how many.", 1)


class StandingsQuery(PagedQuery):
    after = _number("As they stood after this round.")
    stage = _number("Just this stage, group by group. 0 is the whole field, even while it is in groups.")


class FixturesQuery(PagedQuery):
    round = _number("Just this round's.")
    group = _number("Just this group's, counted from 0.")
    entrant = _number("Just this entrant's.")


class BracketQuery(PagedQuery):
    match = _number("Just the part that leads to this match.")


class PositionQuery(PosterQuery):
    seat = _number("Only what this seat saw.")


class PosterEndpoint(FileEndpoint):
    """Serves one kind of poster. `as_file` makes the view of its picture, or of its text."""

    # How its operations are named and summarized.
    operation: ClassVar[str]
    subject: ClassVar[str]
    query: ClassVar[type[PosterQuery]] = PagedQuery
    extension = "png"
    for_people = True

    @classmethod
    def as_file(cls, extension: str) -> Any:
        schema = extend_schema(
            operation_id=f"{cls.operation}_{extension}",
            summary=f"{cls.subject} as {'a picture' if extension == 'png' else 'text for a chat'}",
            parameters=[cls.query],
            responses={(200, CONTENT_TYPES[extension].partition(";")[0]): OpenApiTypes.BINARY},
        )
        view: Any = extend_schema_view(get=schema)(type(cls.__name__, (cls,), {"extension": extension}))
        return view.as_view()

    def get(self, request: Request, **path: Any) -> HttpResponseBase:
        query = self.validated_query(self.query)
        return respond(request, lambda: self.poster(query, **path), self.extension, query["preview"])

    def poster(self, query: dict[str, Any], *args: Any, **path: Any) -> Poster:
        raise NotImplementedError


class Standings(PosterEndpoint):
    operation, subject, query = "tournaments_standings", "The standings", StandingsQuery

    def poster(self, query: dict[str, Any], key: str) -> Poster:
        page = query["page"] or (1 if self.extension == "png" else None)
        return standings.standings_poster(access.tournament(self.visitor, key), query["after"], query["stage"], page)


class Seating(PosterEndpoint):
    operation, subject = "tournaments_seating", "A started round's tables"

    def poster(self, query: dict[str, Any], key: str, number: int) -> Poster:
        return draws.seating_poster(access.tournament(self.visitor, key), number, query["page"] or 1)


class Fixtures(PosterEndpoint):
    operation, subject, query = "tournaments_fixtures", "The fixtures", FixturesQuery

    def poster(self, query: dict[str, Any], key: str) -> Poster:
        tournament = access.tournament(self.visitor, key)
        return draws.fixtures_poster(tournament, query["round"], query["group"], query["entrant"], query["page"])


class Bracket(PosterEndpoint):
    operation, subject, query = "tournaments_bracket", "The bracket", BracketQuery

    def poster(self, query: dict[str, Any], key: str) -> Poster:
        return draws.bracket_poster(access.tournament(self.visitor, key), query["match"], query["page"])


class Result(PosterEndpoint):
    operation, subject, query = "tables_result", "A finished game's result", PosterQuery

    def poster(self, query: dict[str, Any], key: str) -> Poster:
        return results.result_poster(access.table(self.visitor, key))


class Position(PosterEndpoint):
    operation, subject, query = "tables_position", "A finished deal after so many moves", PositionQuery

    def poster(self, query: dict[str, Any], key: str, number: int, move: int) -> Poster:
        return results.position_poster(access.table(self.visitor, key), number, move, query["seat"])


class Season(PosterEndpoint):
    operation, subject = "clubs_season_table", "A season's table"

    def poster(self, query: dict[str, Any], slug: str, season_id: int) -> Poster:
        return standings.season_poster(access.season(access.club(self.visitor, slug), season_id), query["page"] or 1)
