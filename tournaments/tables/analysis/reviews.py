"""Reads a whole game's review: each player's accuracy, their luck and their play, and the mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import add
from statistics import fmean
from typing import NamedTuple

from django.db.models import F

from engine.rules import Rules, side_scores
from engine.translation import gettext as _
from games import log
from games.event_types import TALLY
from games.reasons import Reason, explain
from tournaments.clubs.access import players_on
from tournaments.common.visitors import Visitor
from tournaments.models import Accuracy, Mistake, Seat, Table, Valuation
from tournaments.tables.analysis.job_queue import EFFORTS
from tournaments.tables.analysis.progress import topic
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.sheet import SheetLine, sheet_of
from tournaments.tables.seats.substitutes import SeatHolders


class Split(NamedTuple):
    """A side's points in some deals. They are what average cards were worth, plus its luck, plus its play."""

    score: int
    luck: float
    play: float


class PlayerReview(NamedTuple):
    seat: int
    # With a substitute, everyone who held the seat.
    names: Sequence[str]
    # No person made any of its decisions, so the figures are the bot's.
    bot: bool
    # The bot made some of them, which are left out of the accuracy and the mistakes.
    stand_in: bool
    decisions: int
    # None without decisions, and for a bot that is the network alone, which would be grading itself.
    accuracy: float | None
    # The accuracy is the network's estimate, since the moves that look costly have yet to be played out.
    approximate: bool
    # The running total after each of the review's `deals`.
    running: Sequence[Split]

    @property
    def total(self) -> Split:
        return self.running[-1] if self.running else Split(0, 0, 0)


class MistakeDetail(NamedTuple):
    id: int
    line: SheetLine
    number: int
    seat: int
    name: str
    move: str
    better: str
    loss: float
    grade: str
    reason: str
    by_bot: bool


@dataclass(frozen=True)
class ReviewDetail:
    table: Table
    rules: Rules
    # The visitor's seat, and whether they sit in it under no name, as in practice.
    me: int | None
    nameless: bool
    # How many finished deals were played online, how many of those are valued, and how many are also confirmed.
    playable: int
    valued: int
    confirmed: int
    # Whether the worker has more to do, and whether a request would give it more.
    running: bool
    more_to_ask: bool
    # The numbers of the deals behind the figures: those valued, unless voided, replaced or copied from another game.
    deals: Sequence[int]
    # What average cards were worth in them.
    average: float
    players: Sequence[PlayerReview]
    # In the order played.
    mistakes: Sequence[MistakeDetail]

    @property
    def finished(self) -> bool:
        return 0 < self.playable == self.confirmed and not self.running

    @property
    def topics(self) -> list[Valuation]:
        return [topic(self.table)]


def get_review(visitor: Visitor, table: Table) -> ReviewDetail:
    """Return the review of a table's finished deals, as far as it has got."""
    # Read in the order in which the work moves on, so that a review is never taken for finished too early.
    valuing = Valuation.objects.filter(table=table).exists()
    analyses = list(table.analyses.defer("decisions").order_by("deal"))
    accuracies = list(
        Accuracy.objects.scored().filter(analysis__table=table).annotate(deal=F("analysis__deal")).order_by("pk")
    )
    sheet, seats = {line.number: line for line in sheet_of(table.game_id)}, seats_at(table)
    rules, holders = log.load_recent(table.started_game).setup.rules, SeatHolders(table, seats)
    tallied = set(table.started_game.events.filter(type=TALLY).values_list("deal", flat=True))
    valued, played = [each for each in analyses if each.par is not None], {each.deal for each in accuracies}
    pars = {each.deal: each.par for each in valued if each.par and each.deal in played}
    bots_wait = any(each.spare or each.for_bots for each in valued)
    players = [
        _player(
            seat,
            [*dict.fromkeys(holders.names_in(deal)[seat.number] for deal in sheet)] or [seat.name],
            [each for each in accuracies if each.seat_id == seat.pk],
            [_split(seat.number, sheet[deal], par, rules.partners) for deal, par in pars.items()],
            _is_the_network(table, seat),
            bots_wait,
        )
        for seat in seats
    ]
    mistakes = Mistake.objects.scored().filter(analysis__table=table).select_related("seat__player", "player")
    mine, playable = _own_seat(visitor, table, seats), len(sheet.keys() - tallied)
    running = valuing or any(each.moved_at for each in analyses)
    return ReviewDetail(
        table=table,
        rules=rules,
        me=mine.number if mine else None,
        nameless=bool(mine and not (mine.player_id or mine.label)),
        playable=playable,
        valued=len(valued),
        confirmed=sum(not each.pending for each in valued),
        running=running,
        more_to_ask=any(each.spare and not each.asked for each in valued),
        deals=[*pars],
        average=sum(map(fmean, pars.values())),
        players=players,
        mistakes=[
            _mistake(each, sheet[each.deal])
            for each in mistakes.annotate(deal=F("analysis__deal")).order_by("deal", "number")
            if each.deal in pars and each.by_bot == players[each.seat.number].bot
        ],
    )


def _own_seat(visitor: Visitor, table: Table, seats: Sequence[Seat]) -> Seat | None:
    """Return the visitor's seat, which in practice may be held by another of their devices."""
    if (mine := visitor.seat_among(seats)) or table.kind != Table.Kind.PRACTICE:
        return mine
    owned = table.owners.filter(pk__in=players_on(visitor)).exists()
    return next((seat for seat in seats if seat.guest and owned), None)


def _split(seat: int, line: SheetLine, par: Sequence[float], partners: bool) -> Split:
    scores = side_scores(line.points, partners)
    score = scores[seat % len(scores)]
    return Split(score, par[seat] - fmean(par), score - par[seat])


def _is_the_network(table: Table, seat: Seat) -> bool:
    """Whether the bot in this seat plays the very moves that the network values most."""
    return not (seat.player_id or seat.guest) and bool(table.daily_id or EFFORTS.get(table.setup.get("level")) == 0)


def _player(
    seat: Seat, names: Sequence[str], rows: Sequence[Accuracy], splits: Sequence[Split], network: bool, bots_wait: bool
) -> PlayerReview:
    own = [each for each in rows if not each.by_bot]
    counted, bot = own or rows, bool(rows) and not own
    weights, graded = [each.decisions for each in counted], bool(counted) and not (bot and network)
    return PlayerReview(
        seat=seat.number,
        names=names,
        bot=bot,
        stand_in=len(own) < len(rows) and bool(seat.player_id or seat.guest),
        decisions=sum(weights),
        accuracy=round(fmean([each.percent for each in counted], weights), 1) if graded else None,
        approximate=graded and bot and bots_wait,
        running=[*accumulate(splits, lambda total, more: Split(*map(add, total, more)))],
    )


def _mistake(row: Mistake, line: SheetLine) -> MistakeDetail:
    name, reason = (row.player or row.seat).name, reason_for(row)
    return MistakeDetail(
        row.pk, line, row.number, row.seat.number, name, row.move, row.better, row.loss, row.grade, reason, row.by_bot
    )


def reason_for(mistake: Mistake) -> str:
    """Say why a move was a mistake, in the reader's language."""
    if mistake.reason is None:
        return _("The better move scores {points} more on average.").format(points=round(mistake.loss))
    return explain(Reason(*mistake.reason), mistake.move, mistake.better)
