"""One position in a finished deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import Http404

from engine.cards import Card
from engine.rules import Rules
from engine.views import View
from engine.words import say, say_count
from games import log, review
from games.models import Game
from games.progress import DealStory, Progress
from games.review import Step
from games.rotation import DealPlan
from tournaments.models import Table
from tournaments.tables.play.selectors import SeatSight, seats_at, told_apart
from tournaments.tables.play.sheet import SheetLine, sheet_of
from tournaments.tables.replay.comparison import Outcome, comparison
from tournaments.tables.seats.substitutes import SeatHolders


@dataclass(frozen=True)
class ReplaySight:
    table: Table
    rules: Rules
    # Their totals are as they stood at this position.
    seats: Sequence[SeatSight]
    sheet: Sequence[SheetLine]
    plan: DealPlan
    deal_count: int
    steps: Sequence[Step]
    # How many of the steps have been made.
    move: int
    # Whose view this is; with None, all hands are shown.
    seat: int | None
    # None for a deal scored from a tally.
    view: View | None
    hands: Sequence[Sequence[Card] | None]
    # The number of moves in each finished deal.
    lengths: Sequence[int]

    @property
    def comparison(self) -> list[Outcome]:
        return comparison(self.table, self.plan.number)

    @property
    def line(self) -> SheetLine:
        return self.sheet[self.plan.number - 1]


def finished_deal(progress: Progress, number: int) -> DealStory:
    if not 1 <= number <= len(progress.deals):
        raise Http404(say("A deal can be replayed once it has finished."))
    return progress.deals[number - 1]


def see_replay(table: Table, deal: int, move: int, seat: int | None) -> ReplaySight:
    progress = log.load(Game(pk=table.game_id))
    setup, story, sheet = progress.setup, finished_deal(progress, deal), sheet_of(table.game_id)
    if not 0 <= move <= len(story.moves):
        raise Http404(say_count("This deal has {count} move.", "This deal has {count} moves.", len(story.moves)))
    if seat is not None and not 0 <= seat < setup.seats:
        raise Http404(say("This table has seats 0 to {last}.", last=setup.seats - 1))
    views = review.views_after(setup, story, move)
    scored = deal if move == len(story.moves) else deal - 1
    totals = sheet[scored - 1].totals if scored else [0] * setup.seats
    names = SeatHolders(table, seats_at(table)).names_in(deal)
    return ReplaySight(
        table=table,
        rules=setup.rules,
        seats=told_apart([SeatSight(number, name, totals[number]) for number, name in enumerate(names)]),
        sheet=sheet[: len(progress.deals)],
        plan=story.plan,
        deal_count=progress.deal_count,
        steps=review.steps(setup, story),
        move=move,
        seat=seat,
        view=views.get(seat),
        hands=[views[each].hand if views and seat in (None, each) else None for each in range(setup.seats)],
        lengths=[len(each.moves) for each in progress.deals],
    )
