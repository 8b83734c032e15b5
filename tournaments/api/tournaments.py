"""Setting a tournament up, and closing it."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import GAMES
from tournaments import access
from tournaments.api.base import Endpoint, Shape
from tournaments.api.clubs import LinkSerializer
from tournaments.api.fields import PageField, RulesField, name_field
from tournaments.api.rules import SetupSerializer
from tournaments.models import Tournament
from tournaments.services import entries, members, tournaments
from tournaments.sights import lists
from tournaments.site.live import socket_path


class SettingsSerializer(Shape):
    name = name_field()
    rules = RulesField(source="options", required=False)
    rounds = serializers.IntegerField(source="round_count", required=False, help_text="3 unless given.")
    table_size = serializers.IntegerField(required=False, help_text="Preferred, in Planowanie. 4 unless given.")
    listed = serializers.BooleanField(required=False, help_text="Whether outsiders can find it without its link.")


class NewTournamentSerializer(SetupSerializer, SettingsSerializer):
    club = serializers.SlugField()


class CopySerializer(Shape):
    name = name_field(required=False, help_text="The original's, unless given.")
    same_entrants = serializers.BooleanField(default=False)


class TournamentSerializer(SettingsSerializer):
    id = serializers.IntegerField(help_text="For the `standings` command.")
    key = serializers.CharField(help_text="Names it in the API. Whoever knows it can follow the tournament.")
    url = PageField()
    club = serializers.SlugField(source="club.slug")
    game = serializers.ChoiceField(list(GAMES))
    created_at = serializers.DateTimeField()
    published_at = serializers.DateTimeField(allow_null=True)
    discarded_at = serializers.DateTimeField(allow_null=True)
    socket = serializers.SerializerMethodField()

    def get_socket(self, tournament: Tournament) -> str:
        """The path of a WebSocket that says when the tournament changes."""
        return socket_path(tournament)


class ClubFilterSerializer(Shape):
    club = serializers.SlugField(required=False)


class NamesSerializer(Shape):
    names = serializers.ListField(child=serializers.CharField(), help_text='A name each, or for pairs "A / B".')


class PersonSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()


class EntrantSerializer(PersonSerializer):
    players = PersonSerializer(many=True)


class HistorySerializer(Shape):
    at = serializers.DateTimeField()
    action = serializers.CharField()
    text = serializers.CharField()
    by = serializers.CharField(source="by.username", allow_null=True)


class Tournaments(Endpoint):
    @extend_schema(parameters=[ClubFilterSerializer], responses=TournamentSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your clubs' tournaments and listed ones, latest first."""
        found = access.listed_tournaments(self.visitor).prefetch_related("stages")
        slug = self.query(ClubFilterSerializer).get("club")
        return self.page(TournamentSerializer, found.filter(club__slug=slug) if slug else found)

    @extend_schema(request=NewTournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Create a tournament."""
        account = access.require_account(self.visitor)
        data = self.read(NewTournamentSerializer)
        club = access.organized_club(self.visitor, data.pop("club"))
        return Response(TournamentSerializer(tournaments.create_tournament(club=club, by=account, **data)).data, 201)


class TournamentDetail(Endpoint):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, key: str) -> Response:
        """A tournament."""
        return Response(TournamentSerializer(access.tournament(self.visitor, key)).data)

    @extend_schema(request=SettingsSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, key: str) -> Response:
        """Change its settings. `rules` replaces all the options, and is fixed once round 1 starts."""
        tournament = access.organized_tournament(self.visitor, key)
        changes = self.read(SettingsSerializer, partial=True)
        tournaments.change_tournament(tournament=tournament, by=self.visitor.account, **changes)
        return Response(TournamentSerializer(tournament).data)


class Copy(Endpoint):
    @extend_schema(request=CopySerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Create another tournament with this one's whole set-up."""
        original = access.organized_tournament(self.visitor, key)
        copy = entries.copy_tournament(original=original, by=self.visitor.account, **self.read(CopySerializer))
        return Response(TournamentSerializer(copy).data, 201)


class Publish(Endpoint):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Publish the final standings, which closes the tournament."""
        tournament = access.organized_tournament(self.visitor, key)
        tournaments.publish(tournament=tournament, by=self.visitor.account)
        return Response(TournamentSerializer(tournament).data)


class Discard(Endpoint):
    discarded = True

    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Discarding hides a tournament and takes it out of the ratings. Restoring undoes that."""
        tournament = access.organized_tournament(self.visitor, key)
        tournaments.set_discarded(tournament=tournament, by=self.visitor.account, discarded=self.discarded)
        return Response(TournamentSerializer(tournament).data)


class Entrants(Endpoint):
    @extend_schema(responses=EntrantSerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """Who is entered."""
        return self.page(EntrantSerializer, lists.entrants_of(access.tournament(self.visitor, key)))

    @extend_schema(request=NamesSerializer, responses={201: EntrantSerializer(many=True)})
    def post(self, request: Request, key: str) -> Response:
        """Enter names. Those already entered are passed over; the reply is one page with all the new ones."""
        tournament = access.organized_tournament(self.visitor, key)
        names = "\n".join(" ".join(name.splitlines()) for name in self.read(NamesSerializer)["names"])
        return self.whole(EntrantSerializer, entries.enter(tournament=tournament, by=self.visitor.account, names=names))


class EntrantDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str, entrant_id: int) -> Response:
        """Remove an entrant who has not been in a round."""
        tournament = access.organized_tournament(self.visitor, key)
        entries.remove(entrant=get_object_or_404(tournament.entrants, pk=entrant_id), by=self.visitor.account)
        return Response(status=204)


class Links(Endpoint):
    @extend_schema(request=None, responses={201: LinkSerializer(many=True)})
    def post(self, request: Request, key: str) -> Response:
        """Make a personal link for every player. The reply is one page with them all."""
        players = lists.players_in(access.organized_tournament(self.visitor, key))
        links = members.issue_links(players=players)
        return self.whole(
            LinkSerializer, [{"player": player, "link": link} for player, link in zip(players, links, strict=True)]
        )


class History(Endpoint):
    @extend_schema(responses=HistorySerializer(many=True))
    def get(self, request: Request, key: str) -> Response:
        """What organizers did, and who changed device, latest first. For organizers."""
        return self.page(HistorySerializer, lists.history_of(access.organized_tournament(self.visitor, key)))
