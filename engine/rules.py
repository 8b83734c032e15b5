"""Each game's options. With none given, a game is its classic form.

>>> resolve("planowanie", {"ones": "total"}, seats=6).max_hand
8
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, TypeVar

from engine.errors import BadRules
from engine.options import Option, Value, option, options_of
from engine.words import later, say

_T = TypeVar("_T")


@dataclass(frozen=True)
class PlanowanieRules:
    game: ClassVar[str] = "planowanie"
    title: ClassVar[str] = later("Planowanie")
    seats: ClassVar[range] = range(2, 8)
    partners: ClassVar[bool] = False

    max_hand: int = option(
        10,
        Option(
            later("Largest hand"),
            "deals",
            later("Cards in the largest hand: {value}."),
            bounds=(1, 26),
            automatic=later("10 cards, or 8 at a table of six and 7 at a table of seven"),
        ),
    )
    sequence: str = option(
        "down",
        Option(
            later("Order of hands"),
            "deals",
            {
                "down": later("Hands shrink by a card each deal, from the largest down to one."),
                "up": later("Hands grow by a card each deal, from one up to the largest."),
                "down_up": later("Hands shrink from the largest down to one card, then grow back."),
                "up_down": later("Hands grow from one card up to the largest, then shrink back."),
            },
            choices={
                "down": later("Down"),
                "up": later("Up"),
                "down_up": later("Down and up"),
                "up_down": later("Up and down"),
            },
        ),
    )
    ones: str = option(
        "off",
        Option(
            later("One-card deals"),
            "deals",
            {
                "total": later("Each one-card deal is played as many times as there are players."),
                "extra": later("Each one-card deal is followed by one more for each player."),
            },
            choices={
                "off": later("Once"),
                "total": later("Once per player"),
                "extra": later("Once, plus once per player"),
            },
        ),
    )
    hook: bool = option(
        True,
        Option(
            later("The hook"),
            "bidding",
            {
                True: later(
                    "The dealer, who bids last, may not make the bids add up to the number of "
                    "tricks, even in a one-card deal."
                ),
                False: later("The dealer may bid anything, so everyone can be right."),
            },
        ),
    )
    bonus: int = option(
        10,
        Option(
            later("Bonus for an exact bid"),
            "scoring",
            later("Taking exactly your bid scores the bid plus {value}."),
            bounds=(0, 100),
        ),
    )
    miss: str = option(
        "minus_bid",
        Option(
            later("A missed bid scores"),
            "scoring",
            {
                "minus_bid": later("Taking more or fewer scores minus the bid, so a missed 0 scores 0."),
                "zero": later("Taking more or fewer scores nothing."),
                "tricks": later("Taking more or fewer scores one point for each trick taken."),
                "minus_difference": later("Taking more or fewer loses a point for each trick over or under."),
            },
            choices={
                "minus_bid": later("Minus the bid"),
                "zero": later("Nothing"),
                "tricks": later("A point a trick"),
                "minus_difference": later("Minus the difference"),
            },
        ),
    )


@dataclass(frozen=True)
class TrixRules:
    game: ClassVar[str] = "trix"
    title: ClassVar[str] = later("Trix")
    seats: ClassVar[range] = range(4, 5)

    partners: bool = option(
        False,
        Option(
            later("Partners"),
            "deals",
            {
                True: later("Players sitting opposite are partners, and their scores are added together."),
                False: later("Everyone plays alone."),
            },
        ),
    )
    open_twos: bool = option(
        False,
        Option(
            later("Open twos"),
            "layout",
            {True: later("After the first four turns of Trix, knocks included, twos still in hand are shown to all.")},
        ),
    )
    complex: bool = option(
        False,
        Option(
            later("Complex"),
            "deals",
            {
                True: later(
                    "A Kingdom has two contracts: Trix, and Complex, in which all four penalties count at once."
                ),
                False: later("A Kingdom has five contracts: King of Hearts, Queens, Diamonds, Tricks and Trix."),
            },
        ),
    )
    doubling: bool = option(
        False,
        Option(
            later("Doubling"),
            "doubling",
            {
                True: later(
                    "Where the king of hearts or queens are penalties, each player in turn from the "
                    "owner passes or shows any they hold, before the first lead. A shown card costs its "
                    "taker double, and earns the doubler its usual value."
                ),
                False: later("There is no doubling."),
            },
        ),
    )
    self_capture: str = option(
        "leader_gains",
        Option(
            later("Taking your own doubled card"),
            "doubling",
            {
                "leader_gains": later(
                    "Taking your own doubled card costs double, and whoever led the trick "
                    "earns its usual value. If you led it yourself, you lose just the usual value."
                ),
                "single": later("Taking your own doubled card costs just its usual value."),
            },
            choices={"leader_gains": later("Double; the leader gains"), "single": later("Single")},
            needs="doubling",
        ),
    )
    early_finish: bool = option(
        False,
        Option(
            later("Early finish"),
            "tricks",
            {
                True: later(
                    "King of Hearts, Queens and Diamonds end with the trick that holds their last penalty card."
                ),
                False: later("All 13 tricks are played."),
            },
            unless="complex",
        ),
    )
    no_heart_lead: bool = option(
        False,
        Option(
            later("No heart lead"),
            "tricks",
            {True: later("Where the king of hearts is a penalty, lead a heart only if you hold nothing else.")},
        ),
    )
    forced_king: bool = option(
        False,
        Option(
            later("Forced king"),
            "tricks",
            {True: later("Where the king of hearts is a penalty, its holder must play it when out of the suit led.")},
        ),
    )
    diamond_penalty: int = option(
        10, Option(later("Penalty for a diamond"), "scoring", later("Each diamond costs {value}."), bounds=(1, 100))
    )
    trick_penalty: int = option(
        15, Option(later("Penalty for a trick"), "scoring", later("Each trick costs {value}."), bounds=(1, 100))
    )
    kingdoms: int = option(4, Option(later("Kingdoms"), "deals", later("Kingdoms in a game: {value}."), bounds=(1, 4)))

    @property
    def contracts(self) -> tuple[str, ...]:
        if self.complex:
            return ("complex", "trix")
        return ("king", "queens", "diamonds", "tricks", "trix")


Rules = PlanowanieRules | TrixRules
GAMES: Final[Mapping[str, type[Rules]]] = {"trix": TrixRules, "planowanie": PlanowanieRules}


def rules_class(game: str) -> type[Rules]:
    if game not in GAMES:
        raise BadRules("unknown_game", text=repr(game[:30]))
    return GAMES[game]


def resolve(game: str, options: Mapping[str, object], seats: int) -> Rules:
    """Checks the options for a table of this size, and fills in the defaults."""
    kind = rules_class(game)
    declared = options_of(kind)
    for name, value in options.items():
        if name not in declared:
            raise BadRules("unknown_option", game=say(kind.title), text=repr(name[:30]))
        if not declared[name].accepts(value):
            raise BadRules("option_value", option=name, allowed=declared[name].allowed)
    if seats not in kind.seats:
        fewest, most = kind.seats[0], kind.seats[-1]
        allowed = (
            say("{fewest} to {most}", fewest=fewest, most=most) if fewest < most else say("exactly {most}", most=most)
        )
        raise BadRules("seats", game=say(kind.title), allowed=allowed, found=seats)
    values: dict[str, Any] = dict(options)
    if kind is PlanowanieRules:
        # The default keeps a card back to turn for trump.
        size = values.setdefault("max_hand", min(PlanowanieRules.max_hand, 51 // seats))
        if size * seats > 52:
            raise BadRules("hand_too_big", seats=seats, size=size, most=52 // seats)
    return kind(**values)


def all_options(rules: Rules) -> dict[str, Value]:
    return {name: getattr(rules, name) for name in options_of(type(rules))}


def changed_options(rules: Rules, seats: int) -> dict[str, Value]:
    """The fewest options from which `resolve` gives these rules back."""
    classic = resolve(rules.game, {}, seats)
    return {name: value for name, value in all_options(rules).items() if value != getattr(classic, name)}


def by_side(by_seat: Sequence[_T], partners: bool) -> list[Sequence[_T]]:
    """Groups the seats that score together: partners sit opposite each other."""
    return [by_seat[0::2], by_seat[1::2]] if partners else [[each] for each in by_seat]


def side_scores(by_seat: Sequence[int], partners: bool) -> list[int]:
    return [sum(side) for side in by_side(by_seat, partners)]
