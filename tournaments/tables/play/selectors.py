"""Reads a live table as one visitor may see it. Hands leave the log only through here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from math import inf
from typing import NamedTuple

from django.utils import timezone

from engine.rules import Rules, by_side, side_scores
from engine.translation import gettext as _
from engine.views import View
from games import log
from games.lookups import look_up
from games.models import Game
from games.setup import DealPlan
from games.state import DealRecord, GameState
from tournaments.clubs.access import players_on
from tournaments.common import limits
from tournaments.common.bot_names import for_a_plate
from tournaments.common.names import short_names
from tournaments.common.visitors import Visitor
from tournaments.competition.draw.titles import stakes
from tournaments.competition.standings.points import TableResult
from tournaments.models import Club, DailyDeal, Handover, MoveClock, Seat, SignIn, Table
from tournaments.tables.daily.selectors import DayDetail, get_day_at
from tournaments.tables.play.corrections import CorrectionDetail, corrections_of, get_corrections
from tournaments.tables.play.outcome import Outcome, get_outcome
from tournaments.tables.selectors import seeds_in


class SeatDetail(NamedTuple):
    number: int
    name: str
    total: int
    # Whether the bot makes this seat's moves, and whether it does so in a person's place.
    bot: bool = False
    stand_in: bool = False
    # Its player is not signed in anywhere.
    away: bool = False
    # For where the name will be cut short.
    short: str = ""
    forfeited: bool = False
    substitute: bool = False
    guest: bool = False
    # Its player has agreed to end this rated game.
    would_end: bool = False
    entrant: int | None = None
    # The reader sits in it under no name, so sentences about it are in the second person.
    you: bool = False
    # It is a member's or a guest's, whoever is making its moves.
    person: bool = False


class Side(NamedTuple):
    """A player or a partnership at a table, with its total and place."""

    seats: Sequence[int]
    name: str
    short: str
    total: int
    place: int
    forfeited: bool


class HandoverDetail(NamedTuple):
    """A new device's request for a seat's hand, as one visitor sees it."""

    id: int
    seat: int
    state: str
    waiting_for: Sequence[int]
    # Its player had no device before.
    first: bool
    # It waits on someone who will not be given this deal either, and so can never agree.
    hopeless: bool
    # A device that has never played for its player has had the hand, so agreeing voids the deal.
    redeal: bool
    # The visitor has yet to answer, and may.
    asks_me: bool


class Recap(NamedTuple):
    """The deal that has just finished."""

    number: int
    points: Sequence[int]
    view: View | None


@dataclass(frozen=True, slots=True)
class TableDetail:
    """Everything that one visitor may see of a table."""

    table: Table
    game: Game
    rules: Rules
    seats: Sequence[SeatDetail]
    # The visitor's seat.
    me: int | None
    plan: DealPlan | None
    view: View | None
    # A duplicate deal is in play, and the visitor has no hand in it at this table.
    sealed: bool
    recap: Recap | None
    # The visitor has a seat, but this device has not been given its hand.
    withheld: bool
    # That is because another of their devices holds the seat, or none does yet.
    elsewhere: bool
    # None of their devices has opened this table yet.
    unopened: bool
    # The others at the table must agree before the hand comes here.
    needs_consent: bool
    # If this device was signed in as one of the players, why it no longer is.
    signed_out: str
    handovers: Sequence[HandoverDetail]
    # Once this game is over: the visitor's table in a later round.
    next_table: Table | None
    # Once it is over, for its players.
    outcome: Outcome | None
    # The visitor sat down in this seat as a guest, and it has since moved to another device.
    lost_seat: int | None
    # Once a deal of the day is over: the visitor's own play of it, with the club's results.
    day: DayDetail | None

    @property
    def topics(self) -> list[Table | Club | DailyDeal]:
        """What its page listens to: the table, a day's results, and while new ratings are awaited, the club."""
        if self.day:
            return [self.table, DailyDeal(pk=self.table.daily_id)]
        awaited = self.outcome and self.outcome.pending
        return [self.table, *([Club(pk=(self.table.tournament or self.table).club_id)] if awaited else [])]

    @property
    def overdue(self) -> int | None:
        seat = overdue_seat(self.table, self.game)
        return None if seat is None or self.seats[seat].bot else seat

    @property
    def clock(self) -> MoveClock | None:
        timed = self.view and self.table.tournament and self.table.tournament.move_seconds
        return (
            MoveClock.objects.filter(table=self.table, seq=self.game.seq).exclude(deadline=None).first()
            if timed
            else None
        )

    @property
    def stakes(self) -> tuple[str, list[Side]]:
        """For a knockout game, the text that says who goes on, and the sides in order of seeding."""
        assert self.table.round and self.table.match is not None
        stage, entrants = self.table.round.stage, [seat.entrant_id for seat in seats_at(self.table)]
        seeds, seeded = seeds_in(stage), [side for side in self.sides if entrants[side.seats[0]]]
        seeded.sort(key=lambda side: seeds.get(entrants[side.seats[0]] or 0, inf))
        return stakes(stage.bracket[self.table.match], stage.bracket), seeded

    @property
    def correction(self) -> CorrectionDetail | None:
        """A correction made within about the last trick, if there is one."""
        if not self.game.amended:
            return None
        recent = corrections_of(self.table).filter(seq__gt=self.game.seq - len(self.seats) - 2)
        return next(iter(get_corrections(recent[:1])), None)

    @property
    def sides(self) -> list[Side]:
        return sides_of(self.seats, self.rules.partners)


def sides_of(seats: Sequence[SeatDetail], partners: bool) -> list[Side]:
    """Group a table's seats into sides, each with its total and place."""
    totals = side_scores([seat.total for seat in seats], partners)
    gone = [any(seat.forfeited for seat in side) for side in by_side(seats, partners)]
    found = TableResult(range(len(totals)), totals, forfeited=[side for side, left in enumerate(gone) if left]).places()
    return [
        Side(
            [seat.number for seat in side],
            " / ".join(seat.name for seat in side),
            " / ".join(seat.short for seat in side),
            total,
            place,
            forfeited,
        )
        for side, total, place, forfeited in zip(by_side(seats, partners), totals, found, gone, strict=True)
    ]


def overdue_seat(table: Table, game: Game) -> int | None:
    """Return the seat on turn at a friendly table, if it has kept the others waiting for `ABSENT_MINUTES`."""
    waited = timezone.now() - game.moved_at if table.online_friendly and game.moved_at else timedelta()
    return game.turn if waited >= timedelta(minutes=limits.ABSENT_MINUTES) else None


def with_short_names(seats: Sequence[SeatDetail]) -> list[SeatDetail]:
    plates = [for_a_plate(seat.name) for seat in seats]
    # A bot keeps its whole name beside a person who is called the same.
    shorts = short_names(
        [each if plates.count(each) == 1 else seat.name for seat, each in zip(seats, plates, strict=True)]
    )
    return [seat._replace(short=short) for seat, short in zip(seats, shorts, strict=True)]


def seats_at(table: Table) -> list[Seat]:
    return look_up(Seat, "table", table.pk, related="player")


def get_table(visitor: Visitor, table: Table) -> TableDetail:
    """Load a table's game and seats, and return what this visitor may see of them."""
    # The game before the seats, so that a device signed out between the two never gets a newer deal.
    (game,) = look_up(Game, "pk", table.started_game_id)
    return build_table_detail(visitor, table, game, log.load_recent(game), seats_at(table))


def build_table_detail(
    visitor: Visitor, table: Table, game: Game, state: GameState, seats: Sequence[Seat]
) -> TableDetail:
    mine = visitor.seat_among(seats)
    # Nobody is playing an imported game, even one that stops in mid-deal.
    deal_record = None if table.kind == Table.Kind.IMPORTED else state.open
    last = state.deals[-1] if state.deals else None
    holding = mine if mine and visitor.holds(mine.device) else None
    elsewhere = bool(deal_record and not holding) if mine else _practises_elsewhere(visitor, table)
    withheld = bool(deal_record and mine and (not holding or mine.withheld_in(game.deal)))
    viewer = mine.number if mine and not withheld else None
    sealed = bool(deal_record and table.duplicate and viewer is None)
    handovers = {seat.number: handover for seat in seats if deal_record and (handover := seat.handover_in(game.deal))}
    return TableDetail(
        table=table,
        game=game,
        rules=state.setup.rules,
        seats=with_short_names([_get_seat(seat, game, mine) for seat in seats]),
        me=mine.number if mine else None,
        plan=deal_record.plan if deal_record else None,
        view=deal_record.position.view(viewer) if deal_record and deal_record.position and not sealed else None,
        sealed=sealed,
        recap=_recap(last) if last else None,
        withheld=withheld,
        elsewhere=elsewhere,
        unopened=elsewhere and mine is not None and not (mine.last_device or mine.left_id),
        needs_consent=elsewhere and mine is not None and _needs_consent(visitor, mine, game, seats),
        signed_out="" if mine else _why_signed_out(visitor, seats),
        handovers=[_get_handover(number, handovers, seats, holding) for number in handovers],
        next_table=_next_table(table, mine) if mine and mine.player_id and game.finished_at else None,
        outcome=get_outcome(table, seats, mine) if mine and game.finished_at else None,
        lost_seat=None if mine else next((seat.number for seat in seats if visitor.holds(seat.first_guest)), None),
        day=get_day_at(visitor, table) if table.daily_id and game.finished_at else None,
    )


def _needs_consent(visitor: Visitor, mine: Seat, game: Game, seats: Sequence[Seat]) -> bool:
    entitled = mine.last_entitled_in(game.deal)
    return entitled not in ("", visitor.device) and any(seat.player or seat.guest for seat in seats if seat != mine)


def _practises_elsewhere(visitor: Visitor, table: Table) -> bool:
    return table.kind == Table.Kind.PRACTICE and table.owners.filter(pk__in=players_on(visitor)).exists()


def _why_signed_out(visitor: Visitor, seats: Sequence[Seat]) -> str:
    players = {seat.player_id for seat in seats}
    sign_ins = look_up(SignIn, "device", visitor.device) if visitor.device else []
    return next((each.explanation for each in sign_ins if each.ended_at and each.player_id in players), "")


def _next_table(table: Table, mine: Seat) -> Table | None:
    if table.kind != Table.Kind.TOURNAMENT:
        return None
    found = Table.objects.playing().filter(tournament=table.tournament_id, seats__player=mine.player_id)
    return found.prefetch_related("seats__player").first()


def _recap(deal_record: DealRecord) -> Recap:
    return Recap(
        deal_record.plan.number, deal_record.points, deal_record.position.view(None) if deal_record.position else None
    )


def _get_seat(seat: Seat, game: Game, mine: Seat | None) -> SeatDetail:
    bot = not game.finished_at and seat.bot_plays_in(game.deal)
    you = seat is mine and not (seat.player or seat.label)
    name = _("You") if you else seat.name
    return SeatDetail(
        seat.number,
        name,
        game.totals[seat.number],
        bot,
        bot and bool(seat.player or seat.guest),
        not (bot or seat.devices),
        forfeited=seat.number in game.forfeited,
        substitute=seat.left_id is not None,
        guest=bool(seat.guest),
        would_end=not game.finished_at and seat.would_end_in == game.deal,
        entrant=seat.entrant_id,
        you=you,
        person=bool(seat.player_id or seat.guest),
    )


def _get_handover(
    number: int, handovers: Mapping[int, Handover], seats: Sequence[Seat], mine: Seat | None
) -> HandoverDetail:
    handover = handovers[number]
    heard = [voter for voter in handover.waiting_for if handover.can_be_answered_by(seats[voter], seats)]
    # A seat that a stranger has borrowed is still to be claimed by its player.
    unheard = [
        voter for voter in handover.waiting_for if voter not in heard and seats[voter].device not in handover.strangers
    ]
    hopeless = any(
        handovers[voter].state == Handover.State.REFUSED or number in handovers[voter].waiting_for for voter in unheard
    )
    return HandoverDetail(
        handover.pk,
        number,
        handover.state,
        handover.waiting_for,
        first=not handover.holder,
        hopeless=hopeless,
        redeal=bool(handover.strangers),
        asks_me=mine is not None and mine.number in heard,
    )
