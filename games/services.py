"""Creates games and adds events to their logs. No other module writes events."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from random import Random, SystemRandom
from typing import Any, Final

from django.db import transaction
from django.utils import timezone

from engine.bots.quick import quick_move
from engine.deal import Tally
from engine.errors import GameError
from engine.moves import Move, kind_of
from engine.rules import Rules
from engine.translation import gettext as _
from engine.translation import pgettext
from games import event_types, events, log
from games.amendments import effective
from games.dealing import Cards, shuffle
from games.event_types import LogEntry, written
from games.events import BrokenLog
from games.lookups import look_up
from games.models import DealResult, Event, Game
from games.results import catch_up, values_of
from games.setup import Setup
from games.state import GameState
from games.variants import variant_of

FAIR_SHUFFLE: Final = SystemRandom()


class MoveRefused(Exception):
    """Raised when a player's move is refused. Nothing was stored.

    The code is the engine's, or `stale`, `out_of_turn`, `held` or `request_reused`.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Writer:
    """Adds events to a game: checks each as it comes, and stores them together on `save`. Use in a transaction."""

    def __init__(self, game: Game, state: GameState, rng: Random = FAIR_SHUFFLE) -> None:
        self.game = game
        self.state = state
        self.seq = game.seq
        # What follows a deal, unless it was the last.
        self.between_deals: Callable[[Writer], None] = Writer.deal_next
        # Whether a deal's last move seals it, so that it finishes only with `reveal`.
        self.sealing = False
        # When the new events happened, for a game that is typed in afterwards.
        self.at: datetime | None = None
        self._rng = rng
        self._new: list[log.NewEvent] = []

    def move(self, *, seat: int, move: Move, seen_seq: int, request_id: str = "") -> bool:
        """Make a move for a player who last saw event `seen_seq`. Return False if it was already made."""
        digest = _digest(request_id)
        if self._already_made(seat, move, seen_seq, digest):
            return False
        if self.state.over:
            raise MoveRefused("game_over", _("The game is over."))
        if self.state.sealed:
            raise MoveRefused("held", _("This deal is over. The next begins when the other tables have finished."))
        if seen_seq != self.seq:
            raise MoveRefused("stale", _("The table has moved on since you last saw it. Look again."))
        # Before the engine is asked: its answer would tell of another seat's hand.
        if seat != self.state.turn:
            raise MoveRefused("out_of_turn", _("It is not your turn."))
        try:
            self.play(move, request_id=digest)
        except GameError as error:
            # Translators: takes the place of a name as {who}, in texts like "{who} must bid now".
            you = pgettext("who is at fault", "You")
            raise MoveRefused(error.code, error.describe([you] * self.state.setup.seats) + ".") from None
        return True

    def bot_move(self, move: Move | None = None, timeout: bool = False) -> None:
        """Make a bot's move for the seat on turn: `move` if another bot has chosen it, or else the quick bot's."""
        deal_record = self.state.open
        assert deal_record and deal_record.position, "no deal is being played"
        self.play(
            move or quick_move(deal_record.position.view(deal_record.position.turn)), by_bot=True, timeout=timeout
        )

    def play(self, move: Move, *, by_bot: bool = False, timeout: bool = False, request_id: str = "") -> None:
        """Make a move for the seat on turn. If it finishes a deal but not the game, call `between_deals`."""
        self.add_move(move, by_bot=by_bot, timeout=timeout, request_id=request_id)
        self._go_on()

    def reveal(self) -> None:
        """Finish the sealed deal, then call `between_deals` unless the game is over."""
        self._add(event_types.REVEALED)
        self._go_on()

    def _go_on(self) -> None:
        if not self.state.open and not self.state.over:
            self.between_deals(self)

    def take_next_contract(self) -> None:
        """Choose the first contract left, if the game has contracts: in duplicate they come in a fixed order."""
        deal_record = self.state.open
        if deal_record and deal_record.plan.contracts and not deal_record.moves:
            self.add_move(deal_record.plan.contracts[0], by_bot=True)

    def deal_next(self, keep_first: bool = True) -> None:
        """Shuffle and deal. An opening card is either steered to the first seat, or makes its holder first."""
        setup, plan = self.state.setup, self.state.next_plan()
        cards = shuffle(self._rng, setup.seats, plan.size)
        opening = self.state.variant.opening_card
        if opening and plan.number == 1 and (turns := (cards.holder_of(opening) - setup.first) % setup.seats):
            if keep_first:
                cards = Cards([*cards.hands[turns:], *cards.hands[:turns]])
            else:
                self.amend(event_types.FIRST, seat=cards.holder_of(opening))
        self.deal(cards)

    def has_seen(self, request_id: str) -> bool:
        """Return whether an event with this request id has already been stored for the game."""
        stored = Event.objects.filter(game=self.game, request_id=_digest(request_id), request_id__gt="")
        return bool(request_id) and stored.exists()

    def entries(self) -> list[LogEntry]:
        """Return the game's whole log, including the entries that have not been saved yet."""
        return [*(log.entries(self.game.pk) if self.game.pk else ()), *(event.entry for event in self._new)]

    def was_dealt_online(self) -> bool:
        """Whether any deal that stands has cards, which are tied to their seats."""
        return any(entry.type == event_types.DEALT for entry in effective(self.entries()))

    def amend(
        self, type: str, deal: int | None = None, seat: int | None = None, data: Any = None, request_id: str = ""
    ) -> None:
        """Add an amendment, and replay the whole game with it. Raise whatever error the game would then have."""
        entry = LogEntry(
            self.seq + 1, self.state.finished_count + 1 if deal is None else deal, type, seat, data=written(data)
        )
        try:
            self.state = events.replay([*self.entries(), entry])
        except BrokenLog as error:
            raise error.__cause__ or error from None
        self._new.append(log.NewEvent(entry, request_id=_digest(request_id)))
        self.seq = entry.seq

    def deal(self, cards: Cards) -> None:
        self._add(event_types.DEALT, data=cards.written())

    def add_move(self, move: Move, *, by_bot: bool = False, timeout: bool = False, request_id: str = "") -> None:
        """Add a move for the seat on turn, without starting the next deal if it finishes this one."""
        marks = {"timeout": timeout, "sealed": self.sealing and self._ends_deal(move)}
        data = {name: True for name, marked in marks.items() if marked} or None
        # Text that is no move still goes to the engine, which words the refusal.
        self._add(kind_of(move) or "card", self.state.turn, move or " ", data, by_bot=by_bot, request_id=request_id)

    def _ends_deal(self, move: Move) -> bool:
        deal_record = self.state.open
        if deal_record is None or deal_record.position is None:
            return False
        trial = deal_record.position.copy()
        trial.apply(move)
        return trial.turn is None

    def tally(self, tally: Tally, request_id: str = "") -> None:
        """Add the next deal as a tally, with no cards or moves."""
        self._add(event_types.TALLY, data=self.state.variant.write_tally(tally), request_id=_digest(request_id))

    def end(self) -> None:
        self._add(event_types.ENDED)

    def forfeit(self, seat: int) -> None:
        self._add(event_types.FORFEIT, seat)

    def _add(
        self,
        type: str,
        seat: int | None = None,
        move: Move = "",
        data: Any = None,
        *,
        by_bot: bool = False,
        request_id: str = "",
    ) -> None:
        entry = LogEntry(self.seq + 1, self.state.finished_count + 1, type, seat, move, written(data))
        events.apply(self.state, entry)
        self._new.append(log.NewEvent(entry, by_bot, request_id))
        self.seq = entry.seq

    def save(self) -> None:
        """Store the new events, and update the game's row and its deal results."""
        if not self._new:
            return
        if self.game.pk is None:
            return self.save_new([self])
        now, before = self.at or timezone.now(), values_of(self.game)
        log.append({self.game.pk: self._new}, now)
        results = self._catch_up(now)
        if results and results[0].number <= before["deals_finished"]:
            DealResult.objects.filter(game=self.game).delete()
        DealResult.objects.bulk_create(results)
        self.game.save(update_fields=[name for name, value in values_of(self.game).items() if value != before[name]])
        self._new = []

    @staticmethod
    def save_new(writers: Sequence["Writer"], at: datetime | None = None) -> None:
        """Save any number of new games, with their events and results, in a few statements."""
        now = at or timezone.now()
        results = [result for writer in writers for result in writer._catch_up(now)]
        Game.objects.bulk_create(writer.game for writer in writers)
        log.append({writer.game.pk: writer._new for writer in writers}, now)
        DealResult.objects.bulk_create(results)
        for writer in writers:
            writer._new = []

    def _catch_up(self, now: datetime) -> list[DealResult]:
        return catch_up(self.game, self.state, [event.entry for event in self._new], now)

    def _already_made(self, seat: int, move: Move, seen_seq: int, digest: str) -> bool:
        if not digest and seen_seq >= self.seq:
            return False
        stored = Event.objects.filter(game=self.game).values_list("seat", "move")
        if digest and (earlier := stored.filter(request_id=digest, request_id__gt="").first()):
            if earlier != (seat, move):
                raise MoveRefused("request_reused", _("That request id was used for a different move."))
            return True
        # The same seat, position and move can only be a double tap or a retry, whatever its id.
        return seen_seq < self.seq and stored.filter(seq=seen_seq + 1).first() == (seat, move)

    @classmethod
    def of_new_game(cls, setup: Setup) -> "Writer":
        """Return a writer for an unsaved game whose only event is its creation."""
        writer = cls(Game(), GameState(setup))
        created = LogEntry(1, 0, event_types.CREATED, data=written(events.setup_data(setup)))
        writer._new.append(log.NewEvent(created))
        writer.seq = 1
        return writer


def _digest(request_id: str) -> str:
    return hashlib.sha256(request_id.encode()).hexdigest()[:32] if request_id else ""


@transaction.atomic
def start_game(at: datetime | None = None, **how: Any) -> Game:
    """Create and save a game that starts now, or else started `at`. The other arguments are those of `new_game`."""
    Writer.save_new([writer := new_game(**how)], at)
    return writer.game


def new_game(
    *,
    rules: Rules,
    seats: int,
    dealer: int = 0,
    rng: Random = FAIR_SHUFFLE,
    real_cards: bool = False,
    duplicate: bool = False,
) -> Writer:
    """Build a game without saving it, dealt unless it has real cards. An opening card overrides `dealer`."""
    setup = Setup(rules, seats, dealer)
    cards = None if real_cards else shuffle(rng, seats, GameState(setup).next_plan().size)
    if cards and (opening := variant_of(rules).opening_card):
        setup = Setup(rules, seats, cards.holder_of(opening))
    writer = Writer.of_new_game(setup)
    if cards:
        writer.deal(cards)
    if duplicate:
        writer.take_next_contract()
    return writer


def transcribe(played: GameState) -> Writer:
    """Copy a game's deals, moves and rulings into a new game, and return its writer, ready to be saved."""
    writer = Writer.of_new_game(played.setup)
    for seat in played.forfeited:
        writer.forfeit(seat)
    for deal_record in (*played.deals, *filter(None, [played.open])):
        if deal_record.cards:
            writer.deal(deal_record.cards)
        elif deal_record.tally:
            writer.tally(deal_record.tally)
        for move in deal_record.moves:
            writer.add_move(move)
        # At once, since its points might otherwise reach a target score.
        if deal_record.voided and deal_record.tally:
            writer.amend(event_types.VOIDED, deal_record.plan.number)
    if played.ended_early:
        writer.end()
    for seat, points in played.penalties:
        writer.amend(event_types.PENALTY, seat=seat, data={"points": points})
    if played.totals_only:
        writer.amend(event_types.TOTALS, data=played.totals_only._asdict())
    return writer


def lock_game(game_id: int) -> Game:
    (game,) = look_up(Game, "pk", game_id, lock=True)
    return game


@contextmanager
def writing(game_id: int, rng: Random = FAIR_SHUFFLE) -> Iterator[Writer]:
    """Lock a game, replay its recent deals, and yield a Writer that is saved on exit.

    Whatever is added is stored whole or not at all.
    """
    with transaction.atomic():
        game = lock_game(game_id)
        writer = Writer(game, log.load_recent(game), rng)
        yield writer
        writer.save()
