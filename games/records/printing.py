"""Formats a game record as a plain-text score sheet."""

from engine.rules import by_side, side_scores
from games.escaping import escape_controls
from games.records.checking import Record
from games.state import DealRecord, GameState


def score_sheet(record: Record) -> str:
    """Return a record's score sheet as plain text, for a terminal."""
    progress, rules = record.progress, record.progress.setup.rules
    names = [escape_controls(name) for name in record.players]
    rows = [("Deal", names), *((_label(progress, deal_record), deal_record.points) for deal_record in progress.deals)]
    rows += [("Penalty", [points * (at == seat) for at in range(len(names))]) for seat, points in progress.penalties]
    rows.append(("Totals only" if progress.totals_only else "Total", progress.totals()))
    state = "ended early" if progress.ended_early else "finished" if progress.over else "unfinished"
    lines = [f"{rules.title}, {state}"]
    lines += [
        label.ljust(12) + "".join(f"  {cell:>{max(len(name), 5)}}" for name, cell in zip(names, cells, strict=True))
        for label, cells in rows
    ]
    if rules.partners:
        sides = zip(by_side(names, True), side_scores(progress.totals(), True), strict=True)
        lines += [f"{' / '.join(side)}: {total}" for side, total in sides]
    lines += [f"{names[seat]} forfeited" for seat in progress.forfeited]
    return "\n".join(lines)


def _label(progress: GameState, deal_record: DealRecord) -> str:
    size = deal_record.plan.size
    what = progress.variant.contract_of(deal_record.tally) or f"{size} card{'s' * (size > 1)}"
    return f"{deal_record.plan.number:>2} {'void' if deal_record.voided else what}"
