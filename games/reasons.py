"""Says in one sentence why a move was a mistake.

>>> print(explain(Reason("made", 0.68, 0.31), "KC", "9C"))
After the 9♣ you make your bid 68% of the time; after the K♣, 31%.
"""

from typing import Final, NamedTuple

from engine.cards import BIT, card_symbol
from engine.moves import Move, doubled_in, kind_of
from engine.translation import gettext as _
from engine.translation import gettext_noop
from games.numbers import number
from games.variants import CONTRACT_TITLES

# Each sentence is for a player alone, and then for partners. {good} follows the better move, and {bad} the one made.
_CHANCES: Final = {
    "made": [gettext_noop("After the {better} you make your bid {good} of the time; after the {move}, {bad}.")],
    "card": [
        gettext_noop("After the {move} you take the {card} {bad} of the time; after the {better}, {good}."),
        gettext_noop("After the {move} your side takes the {card} {bad} of the time; after the {better}, {good}."),
    ],
    "first": [
        gettext_noop("After the {better} you go out first {good} of the time; after the {move}, {bad}."),
        gettext_noop(
            "After the {better} you or your partner goes out first {good} of the time; after the {move}, {bad}."
        ),
    ],
    "top_two": [
        gettext_noop("After the {better} you go out first or second {good} of the time; after the {move}, {bad}.")
    ],
    "last": [
        gettext_noop("After the {move} you finish last {bad} of the time; after the {better}, {good}."),
        gettext_noop(
            "After the {move} you or your partner finishes last {bad} of the time; after the {better}, {good}."
        ),
    ],
}
_AVERAGES: Final = {
    "queens": [
        gettext_noop("After the {move} you take {bad} queens on average; after the {better}, {good}."),
        gettext_noop("After the {move} your side takes {bad} queens on average; after the {better}, {good}."),
    ],
    "diamonds": [
        gettext_noop("After the {move} you take {bad} diamonds on average; after the {better}, {good}."),
        gettext_noop("After the {move} your side takes {bad} diamonds on average; after the {better}, {good}."),
    ],
    "tricks": [
        gettext_noop("After the {move} you take {bad} tricks on average; after the {better}, {good}."),
        gettext_noop("After the {move} your side takes {bad} tricks on average; after the {better}, {good}."),
    ],
    "points": [
        gettext_noop("After the {better} you score {good} on average; after the {move}, {bad}."),
        gettext_noop("After the {better} your side scores {good} on average; after the {move}, {bad}."),
    ],
}


class Reason(NamedTuple):
    """What the playouts of two moves differed in most, and the figure after each.

    `about` is a key of `outcomes.happenings`, or `points`, `contract`, `later` or `double:` and a card.
    """

    about: str
    after_better: float
    after_made: float
    partners: bool = False


def explain(reason: Reason, move: Move, better: Move) -> str:
    """Return the reason as a sentence of plain text, in the reader's language."""
    about, good, bad, partners = reason
    if kind_of(move) == "contract":
        return _contract(reason).format(
            move=_(CONTRACT_TITLES[move]),
            better=_(CONTRACT_TITLES[better]),
            gain=number(good - bad),
            **_averages(reason, "+"),
        )
    if kind_of(move) == "double":
        return _doubling(reason, move, better)
    chance = about in _CHANCES or about in BIT
    figures = {"good": _percent(good), "bad": _percent(bad)} if chance else _averages(reason)
    if kind_of(move) == "bid":
        return _bid(reason).format(move=move, better=better, **figures)
    sentence = _CHANCES["card"] if about in BIT else (_CHANCES | _AVERAGES)[about]
    card = card_symbol(about) if about in BIT else ""
    return _(sentence[partners]).format(move=card_symbol(move), better=card_symbol(better), card=card, **figures)


def _bid(reason: Reason) -> str:
    if reason.about == "made":
        return _("If you bid {better}, you make it {good} of the time; a bid of {move} is made {bad} of the time.")
    return _("If you bid {better}, you score {good} on average; a bid of {move} scores {bad}.")


def _contract(reason: Reason) -> str:
    if reason.about == "contract":
        return _("With this hand, {better} is worth {good} against the table’s average; {move}, {bad}.")
    return _("Playing {better} now, and keeping {move} for later, gains {gain} points on average.")


def _doubling(reason: Reason, move: Move, better: Move) -> str:
    about, good, bad, partners = reason
    if about == "points":
        shown = " ".join(map(card_symbol, doubled_in(better)))
        if shown:
            sentence = _("Doubling exactly {cards} scores {good} on average; your answer, {bad}.")
        else:
            sentence = _("Passing scores {good} on average; your answer, {bad}.")
        return sentence.format(cards=shown, **_averages(reason))
    [card] = doubled_in(about)
    if card not in doubled_in(move):
        sentence, chance = _("Doubling the {card} pays: an opponent takes it {chance} of the time."), 1 - good
    elif partners:
        sentence, chance = _("Doubling the {card} backfires: your own side takes it {chance} of the time."), bad
    else:
        sentence, chance = _("Doubling the {card} backfires: you take it yourself {chance} of the time."), bad
    return sentence.format(card=card_symbol(card), chance=_percent(chance))


def _percent(chance: float) -> str:
    return f"{chance:.0%}"


def _averages(reason: Reason, plus: str = "") -> dict[str, str]:
    """Write both figures, with enough decimals to tell them apart."""
    gap = abs(reason.after_better - reason.after_made)
    places = 0 if gap >= 6 else 1 if gap >= 0.3 else 2
    return {"good": number(reason.after_better, places, plus), "bad": number(reason.after_made, places, plus)}
