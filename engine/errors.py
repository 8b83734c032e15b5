"""Why the engine says no. Each error has a stable code."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from engine.words import later, say, say_count

_COUNTED: Final = {
    "bids": later("Bids"),
    "king": later("Kings of hearts taken"),
    "queens": later("Queens taken"),
    "diamonds": later("Diamonds taken"),
    "tricks": later("Tricks taken"),
}
_SUMS: Final = {
    "king": later("The kings of hearts taken must add up to {total}, not {found}"),
    "queens": later("The queens taken must add up to {total}, not {found}"),
    "diamonds": later("The diamonds taken must add up to {total}, not {found}"),
    "tricks": later("The tricks taken must add up to {total}, not {found}"),
}
# A text, or where its wording depends on the details, a function of them.
MESSAGES: Final[Mapping[str, str | Callable[..., str]]] = {
    "unknown_game": later("There is no game called {text}: choose trix or planowanie"),
    "unknown_option": later("{game} has no option called {text}"),
    "option_value": later("The option {option} must be {allowed}"),
    "seats": later("{game} needs {allowed} players, not {found}"),
    "hand_too_big": lambda size, seats, **rest: say_count(
        "{players} cannot get {count} card each: the deck allows at most {most}",
        "{players} cannot get {count} cards each: the deck allows at most {most}",
        size,
        players=say_count("{count:,} player", "{count:,} players", seats),
        **rest,
    ),
    "not_a_card": later("“{text}” is not a card"),
    "dealt_twice": later("The {card} is dealt twice"),
    "hand_count": lambda seats, **rest: say_count(
        "There must be {count} hand, not {found}", "There must be {count} hands, not {found}", seats, **rest
    ),
    "hand_size": lambda size, **rest: say_count(
        "{who} must be dealt {count} card, not {found}", "{who} must be dealt {count} cards, not {found}", size, **rest
    ),
    "turned_missing": later("A card must be turned up for trump"),
    "turned_in_trix": later("No card is turned up in Trix"),
    "first_owner": later("{who} cannot own the first Kingdom without the seven of hearts"),
    "deal_unfinished": later("The deal before this one is not finished"),
    "game_over": later("The game is over"),
    "no_such_seat": later("This table has seats 0 to {last}"),
    "forfeited": later("{who} has already forfeited"),
    "not_a_move": later("“{text}” is not a card, a bid, a contract or a doubling answer"),
    "deal_over": later("The deal is already over"),
    # Translators: in every text that has it, {who} is a player's name or "You", so the wording must suit both.
    # These texts have no full stop, since they are also quoted inside others.
    "must_bid": later("{who} must bid now"),
    "must_choose": later("{who} must choose a contract now"),
    "must_answer": later("{who} must double or pass now"),
    "must_play": later("{who} must play a card now"),
    "bid_range": later("{who} must bid from 0 to {size}"),
    "hook": later("{who} cannot bid {bid}: the dealer may not make the bids add up to {size}"),
    "not_held": later("{who} cannot use the {card}: it is not in that hand"),
    "follow_suit": later("{who} must follow {suit}"),
    "heart_lead": later("{who} cannot lead a heart while holding another suit"),
    "forced_king": later("{who} must play the king of hearts, being unable to follow suit"),
    "does_not_fit": later("{who} cannot lay the {card}: it is neither a jack nor next in its row"),
    "no_such_contract": later("These rules have no {contract} contract"),
    "contract_spent": later("The {contract} contract has already been played in this Kingdom"),
    "cannot_double": later("The {card} cannot be doubled in this deal"),
    "tally_seats": lambda seats, what, **rest: say_count(
        "{what}: there must be one whole number, 0 or more, for each of {count} seat",
        "{what}: there must be one whole number, 0 or more, for each of {count} seats",
        seats,
        what=say(_COUNTED[what]),
        **rest,
    ),
    "tally_sum": lambda what, **rest: say(_SUMS[what], **rest),
    "tally_hook": later("The dealer may not make the bids add up to {size}"),
    "tally_order": later("The order of going out must name each of the seats 0 to 3 once"),
    "tally_cards": later("Those penalty cards do not fit into the tricks that each seat took"),
    "tally_double": later("The doubled {card} must be listed once, and taken by a seat that took one"),
    "no_such_deal": later("Deal {number} has not been finished"),
    "contract_fixed": later("The contract of a deal that was played online cannot be changed"),
    "penalty_size": later("A penalty is a whole number of points, from 1 to {most} either way"),
    "totals_count": lambda seats, **rest: say_count(
        "There must be one total for each of {count} seat",
        "There must be one total for each of {count} seats",
        seats,
        **rest,
    ),
    "totals_deals": lambda most, **rest: say_count(
        "The totals must cover 1 to {count} deal", "The totals must cover 1 to {count} deals", most, **rest
    ),
    "totals_kingdoms": lambda size, **rest: say_count(
        "Totals alone can be checked only for whole Kingdoms, of {count} deal each",
        "Totals alone can be checked only for whole Kingdoms, of {count} deals each",
        size,
        **rest,
    ),
    "totals_sum": later("The totals must add up to {total}, not {found}"),
    "totals_step": later("No total can be {found}: every score is a multiple of {step}"),
    "totals_range": later("No total can be {found}: these deals give {lowest} to {highest}"),
    "tally_leader": later("Say who led the trick in which the doubler took the {card}"),
}


class GameError(Exception):
    def __init__(self, code: str, seat: int | None = None, **details: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.seat = seat
        self.details = details

    def describe(self, names: Sequence[str] = ()) -> str:
        """The cause, naming the seat at fault from `names` if given."""
        who = names[self.seat] if names and self.seat is not None else say("Seat {number}", number=self.seat)
        message, details = MESSAGES[self.code], {"who": who, **self.details}
        return say(message, **details) if isinstance(message, str) else message(**details)

    def __str__(self) -> str:
        return self.describe()


class BadRules(GameError):
    """The options or the number of players are impossible."""


class BadDeal(GameError):
    """These cards cannot have been dealt here."""


class BadTally(GameError):
    """No deal can have ended this way."""


class MalformedMove(GameError):
    """The text is not a move in any position."""


class IllegalMove(GameError):
    """A real move that the rules forbid in this position."""
