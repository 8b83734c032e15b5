"""The projector's lists, as rows that can be divided into slides."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.translation import gettext as _
from games.numbers import number
from tournaments.common.alphabet import alphabetical
from tournaments.common.typesetting import width
from tournaments.common.web.formatting import moment, weekday
from tournaments.competition.desk.slides import SMALL, Row
from tournaments.competition.fixtures.selectors import FixtureDetail
from tournaments.competition.results.podium import finish_of, get_podium
from tournaments.competition.results.rows import EntrantRow
from tournaments.competition.results.selectors import Line, Standings
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds.seating import seating_by_name
from tournaments.models import Entrant, Round

# As in projector.css, each with the gap beside it.
_PLACE, _TABLE_AND_SEAT, _GAP, _DIGIT = 2.3, 4.6, 0.4, 0.65
_RULE, _BETWEEN_SIDES = 0.55, 0.3


class Standing(NamedTuple):
    """A line of the standings as the projector shows it."""

    rank: int
    entry: EntrantRow
    # Points, or in a knockout how far they got.
    result: str
    # "podium", "through" or "".
    mark: str


def seating(round: Round) -> list[Row]:
    return [Row(each, [(each.name, 1)], _TABLE_AND_SEAT) for each in seating_by_name(round)]


def entrants(state: TournamentState) -> list[Row]:
    def beside(entry: EntrantRow) -> float:
        return (
            0
            if entry.status == Entrant.Status.PRESENT
            else _GAP + width(str(Entrant.Status(entry.status).label), SMALL)
        )

    listed = alphabetical(state.entries.values(), lambda entry: entry.name)
    return [Row(entry, _names(entry.name, entry.team), beside(entry)) for entry in listed]


def matches(details: Sequence[FixtureDetail], time_zone: str) -> list[Row]:
    def row(detail: FixtureDetail) -> Row:
        at = detail.fixture.starts_at
        when = f"{weekday(at, time_zone)} {moment(at, time_zone, 'both')}" if at else _("No date yet")
        about = [(each, SMALL) for each in (detail.title, when, detail.fixture.place)]
        names = [text for side in detail.sides for text in _names(side.name, side.team)]
        return Row(detail, about + names, _RULE, spacing=_BETWEEN_SIDES * len(detail.sides))

    return [row(detail) for detail in details]


def standings(shown: Standings) -> list[Row]:
    """Return the standings' rows, marking the podium once it is decided, and until then those who make the cut."""
    state, podium = shown.tournament_state, get_podium(shown)
    medals = {step.rank for step in podium.steps} if podium else set()

    def row(line: Line) -> Row:
        entry, knockout = state.entries[line.entrant], line.stage.plan.knockout
        if knockout:
            result = finish_of(shown, line) or shown.reached(line)
        else:
            result = number(line.placed.row.points, 2 if state.tournament.ranking == "table_points" else 1)
        mark = "podium" if line.rank in medals else "through" if shown.through.get(line.entrant) == "in" else ""
        beside = _PLACE + _GAP + (width(result, SMALL) if knockout else _DIGIT * len(result))
        section = line.heading, line.stage.plan
        return Row(Standing(line.rank, entry, result, mark), _names(entry.name, entry.team), beside, section)

    return [row(line) for line in shown.lines]


def _names(name: str, team: str) -> list[tuple[str, float]]:
    people = name.split(" / ")
    return [(team, 1), *((each, SMALL) for each in people)] if team else [(each, 1) for each in people]
