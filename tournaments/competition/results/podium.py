"""A finished event's podium, and the titles of the places that its last matches decided."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Final, NamedTuple

from engine.translation import gettext as _
from engine.translation import pgettext
from tournaments.competition.results.rows import EntrantRow
from tournaments.competition.results.selectors import Line, Standings
from tournaments.models import Entrant

_DECIDING_KINDS: Final = ("final", "rematch", "third_place")
# The same matches, as editions and exports name them.
_DECIDING_TITLES: Final = ("Final", "Final table", "Rematch", "Third place")
_MOST_ON_PODIUM: Final = 6


class Step(NamedTuple):
    """A step of the podium, which those who are level share."""

    rank: int
    title: str
    entries: Sequence[EntrantRow]


class Finalist(NamedTuple):
    entry: EntrantRow
    # None for someone who forfeited or did not come.
    score: int | None


class Podium(NamedTuple):
    steps: Sequence[Step]
    # Best first. Empty if the event did not end with one deciding game.
    final: Sequence[Finalist]


def place_title(rank: int) -> str:
    titles = _("Winner"), _("Runner-up"), pgettext("place won", "Third place"), _("Fourth place")
    return titles[rank - 1] if rank <= len(titles) else _("Place {number}").format(number=rank)


def finish_of(standings: Standings, line: Line) -> str:
    """Return the title of the place that a final or a third-place match gave this row, or else ""."""
    last = line.stage.last_matches.get(line.entrant)
    decided = last and last.order and last.match.kind in _DECIDING_KINDS
    return place_title(line.rank) if decided and not _disqualified(standings, line) else ""


def with_finishes(rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Add `finish`, as `finish_of` gives it, to rows in the form that editions store.

    They do not say whether a match was played, but until it is, its sides are level.
    """
    ranks = defaultdict(list)
    for row in rows:
        ranks[row["reached"]].append(row["rank"])
    decided = {title for title in _DECIDING_TITLES if len(set(ranks[title])) > 1}
    counts = {row["entrant"] for row in rows if row["reached"] in decided and row["status"] != "disqualified"}
    return [{**row, "finish": place_title(row["rank"]) if row["entrant"] in counts else ""} for row in rows]


def get_podium(standings: Standings) -> Podium | None:
    """Return the podium of an event that is published, or whose knockout is over and confirmed, or else None."""
    state = standings.tournament_state
    if standings.stage or not (state.complete and state.rounds):
        return None
    last = state.begun[-1]
    matches = [each for each in last.match_states if not each.skipped] if last.plan.knockout else []
    over = matches and all(each.order for each in matches) and not state.tournament.tables.unconfirmed().exists()
    # A knockout that was published before its final has no winner.
    if not (over or (state.tournament.published_at and (not matches or finish_of(standings, standings.lines[0])))):
        return None
    best = [
        line
        for line in standings.lines[: _MOST_ON_PODIUM + 1]
        if line.rank <= 3 and not _disqualified(standings, line) and (matches or line.placed.row.has_result)
    ]
    steps = [
        Step(rank, place_title(rank), [state.entries[line.entrant] for line in level])
        for rank, level in groupby(best, lambda line: line.rank)
    ]
    if len(best) > _MOST_ON_PODIUM:
        steps.pop()
    return Podium(steps, _final(standings)) if steps else None


def _final(standings: Standings) -> list[Finalist]:
    last, entries = standings.tournament_state.begun[-1], standings.tournament_state.entries
    if last.plan.knockout:
        *__, final = (
            each for each in last.match_states if each.match.kind in ("final", "rematch") and not each.skipped
        )
        scores, gone = (final.played.scores or {}, final.played.gone) if final.played else ({}, ())
        return [Finalist(entries[each], None if each in gone else scores.get(each)) for each in final.order if each]
    if last.previous is None or [len(round.tables) for round in last.rounds] != [1]:
        return []
    played = [(line, each) for line in standings.lines if line.stage is last for each in line.placed.row.outcomes]
    return [Finalist(entries[line.entrant], each.score if each.kind == "game" else None) for line, each in played]


def _disqualified(standings: Standings, line: Line) -> bool:
    return standings.tournament_state.entries[line.entrant].status == Entrant.Status.DISQUALIFIED
