"""Formats a game record as a plain-text score sheet."""

from collections.abc import Sequence
from typing import Any

from engine.rules import by_side, side_scores
from games.escaping import escape_controls
from games.records.checking import Record
from games.state import DealRecord, GameState


def score_sheet(record: Record) -> str:
    """Return a record's score sheet as plain text, for a terminal."""
    state, rules = record.state, record.state.setup.rules
    names = [escape_controls(name) for name in record.players]
    players = names
    rows: list[tuple[str, Sequence[Any]]] = [
        ("Deal", names),
        *((_label(state, deal_record), deal_record.points) for deal_record in state.deals),
    ]
    rows += [("Penalty", [points * (at == seat) for at in range(len(names))]) for seat, points in state.penalties]
    rows.append(("Totals only" if state.totals_only else "Total", state.totals()))
    if by_pair := bool(state.scored_by_side()):
        names = [" / ".join(side) for side in by_side(names, True)]
        rows = [("Deal", names), *((label, side_scores(cells, True)) for label, cells in rows[1:])]
    status = "ended early" if state.ended_early else "finished" if state.over else "unfinished"
    lines = [f"{rules.title}, {status}"]
    lines += [
        label.ljust(12) + "".join(f"  {cell:>{max(len(name), 5)}}" for name, cell in zip(names, cells, strict=True))
        for label, cells in rows
    ]
    if rules.partners and not by_pair:
        sides = zip(by_side(names, True), side_scores(state.totals(), True), strict=True)
        lines += [f"{' / '.join(side)}: {total}" for side, total in sides]
    lines += [f"{players[seat]} forfeited" for seat in state.forfeited]
    return "\n".join(lines)


def _label(state: GameState, deal_record: DealRecord) -> str:
    size = deal_record.plan.size
    what = state.variant.contract_of(deal_record.tally) or f"{size} card{'s' * (size > 1)}"
    return f"{deal_record.plan.number:>2} {'void' if deal_record.voided else what}"
