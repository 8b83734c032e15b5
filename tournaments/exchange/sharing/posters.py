"""What is shared, as plain translated values. A picture and a chat message are both made from one `Poster`."""

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from engine.cards import Card
from engine.translation import gettext as _
from tournaments.common.not_found import NotFound

T = TypeVar("T")
# `open` is a place that nobody fills yet, and `through` is above a cut.
Style = Literal["", "won", "through", "open"]


class Row(NamedTuple):
    """A player or a pair, with its figures."""

    # A rank, a place or a seed.
    mark: str
    # One for each partner.
    names: Sequence[str]
    team: str = ""
    figures: Sequence[str] = ()
    note: str = ""
    style: Style = ""
    # 1, 2 or 3 once that place has been won.
    medal: int = 0


class Block(NamedTuple):
    """Rows under one title: a group, a table or a match."""

    title: str
    rows: Sequence[Row]
    # A word or two beside the title, and lines under it.
    tag: str = ""
    captions: Sequence[str] = ()
    columns: Sequence[str] = ()
    # The figure that decides, and another that a chat message gives in brackets.
    main: int = 0
    second: int | None = None


class Ranking(NamedTuple):
    """Blocks one under another, best first."""

    blocks: Sequence[Block]


class Panels(NamedTuple):
    """Blocks side by side, in sections that each have a heading."""

    sections: Sequence[tuple[str, Sequence[Block]]]


class Tie(NamedTuple):
    """A match in a bracket, at its column and row."""

    block: Block
    column: int
    row: float
    # The indexes of the ties whose winners come here.
    feeders: Sequence[int]


class Tree(NamedTuple):
    """A bracket, or a part of one."""

    headings: Sequence[str]
    ties: Sequence[Tie]


class Hand(NamedTuple):
    """One seat in a position."""

    name: str
    note: str
    cards: Sequence[Card]
    hidden: int
    # Its card in the trick.
    played: Card | None
    on_turn: bool


class Position(NamedTuple):
    """A moment in a deal. The hands go clockwise from the bottom."""

    hands: Sequence[Hand]
    turned: Card | None
    # Cards laid out in place of a trick, a row for each suit.
    rows: Sequence[Sequence[Card]]


Body = Ranking | Panels | Tree | Position


class Poster(NamedTuple):
    """One page of something to share."""

    club: str
    title: str
    subtitle: str
    # The game, the format and the like.
    details: Sequence[str]
    body: Body
    # The path of the page that shows it.
    path: str
    notes: Sequence[str] = ()
    page: int = 1
    pages: int = 1


def partners_in(name: str) -> list[str]:
    return name.split(" / ")


def paginate(items: Sequence[T], size: int, section: Callable[[T], Hashable]) -> list[list[T]]:
    """Divide items into pages of at most `size`. A section is split only if it is larger than a page."""
    pages: list[list[T]] = [[]]
    for __, grouped in groupby(items, section):
        together = list(grouped)
        if len(pages[-1]) + len(together) > size >= len(together):
            pages.append([])
        for item in together:
            if len(pages[-1]) == size:
                pages.append([])
            pages[-1].append(item)
    return pages


def page_of(pages: Sequence[T], number: int) -> T:
    """Return page `number`, counted from 1, or raise `NotFound`."""
    if not 1 <= number <= len(pages):
        raise NotFound(_("There is no page {number}. The last is {last}.").format(number=number, last=len(pages)))
    return pages[number - 1]


def page_label(poster: Poster) -> str:
    """Return such as "Page 2 of 5", or "" for a poster with one page."""
    return _("Page {number} of {last}").format(number=poster.page, last=poster.pages) if poster.pages > 1 else ""
