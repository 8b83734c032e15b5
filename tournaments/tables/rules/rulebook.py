"""The rules in force, in words. What an option changes is worded where the option is declared."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from engine.options import options_of
from engine.rules import PlanowanieRules, Rules, TrixRules
from engine.translation import gettext as _
from engine.translation import gettext_noop, pgettext
from engine.trix.contracts import GOING_OUT, cost
from games.rotation import hand_sizes

_FOLLOW_SUIT: Final = gettext_noop(
    "Follow the suit led if you can. If you cannot, play any card. Nobody has to beat a card."
)
_WINNER: Final = gettext_noop("The highest total wins, and equal totals share a place.")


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
            _("Cards in each deal at a table of {seats}: {sizes}. Deals in all: {deals}.").format(
                seats=seats, sizes=_(", ").join(map(str, sizes)), deals=len(sizes)
            )
        )
    trump = _("After dealing, the next card is turned up. Its suit is trump, and it belongs to nobody.")
    if any(rules.max_hand * seats == 52 for seats in table_sizes):
        trump += " " + _("When all 52 cards are dealt, there is no trump.")
    return [
        Section(
            _("The deals"),
            [*_said(rules, "deals"), *deals, _("The deal passes to the next player, clockwise."), trump],
        ),
        Section(
            _("Bidding"),
            [
                _("Starting after the dealer, each player bids the tricks they will take, from 0 up."),
                *_said(rules, "bidding"),
            ],
        ),
        Section(
            pgettext("heading of the rules", "Tricks"),
            [
                _("The player after the dealer leads. Aces are high."),
                _(_FOLLOW_SUIT) + " " + _("Nobody has to trump."),
                _(
                    "The highest trump takes the trick, or else the highest card of the suit led. "
                    "Its player leads next."
                ),
            ],
        ),
        Section(_("Scoring"), [*_said(rules, "scoring"), _(_WINNER)]),
    ]


def _trix(rules: TrixRules) -> list[Section]:
    # Only the open twos' exception depends on two options at once.
    exception = [_("The twos stay hidden if one side was dealt all four.")] * (rules.open_twos and rules.partners)
    penalties = (
        _("In Complex, all of these count, against whoever takes the trick.")
        if rules.complex
        else _("Each penalty counts only in its own contract, against whoever takes the trick.")
    )
    follow = (
        _(
            "Follow the suit led if you can. If you cannot, play any card, unless the king is forced. "
            "Nobody has to beat a card."
        )
        if rules.forced_king
        else _(_FOLLOW_SUIT)
    )
    owner = _("Whoever is dealt the 7♥ in the first deal owns the first Kingdom.")
    if rules.kingdoms > 1:
        owner += " " + _("Each later one passes to the next player.")
    return [
        Section(
            _("The deals"),
            [
                _(
                    "Four players get 13 cards each, and play counter-clockwise. "
                    "Aces are high, and there are no trumps."
                ),
                *_said(rules, "deals"),
                owner,
                _(
                    "In each deal the owner looks at their hand, chooses a contract not yet played in that Kingdom, "
                    "and plays first."
                ),
            ],
        ),
        Section(_("Doubling"), _said(rules, "doubling")),
        Section(
            _("Contracts played in tricks"),
            [
                follow,
                _("The highest card of the suit led takes the trick, and leads next."),
                *_said(rules, "tricks"),
            ],
        ),
        Section(
            _("The Trix contract"),
            [
                _("In turn, lay a jack to open its suit’s row, or the next card above or below an open row."),
                _("If you can lay a card you must. If you cannot, you knock and the turn passes."),
                *_said(rules, "layout"),
                *exception,
                _("The deal ends when the third player is out of cards."),
            ],
        ),
        Section(
            _("Scoring"),
            [
                penalties,
                _("The king of hearts costs {value}.").format(value=cost(rules, "king")),
                _("Each queen costs {value}.").format(value=cost(rules, "queens")),
                *_said(rules, "scoring"),
                *[_("The queen of diamonds counts as both a queen and a diamond.")] * rules.complex,
                _("In Trix, players score {points} in order of going out.").format(
                    points=_(", ").join(map(str, GOING_OUT))
                ),
                _(_WINNER),
            ],
        ),
    ]
