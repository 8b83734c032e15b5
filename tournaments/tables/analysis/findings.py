"""Works out who made each analysed move, and stores each player's accuracy and mistakes as rows of their own.

Reviews, player pages and retries read those rows, and so need not parse an analysis or replay a game.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games import events, log
from games.amendments import effective
from games.decisions import Decision, accuracy, telling
from tournaments.models import Accuracy, Analysis, Mistake, Table
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.seats.substitutes import SeatHolders


class Mover(NamedTuple):
    """Who made a move, as the fields of a `Finding`."""

    seat_id: int
    player_id: int | None
    by_bot: bool


class PlayedGame:
    """A table's game, with who made each move that stands."""

    def __init__(self, table: Table, only_deal: int | None = None) -> None:
        entries, seats = log.entries(table.started_game_id), seats_at(table)
        self.table, self.state, holders = table, events.replay(entries), SeatHolders(table, seats)
        stored = table.started_game.events.all()
        wanted = stored.filter(deal__in=(0, only_deal)) if only_deal else stored
        sent = {seq: (by_bot, at) for seq, by_bot, at in wanted.values_list("seq", "by_bot", "at")}
        # The moves that "Play on from here" copies are stored with the game's first event, at the same instant.
        copied_at = sent[1][1] if table.kind == Table.Kind.PRACTICE else None
        # By deal, in order. A copied move has none.
        self.movers = defaultdict[int, list[Mover | None]](list)
        for entry in effective(entries):
            if entry.move and entry.seat is not None and entry.seq in sent:
                (by_bot, at), seat = sent[entry.seq], seats[entry.seat]
                holder = None if by_bot else holders.holder_at(seat, at)
                mover = Mover(seat.pk, holder.pk if holder and holder != seat.player else None, by_bot)
                self.movers[entry.deal].append(None if at == copied_at else mover)

    @property
    def had_a_person(self) -> bool:
        """Whether a person made any move in a finished deal."""
        finished = (self.movers[each.plan.number] for each in self.state.deals)
        return any(mover and not mover.by_bot for movers in finished for mover in movers)

    def by_a_person(self, deal: int, number: int) -> bool:
        mover = self.movers[deal][number - 1]
        return mover is not None and not mover.by_bot


def store_findings(game: PlayedGame, analyses: Sequence[Analysis]) -> None:
    """Bring these analyses' `Accuracy` and `Mistake` rows up to date. A mistake keeps its id, and so its retries."""
    accuracies, mistakes = [], []
    for analysis in analyses:
        deal_record, made = game.state.finished(analysis.deal), defaultdict[Mover, list[Decision]](list)
        for decision in map(Decision.from_json, analysis.decisions):
            if mover := game.movers[analysis.deal][decision.number - 1]:
                made[mover].append(decision)
        contract = game.state.variant.contract_of(deal_record.tally)
        least = game.state.variant.least_mistake(contract)
        for mover, decisions in made.items():
            whose = {"analysis": analysis, **mover._asdict()}
            # A row is kept even if none was telling, since it also says who played the deal.
            rated = telling(decisions, least) or decisions[:1]
            accuracies.append(
                Accuracy(
                    **whose,
                    contract=contract,
                    size=deal_record.plan.size,
                    decisions=len(rated),
                    percent=accuracy(rated, least),
                )
            )
            mistakes += [Mistake(**whose, **_described(each)) for each in decisions if each.mistake]
    Accuracy.objects.filter(analysis__in=analyses).delete()
    Accuracy.objects.bulk_create(accuracies)
    Mistake.objects.bulk_create(
        mistakes, update_conflicts=True, unique_fields=["analysis", "number"], update_fields=["player"]
    )


def _described(decision: Decision) -> dict[str, object]:
    return {name: getattr(decision, name) for name in ("number", "move", "better", "loss", "grade", "reason")}
