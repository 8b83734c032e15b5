"""The engine's exceptions and their messages. Each error has a stable code."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext

_COUNTED: Final = {
    "bids": gettext_noop("Bids"),
    "king": gettext_noop("Kings of hearts taken"),
    "queens": gettext_noop("Queens taken"),
    "diamonds": gettext_noop("Diamonds taken"),
    "tricks": gettext_noop("Tricks taken"),
}
_SUMS: Final = {
    "king": gettext_noop("The kings of hearts taken must add up to {total}, not {found}"),
    "queens": gettext_noop("The queens taken must add up to {total}, not {found}"),
    "diamonds": gettext_noop("The diamonds taken must add up to {total}, not {found}"),
    "tricks": gettext_noop("The tricks taken must add up to {total}, not {found}"),
}
# A text, or where its wording depends on the details, a function of them.
MESSAGES: Final[Mapping[str, str | Callable[..., str]]] = {
    "unknown_game": gettext_noop("There is no game called {text}: choose one of {games}"),
    "unknown_option": gettext_noop("{game} has no option called {text}"),
    "option_value": gettext_noop("The option {option} must be {allowed}"),
    "seats": gettext_noop("{game} needs {allowed} players, not {found}"),
    "hand_too_big": lambda size, seats, **rest: ngettext(
        "{players} cannot get {count} card each: the deck allows at most {most}",
        "{players} cannot get {count} cards each: the deck allows at most {most}",
        size,
    ).format(count=size, players=ngettext("{count:,} player", "{count:,} players", seats).format(count=seats), **rest),
    "not_a_card": gettext_noop("“{text}” is not a card"),
    "dealt_twice": gettext_noop("The {card} is dealt twice"),
    "hand_count": lambda seats, **rest: ngettext(
        "There must be {count} hand, not {found}", "There must be {count} hands, not {found}", seats
    ).format(count=seats, **rest),
    "hand_size": lambda size, **rest: ngettext(
        "{who} must be dealt {count} card, not {found}", "{who} must be dealt {count} cards, not {found}", size
    ).format(count=size, **rest),
    "turned_missing": gettext_noop("A card must be turned up for trump"),
    "turned_in_trix": gettext_noop("No card is turned up in Trix"),
    "first_owner": gettext_noop("{who} cannot own the first Kingdom without the seven of hearts"),
    "deal_unfinished": gettext_noop("The deal before this one is not finished"),
    "game_over": gettext_noop("The game is over"),
    "no_such_seat": gettext_noop("This table has seats 0 to {last}"),
    "forfeited": gettext_noop("{who} has already forfeited"),
    "not_a_move": gettext_noop("“{text}” is not a card, a bid, a contract or a doubling answer"),
    "deal_over": gettext_noop("The deal is already over"),
    # Translators: in every text that has it, {who} is a player's name or "You", so the wording must suit both.
    # These texts have no full stop, since they are also quoted inside others.
    "must_bid": gettext_noop("{who} must bid now"),
    "must_choose": gettext_noop("{who} must choose a contract now"),
    "must_answer": gettext_noop("{who} must double or pass now"),
    "must_play": gettext_noop("{who} must play a card now"),
    "bid_range": gettext_noop("{who} must bid from 0 to {size}"),
    "hook": gettext_noop("{who} cannot bid {bid}: the dealer may not make the bids add up to {size}"),
    "not_held": gettext_noop("{who} cannot use the {card}: it is not in that hand"),
    "follow_suit": gettext_noop("{who} must follow {suit}"),
    "heart_lead": gettext_noop("{who} cannot lead a heart while holding another suit"),
    "forced_king": gettext_noop("{who} must play the king of hearts, being unable to follow suit"),
    "does_not_fit": gettext_noop("{who} cannot lay the {card}: it is neither a jack nor next in its row"),
    "no_such_contract": gettext_noop("These rules have no {contract} contract"),
    "contract_spent": gettext_noop("The {contract} contract has already been played in this Kingdom"),
    "cannot_double": gettext_noop("The {card} cannot be doubled in this deal"),
    "tally_seats": lambda seats, what, **rest: ngettext(
        "{what}: there must be one whole number, 0 or more, for each of {count} seat",
        "{what}: there must be one whole number, 0 or more, for each of {count} seats",
        seats,
    ).format(count=seats, what=_(_COUNTED[what]), **rest),
    "tally_sum": lambda what, **rest: _(_SUMS[what]).format(**rest),
    "tally_hook": gettext_noop("The dealer may not make the bids add up to {size}"),
    "tally_order": gettext_noop("The order of going out must name each of the seats 0 to 3 once"),
    "tally_cards": gettext_noop("Those penalty cards do not fit into the tricks that each seat took"),
    "tally_double": gettext_noop("The doubled {card} must be listed once, and taken by a seat that took one"),
    "tally_no_sides": gettext_noop("Only a game of partners can be scored by side"),
    "tally_both_forms": gettext_noop("A tally is by seat or by side, not both"),
    "tally_sides": gettext_noop("There must be one whole number, 0 or more, for each of the two sides"),
    "tally_side_order": gettext_noop("The order of going out must name each of the sides 0 and 1 twice"),
    "tally_side_cards": gettext_noop("Those penalty cards do not fit into the tricks that each pair took"),
    "tally_side_double": gettext_noop("The doubled {card} must be listed once, and taken by a side that took one"),
    "tally_forced": gettext_noop("Say whether the doubler took the {card} in a trick led by the other pair"),
    "tally_not_forced": gettext_noop("The other pair took the {card}, so its doubler was not forced to take it"),
    "tally_partners_parted": gettext_noop("Deals were scored by pair, so their scores cannot follow one partner alone"),
    "no_such_deal": gettext_noop("Deal {number} has not been finished"),
    "contract_fixed": gettext_noop("The contract of a deal that was played online cannot be changed"),
    "penalty_size": gettext_noop("A penalty is a whole number of points, from 1 to {most} either way"),
    "totals_count": lambda seats, **rest: ngettext(
        "There must be one total for each of {count} seat", "There must be one total for each of {count} seats", seats
    ).format(count=seats, **rest),
    "totals_deals": lambda most, **rest: ngettext(
        "The totals must cover 1 to {count} deal", "The totals must cover 1 to {count} deals", most
    ).format(count=most, **rest),
    "totals_kingdoms": lambda size, **rest: ngettext(
        "Totals alone can be checked only for whole Kingdoms, of {count} deal each",
        "Totals alone can be checked only for whole Kingdoms, of {count} deals each",
        size,
    ).format(count=size, **rest),
    "totals_sum": gettext_noop("The totals must add up to {total}, not {found}"),
    "totals_step": gettext_noop("No total can be {found}: every score is a multiple of {step}"),
    "totals_range": gettext_noop("No total can be {found}: these deals give {lowest} to {highest}"),
    "totals_unreachable": gettext_noop("No total can be {found}: no way of playing these deals gives it"),
    "totals_together": gettext_noop("The totals {totals} cannot all be right: together they can be {most} at most"),
    "totals_tricks": gettext_noop(
        "The totals must add up to {tricks} for the tricks, with {bonus} more for each bid made, not to {found}"
    ),
    "tally_leader": gettext_noop("Say who led the trick in which the doubler took the {card}"),
}


class GameError(Exception):
    """The base of the engine's errors: a code, the seat at fault if any, and details for the message."""

    def __init__(self, code: str, seat: int | None = None, **details: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.seat = seat
        self.details = details

    def describe(self, names: Sequence[str] = ()) -> str:
        """Return the translated message, naming the seat at fault from `names` if given."""
        who = names[self.seat] if names and self.seat is not None else _("Seat {number}").format(number=self.seat)
        message, details = MESSAGES[self.code], {"who": who, **self.details}
        return _(message).format(**details) if isinstance(message, str) else message(**details)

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
