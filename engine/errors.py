"""Why the engine says no. Each error has a stable code, and details to word it in any language."""

from collections.abc import Sequence
from typing import Final

# Worded so that {who} can be a name or "You".
MESSAGES: Final = {
    "unknown_game": "There is no game called {text}: choose trix or planowanie",
    "unknown_option": "{game} has no option called {text}",
    "option_value": "The option {option} must be {allowed}",
    "seats": "{game} needs {allowed} players, not {found}",
    "hand_too_big": "{seats} players cannot get {size} cards each: the deck allows at most {most}",
    "not_a_card": "“{text}” is not a card",
    "dealt_twice": "The {card} is dealt twice",
    "hand_count": "There must be {seats} hands, not {found}",
    "hand_size": "{who} must be dealt {size} cards, not {found}",
    "turned_missing": "A card must be turned up for trump",
    "turned_in_trix": "No card is turned up in Trix",
    "first_owner": "{who} cannot own the first Kingdom without the seven of hearts",
    "deal_unfinished": "The deal before this one is not finished",
    "game_over": "The game is over",
    "no_such_seat": "This table has seats 0 to {last}",
    "forfeited": "{who} has already forfeited",
    "not_a_move": "“{text}” is not a card, a bid, a contract or a doubling answer",
    "deal_over": "The deal is already over",
    "must_bid": "{who} must bid now",
    "must_choose": "{who} must choose a contract now",
    "must_answer": "{who} must double or pass now",
    "must_play": "{who} must play a card now",
    "bid_range": "{who} must bid from 0 to {size}",
    "hook": "{who} cannot bid {bid}: the dealer may not make the bids add up to {size}",
    "not_held": "{who} cannot use the {card}: it is not in that hand",
    "follow_suit": "{who} must follow {suit}",
    "heart_lead": "{who} cannot lead a heart while holding another suit",
    "forced_king": "{who} must play the king of hearts, being unable to follow suit",
    "does_not_fit": "{who} cannot lay the {card}: it is neither a jack nor next in its row",
    "no_such_contract": "These rules have no {contract} contract",
    "contract_spent": "The {contract} contract has already been played in this Kingdom",
    "cannot_double": "The {card} cannot be doubled in this deal",
    "tally_seats": "The {what} must be one whole number, 0 or more, for each of {seats} seats",
    "tally_sum": "The {what} taken must add up to {total}, not {found}",
    "tally_hook": "The dealer may not make the bids add up to {size}",
    "tally_order": "The order of going out must name each of the seats 0 to 3 once",
    "tally_cards": "Those penalty cards do not fit into the tricks that each seat took",
    "tally_double": "The doubled {card} must be listed once, and taken by a seat that took one",
    "no_such_deal": "Deal {number} has not been finished",
    "contract_fixed": "The contract of a deal that was played online cannot be changed",
    "penalty_size": "A penalty is a whole number of points, from 1 to {most} either way",
    "totals_count": "There must be one total for each of {seats} seats",
    "totals_deals": "The totals must cover 1 to {most} deals",
    "totals_kingdoms": "Totals alone can be checked only for whole Kingdoms, of {size} deals each",
    "totals_sum": "The totals must add up to {total}, not {found}",
    "totals_step": "No total can be {found}: every score is a multiple of {step}",
    "totals_range": "No total can be {found}: these deals give {lowest} to {highest}",
    "tally_leader": "Say who led the trick in which the doubler took the {card}",
}


class GameError(Exception):
    def __init__(self, code: str, seat: int | None = None, **details: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.seat = seat
        self.details = details

    def describe(self, names: Sequence[str] = ()) -> str:
        """The cause in English, naming the seat at fault from `names` if given."""
        who = names[self.seat] if names and self.seat is not None else f"Seat {self.seat}"
        return MESSAGES[self.code].format(who=who, **self.details)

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
