"""Each game's options. With none given, a game is its classic form.

>>> resolve("planowanie", {"ones": "total"}, seats=6).max_hand
8
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, TypeVar

from engine.errors import BadRules
from engine.options import Option, Value, option, options_of
from engine.translation import gettext as _
from engine.translation import gettext_noop

_T = TypeVar("_T")


@dataclass(frozen=True)
class PlanowanieRules:
    game: ClassVar[str] = "planowanie"
    title: ClassVar[str] = gettext_noop("Planowanie")
    seats: ClassVar[range] = range(2, 8)
    partners: ClassVar[bool] = False

    max_hand: int = option(
        10,
        Option(
            gettext_noop("Largest hand"),
            "deals",
            gettext_noop("Cards in the largest hand: {value}."),
            bounds=(1, 26),
            automatic=gettext_noop("10 cards, or 8 at a table of six and 7 at a table of seven"),
        ),
    )
    sequence: str = option(
        "down",
        Option(
            gettext_noop("Order of hands"),
            "deals",
            {
                "down": gettext_noop("Hands shrink by a card each deal, from the largest down to one."),
                "up": gettext_noop("Hands grow by a card each deal, from one up to the largest."),
                "down_up": gettext_noop("Hands shrink from the largest down to one card, then grow back."),
                "up_down": gettext_noop("Hands grow from one card up to the largest, then shrink back."),
            },
            choices={
                "down": gettext_noop("Down"),
                "up": gettext_noop("Up"),
                "down_up": gettext_noop("Down and up"),
                "up_down": gettext_noop("Up and down"),
            },
        ),
    )
    ones: str = option(
        "off",
        Option(
            gettext_noop("One-card deals"),
            "deals",
            {
                "total": gettext_noop("Each one-card deal is played as many times as there are players."),
                "extra": gettext_noop("Each one-card deal is followed by one more for each player."),
            },
            choices={
                "off": gettext_noop("Once"),
                "total": gettext_noop("Once per player"),
                "extra": gettext_noop("Once, plus once per player"),
            },
        ),
    )
    hook: bool = option(
        True,
        Option(
            gettext_noop("The hook"),
            "bidding",
            {
                True: gettext_noop(
                    "The dealer, who bids last, may not make the bids add up to the number of "
                    "tricks, even in a one-card deal."
                ),
                False: gettext_noop("The dealer may bid anything, so everyone can be right."),
            },
        ),
    )
    bonus: int = option(
        10,
        Option(
            gettext_noop("Bonus for an exact bid"),
            "scoring",
            gettext_noop("Taking exactly your bid scores the bid plus {value}."),
            bounds=(0, 100),
        ),
    )
    miss: str = option(
        "minus_bid",
        Option(
            gettext_noop("A missed bid scores"),
            "scoring",
            {
                "minus_bid": gettext_noop("Taking more or fewer scores minus the bid, so a missed 0 scores 0."),
                "zero": gettext_noop("Taking more or fewer scores nothing."),
                "tricks": gettext_noop("Taking more or fewer scores one point for each trick taken."),
                "minus_difference": gettext_noop("Taking more or fewer loses a point for each trick over or under."),
            },
            choices={
                "minus_bid": gettext_noop("Minus the bid"),
                "zero": gettext_noop("Nothing"),
                "tricks": gettext_noop("A point a trick"),
                "minus_difference": gettext_noop("Minus the difference"),
            },
        ),
    )


@dataclass(frozen=True)
class TrixRules:
    game: ClassVar[str] = "trix"
    title: ClassVar[str] = gettext_noop("Trix")
    seats: ClassVar[range] = range(4, 5)

    partners: bool = option(
        False,
        Option(
            gettext_noop("Partners"),
            "deals",
            {
                True: gettext_noop("Players sitting opposite are partners, and their scores are added together."),
                False: gettext_noop("Everyone plays alone."),
            },
        ),
    )
    open_twos: bool = option(
        False,
        Option(
            gettext_noop("Open twos"),
            "layout",
            {
                True: gettext_noop(
                    "After the first four turns of Trix, knocks included, twos still in hand are shown to all."
                )
            },
        ),
    )
    complex: bool = option(
        False,
        Option(
            gettext_noop("Complex"),
            "deals",
            {
                True: gettext_noop(
                    "A Kingdom has two contracts: Trix, and Complex, in which all four penalties count at once."
                ),
                False: gettext_noop("A Kingdom has five contracts: King of Hearts, Queens, Diamonds, Tricks and Trix."),
            },
        ),
    )
    doubling: bool = option(
        False,
        Option(
            gettext_noop("Doubling"),
            "doubling",
            {
                True: gettext_noop(
                    "Where the king of hearts or queens are penalties, each player in turn from the "
                    "owner passes or shows any they hold, before the first lead. A shown card costs its "
                    "taker double, and earns the doubler its usual value."
                ),
                False: gettext_noop("There is no doubling."),
            },
        ),
    )
    self_capture: str = option(
        "leader_gains",
        Option(
            gettext_noop("Taking your own doubled card"),
            "doubling",
            {
                "leader_gains": gettext_noop(
                    "Taking your own doubled card costs double, and whoever led the trick "
                    "earns its usual value. If you led it yourself, you lose just the usual value."
                ),
                "single": gettext_noop("Taking your own doubled card costs just its usual value."),
            },
            choices={"leader_gains": gettext_noop("Double; the leader gains"), "single": gettext_noop("Single")},
            needs="doubling",
        ),
    )
    early_finish: bool = option(
        False,
        Option(
            gettext_noop("Early finish"),
            "tricks",
            {
                True: gettext_noop(
                    "King of Hearts, Queens and Diamonds end with the trick that holds their last penalty card."
                ),
                False: gettext_noop("All 13 tricks are played."),
            },
            unless="complex",
        ),
    )
    no_heart_lead: bool = option(
        False,
        Option(
            gettext_noop("No heart lead"),
            "tricks",
            {True: gettext_noop("Where the king of hearts is a penalty, lead a heart only if you hold nothing else.")},
        ),
    )
    forced_king: bool = option(
        False,
        Option(
            gettext_noop("Forced king"),
            "tricks",
            {
                True: gettext_noop(
                    "Where the king of hearts is a penalty, its holder must play it when out of the suit led."
                )
            },
        ),
    )
    diamond_penalty: int = option(
        10,
        Option(
            gettext_noop("Penalty for a diamond"),
            "scoring",
            gettext_noop("Each diamond costs {value}."),
            bounds=(1, 100),
        ),
    )
    trick_penalty: int = option(
        15,
        Option(
            gettext_noop("Penalty for a trick"), "scoring", gettext_noop("Each trick costs {value}."), bounds=(1, 100)
        ),
    )
    kingdoms: int = option(
        4, Option(gettext_noop("Kingdoms"), "deals", gettext_noop("Kingdoms in a game: {value}."), bounds=(1, 4))
    )

    @property
    def contracts(self) -> tuple[str, ...]:
        if self.complex:
            return ("complex", "trix")
        return ("king", "queens", "diamonds", "tricks", "trix")


Rules = PlanowanieRules | TrixRules
GAMES: Final[Mapping[str, type[Rules]]] = {"trix": TrixRules, "planowanie": PlanowanieRules}


def rules_class(game: str) -> type[Rules]:
    if game not in GAMES:
        raise BadRules("unknown_game", text=repr(game[:30]), games=", ".join(GAMES))
    return GAMES[game]


def resolve(game: str, options: Mapping[str, object], seats: int) -> Rules:
    """Build a game's rules from its options, checking them for a table of this size and filling in the defaults."""
    kind = rules_class(game)
    declared = options_of(kind)
    for name, value in options.items():
        if name not in declared:
            raise BadRules("unknown_option", game=_(kind.title), text=repr(name[:30]))
        if not declared[name].accepts(value):
            raise BadRules("option_value", option=name, allowed=declared[name].allowed)
    if seats not in kind.seats:
        fewest, most = kind.seats[0], kind.seats[-1]
        allowed = (
            _("{fewest} to {most}").format(fewest=fewest, most=most)
            if fewest < most
            else _("exactly {most}").format(most=most)
        )
        raise BadRules("seats", game=_(kind.title), allowed=allowed, found=seats)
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
    """Return the options that differ from the defaults: the fewest from which `resolve` gives these rules back."""
    classic = resolve(rules.game, {}, seats)
    return {name: value for name, value in all_options(rules).items() if value != getattr(classic, name)}


def by_side(by_seat: Sequence[_T], partners: bool) -> list[Sequence[_T]]:
    """Group per-seat values by the sides that score together. Partners sit opposite each other."""
    return [by_seat[0::2], by_seat[1::2]] if partners else [[each] for each in by_seat]


def side_scores(by_seat: Sequence[int], partners: bool) -> list[int]:
    """Add up per-seat scores by side."""
    return [sum(side) for side in by_side(by_seat, partners)]
