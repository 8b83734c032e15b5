"""Printable pages: seating lists, score sheets, standings and the registration poster."""

from typing import Final

from django.http import Http404, HttpRequest, HttpResponse

from engine.rules import resolve
from engine.translation import gettext as _
from engine.translation import gettext_noop
from games.scorepad import schedule
from games.setup import Setup
from tournaments.clubs import access
from tournaments.common.numbers import whole_number
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.qr import qr_code
from tournaments.common.web.responses import paged
from tournaments.competition import selectors as competition_selectors
from tournaments.competition.fixtures.selectors import FixtureList
from tournaments.competition.fixtures.sheets import Sheet, matches_with_sheets, sheets_for
from tournaments.competition.pages import tournament_page
from tournaments.competition.registration.selectors import registration_link
from tournaments.competition.results.podium import with_finishes
from tournaments.competition.results.selectors import Standings, figures_of, get_state_after
from tournaments.competition.rounds.seating import seating_by_name, tables_in_use
from tournaments.competition.rounds.selectors import RoundDetail
from tournaments.exchange.exports.standings import named
from tournaments.models import Round, Tournament
from tournaments.tables.scorepad.codes import codes_for
from tournaments.tables.selectors import table_sizes_in, with_seats

LAYOUTS: Final = {
    "names": gettext_noop("Seating by name"),
    "tables": gettext_noop("Seating by table"),
    "sheets": gettext_noop("Score sheets"),
    "cards": gettext_noop("Table cards"),
    "fixtures": gettext_noop("Fixtures"),
    "standings": gettext_noop("Standings"),
    "poster": gettext_noop("Registration poster"),
}


def show(request: HttpRequest, key: str, layout: str = "names") -> HttpResponse:
    """Render one of the printable layouts.

    It shows the latest round unless `?round=` names another. For organizers, the latest may be the preview.
    """
    visitor = visitor_of(request)
    tournament = access.tournament(visitor, key)
    organizer = access.organizes(visitor, tournament.club_id)
    link = registration_link(tournament) if organizer else None
    layouts = {name: _(title) for name, title in LAYOUTS.items() if link or name != "poster"}
    if not organizer:
        del layouts["cards"]
    if not any(plan.fixtures for plan in tournament.plans):
        del layouts["fixtures"]
    elif all(plan.fixtures for plan in tournament.plans):
        # A match has no table until it starts, so the list of fixtures stands in for the seating.
        del layouts["names"], layouts["tables"]
        layout = "fixtures" if layout in ("names", "tables") else layout
    if layout not in layouts:
        raise Http404
    rounds, number = access.rounds(visitor, tournament), whole_number(request.GET.get("round"))
    round = rounds.filter(number=number or 0).first() or rounds.last()
    context: dict[str, object] = {"layout": layout, "layouts": layouts, "round": round, "rounds": rounds, "rows": None}
    found = FixtureList(tournament) if "fixtures" in layouts and layout in ("fixtures", "sheets", "cards") else None
    if found and found.all and layout != "fixtures":
        # A knockout's matches are listed before it has rounds.
        listed = {each.fixture.round: Round(tournament=tournament, number=each.fixture.round) for each in found.all}
        by_number = dict(sorted(({each.number: each for each in rounds} | listed).items()))
        round = by_number.get(number or next((each.fixture.round for each in found.to_play), 0), round)
        context |= {"round": round, "rounds": by_number.values()}
    if layout == "standings":
        after, stage = (whole_number(request.GET.get(name)) for name in ("after", "stage"))
        state = get_state_after(tournament, after, stage)
        rows = paged(request, with_finishes(named(figures_of(state, stage, for_reader=True), state.entries)), 1000)
        context |= {"rows": rows, "state": state, "stage": stage, "standings": Standings(state, stage)}
    elif found and layout == "fixtures":
        context |= {"fixtures": found, "rows": paged(request, found.all, 250)}
    elif found and round and found.matching(round.number):
        context |= _fixture_sheets(request, found, round.number, organizer)
    elif link and layout == "poster":
        context |= {"link": link, "qr": qr_code(link)}
    elif round and layout == "names":
        context["rows"] = paged(request, seating_by_name(round), 1000)
    elif round:
        context |= _tables(request, round, 250 if layout == "tables" else 48, organizer and layout != "tables")
    return tournament_page(request, "print", tournament, qr_code=qr_code, **context)


def _tables(request: HttpRequest, round: Round, size: int, with_codes: bool) -> dict[str, object]:
    tournament, sizes = round.tournament, table_sizes_in(round)
    rules = resolve(tournament.game, tournament.options, max(sizes, default=tournament.table_size))
    rows = paged(request, with_seats(tables_in_use(round).order_by("number")), size)
    sheets = [Sheet(table, table.title, list(table.seats.all())) for table in rows]
    return {
        "rows": rows,
        "sheets": _add_codes(tournament, sheets) if with_codes else sheets,
        "seen": RoundDetail(round),
        "sitting_out": competition_selectors.sitting_out_of(round),
        "rules": rules,
        "schedules": {seats: schedule(Setup(rules, seats, 0)) for seats in sizes},
    }


def _fixture_sheets(request: HttpRequest, found: FixtureList, round: int, with_codes: bool) -> dict[str, object]:
    rows, rules = paged(request, matches_with_sheets(found, round), 48), found.rules_in(round)
    sheets = sheets_for(found, list(rows))
    schedules = {seats: schedule(Setup(rules, seats, 0)) for seats in {len(each.seats) for each in sheets}}
    sheets = _add_codes(found.tournament, sheets) if with_codes else sheets
    return {"rows": rows, "sheets": sheets, "rules": rules, "schedules": schedules}


def _add_codes(tournament: Tournament, sheets: list[Sheet]) -> list[Sheet]:
    found = codes_for(tournament, [sheet.owner for sheet in sheets])
    return [sheet._replace(code=found.get(sheet.owner)) for sheet in sheets]
