"""The rules in force, in words. What an option changes is worded where the option is declared."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from engine.options import options_of
from engine.rules import PlanowanieRules, Rules, TrixRules
from engine.trix.contracts import GOING_OUT, cost
from games.rotation import hand_sizes

_FOLLOW_SUIT: Final = "Follow the suit led if you can. If you cannot, play any card. Nobody has to beat a card."
_WINNER: Final = "The highest total wins, and equal totals share a place."


class Section(NamedTuple):
    title: str
    sentences: Sequence[str]


def rulebook(rules: Rules, table_sizes: Sequence[int]) -> list[Section]:
    sections = _planowanie(rules, table_sizes) if isinstance(rules, PlanowanieRules) else _trix(rules)
    return [section for section in sections if section.sentences]


def house_rules(rules: Rules, changed: Sequence[str]) -> list[str]:
    """What these options say, where it is not what their default would."""
    options = [options_of(type(rules))[name] for name in changed]
    return [
        said for option in options if (said := option.in_force(rules)) not in ("", option.statement(option.default))
    ]


def _said(rules: Rules, topic: str) -> list[str]:
    options = options_of(type(rules)).values()
    return [said for option in options if option.topic == topic and (said := option.in_force(rules))]


def _planowanie(rules: PlanowanieRules, table_sizes: Sequence[int]) -> list[Section]:
    deals = []
    for seats in sorted(set(table_sizes)):
        sizes = hand_sizes(rules, seats)
        deals.append(
            f"Cards in each deal at a table of {seats}: {', '.join(map(str, sizes))}. Deals in all: {len(sizes)}."
        )
    trump = "After dealing, the next card is turned up. Its suit is trump, and it belongs to nobody."
    if any(rules.max_hand * seats == 52 for seats in table_sizes):
        trump += " When all 52 cards are dealt, there is no trump."
    return [
        Section("The deals", [*_said(rules, "deals"), *deals, "The deal passes to the next player, clockwise.", trump]),
        Section(
            "Bidding",
            [
                "Starting after the dealer, each player bids the tricks they will take, from 0 up.",
                *_said(rules, "bidding"),
            ],
        ),
        Section(
            "Tricks",
            [
                "The player after the dealer leads. Aces are high.",
                f"{_FOLLOW_SUIT} Nobody has to trump.",
                "The highest trump takes the trick, or else the highest card of the suit led. Its player leads next.",
            ],
        ),
        Section("Scoring", [*_said(rules, "scoring"), _WINNER]),
    ]


def _trix(rules: TrixRules) -> list[Section]:
    # Only the open twos' exception depends on two options at once.
    exception = ["The twos stay hidden if one side was dealt all four."] * (rules.open_twos and rules.partners)
    penalties = "In Complex, all of these count" if rules.complex else "Each penalty counts only in its own contract"
    follow = (
        _FOLLOW_SUIT.replace("any card", "any card, unless the king is forced") if rules.forced_king else _FOLLOW_SUIT
    )
    return [
        Section(
            "The deals",
            [
                "Four players get 13 cards each, and play counter-clockwise. Aces are high, and there are no trumps.",
                *_said(rules, "deals"),
                "Whoever is dealt the 7♥ in the first deal owns the first Kingdom."
                + " Each later one passes to the next player." * (rules.kingdoms > 1),
                "In each deal the owner looks at their hand, chooses a contract not yet played in that Kingdom, and "
                "plays first.",
            ],
        ),
        Section("Doubling", _said(rules, "doubling")),
        Section(
            "Contracts played in tricks",
            [
                follow,
                "The highest card of the suit led takes the trick, and leads next.",
                *_said(rules, "tricks"),
            ],
        ),
        Section(
            "The Trix contract",
            [
                "In turn, lay a jack to open its suit’s row, or the next card above or below an open row.",
                "If you can lay a card you must. If you cannot, you knock and the turn passes.",
                *_said(rules, "layout"),
                *exception,
                "The deal ends when the third player is out of cards.",
            ],
        ),
        Section(
            "Scoring",
            [
                f"{penalties}, against whoever takes the trick.",
                f"The king of hearts costs {cost(rules, 'king')}.",
                f"Each queen costs {cost(rules, 'queens')}.",
                *_said(rules, "scoring"),
                *["The queen of diamonds counts as both a queen and a diamond."] * rules.complex,
                f"In Trix, players score {', '.join(map(str, GOING_OUT))} in order of going out.",
                _WINNER,
            ],
        ),
    ]
