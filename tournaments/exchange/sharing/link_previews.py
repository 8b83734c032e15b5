"""What a chat app shows under a link, from the page's Open Graph tags."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

import jinja2
from django.http import HttpRequest
from django.utils import translation

from engine.translation import gettext as _
from tournaments.common.address import absolute
from tournaments.common.numbers import whole_number
from tournaments.common.web.languages import language_in
from tournaments.common.web.responses import from_htmx
from tournaments.exchange.sharing.events import details_of, path_to
from tournaments.exchange.sharing.pictures import PREVIEW_SIZE
from tournaments.exchange.sharing.responses import with_language
from tournaments.exchange.sharing.results import has_result
from tournaments.models import Table

_LOCALES: Final = {"en": "en_GB", "ar": "ar_AR", "pl": "pl_PL"}
# The parts of a page's query that say what it shows. A link with any unknown part could be a secret one.
_FILTERS: Final = ("after", "stage", "group", "entrant", "match", "seat")
Context = Mapping[str, Any]


class Subject(NamedTuple):
    title: str
    details: list[str]
    # The path of its picture, if it has one.
    picture: str = ""


@jinja2.pass_context
def open_graph(context: Context) -> dict[str, str | int]:
    """Return the Open Graph properties of the page that is being rendered with this context.

    Only the pages named in `_SUBJECTS` have any, so a personal link, an invitation or a new kind of secret has none.
    """
    request: HttpRequest = context["request"]
    needed, describe = _SUBJECTS.get(request.resolver_match and request.resolver_match.url_name, ("", None))
    if describe is None or needed not in context or from_htmx(request):
        return {}
    if request.GET.keys() - {*_FILTERS, "lang", "page"}:
        return {}
    filters = {name: whole_number(request.GET.get(name)) for name in _FILTERS}
    with translation.override(language := language_in(request)):
        if (subject := describe(context, filters)) is None:
            return {}
        given = {name: str(value) for name, value in filters.items() if value is not None}
        found: dict[str, str | int] = {
            "type": "website",
            "site_name": "Trickbook",
            "locale": _LOCALES[language],
            "title": subject.title,
            "description": " · ".join(filter(None, subject.details)),
            "url": absolute(with_language(request.path, **given)),
        }
        if subject.picture:
            width, height = PREVIEW_SIZE
            found["image"] = absolute(with_language(subject.picture, preview="true"))
            found |= {"image:type": "image/png", "image:width": width, "image:height": height}
        return found


def _event(context: Context, shows: str, picture: str, *args: int, **query: int | None) -> Subject | None:
    tournament = context["tournament"]
    if tournament.discarded_at:
        return None
    details = [shows, tournament.club.name, *details_of(tournament)]
    return Subject(tournament.name, details, path_to(picture, tournament.key, *args, **query))


def _standings(context: Context, filters: Context) -> Subject | None:
    return _event(context, _("Standings"), "standings_png", after=filters["after"], stage=filters["stage"])


def _tournament(context: Context, filters: Context) -> Subject | None:
    return _event(context, "", "standings_png")


def _round(context: Context, filters: Context) -> Subject | None:
    if not (round := context["round"]):
        return _tournament(context, filters)
    return _event(context, round.title, "seating_png", round.number)


def _fixtures(context: Context, filters: Context) -> Subject | None:
    if not context["listed"]:
        return _tournament(context, filters)
    return _event(context, _("Fixtures"), "fixtures_png", group=filters["group"], entrant=filters["entrant"])


def _fixture(context: Context, filters: Context) -> Subject | None:
    detail = context["detail"]
    if not detail.entrants or detail.state == "needless":
        return _tournament(context, filters)
    shows = context["fixtures"].round_title(detail.fixture)
    return _event(context, shows, "fixtures_png", round=detail.fixture.round, entrant=detail.entrants[0])


def _bracket(context: Context, filters: Context) -> Subject | None:
    if not context["drawings"]:
        return _tournament(context, filters)
    return _event(context, _("Bracket"), "bracket_png", match=context["root"])


def _at_table(table: Table, details: list[str], picture: str) -> Subject | None:
    if not (tournament := table.tournament):
        return Subject(table.game_title, [str(table.kind.label), *details], picture)
    return None if tournament.discarded_at else Subject(tournament.name, [table.title, *details], picture)


def _table(context: Context, filters: Context) -> Subject | None:
    detail = context["detail"]
    over = has_result(detail.table, detail.game)
    return _at_table(detail.table, [_("Result")] * over, path_to("result_png", detail.table.key) if over else "")


def _pad(context: Context, filters: Context) -> Subject | None:
    # A table's secret code redirects here, and whatever fetches a preview follows it.
    return _table(context, filters) if context["detail"].game.finished_at else None


def _replay(context: Context, filters: Context) -> Subject | None:
    detail = context["detail"]
    picture = path_to("position_png", detail.table.key, detail.plan.number, detail.move, seat=detail.seat)
    return _at_table(detail.table, [_("Replay")], picture if detail.view else "")


def _season(context: Context, filters: Context) -> Subject | None:
    season, club = context["season"], context["club"]
    picture = path_to("season_png", club.slug, season.pk)
    return Subject(season.name, [_("Season table"), club.name], picture) if club.published else None


def _club(context: Context, filters: Context) -> Subject | None:
    club = context["club"]
    return Subject(club.name, [_("Tournaments"), _("Ratings"), _("Seasons")]) if club.published else None


# By the name of a page's route: a name that its context has unless it is an error page, and what describes it.
_SUBJECTS: Final[dict[Any, tuple[str, Any]]] = {
    "tournament": ("tournament", _standings),
    **dict.fromkeys(("league", "tournament_rules"), ("tournament", _tournament)),
    **dict.fromkeys(("tables", "round"), ("tournament", _round)),
    "fixtures": ("tournament", _fixtures),
    "fixture": ("tournament", _fixture),
    "bracket": ("tournament", _bracket),
    "table": ("detail", _table),
    "pad": ("detail", _pad),
    "replay": ("detail", _replay),
    "season": ("season", _season),
    **dict.fromkeys(("club", "ratings", "seasons"), ("club", _club)),
}
