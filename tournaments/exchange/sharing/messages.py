"""Writing a poster as a message for a chat group: plain lines, with no columns to line up and no app's own markup."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from django.utils import translation

from engine.cards import SUIT_SYMBOLS, Card
from engine.translation import gettext as _
from tournaments.exchange.sharing.directions import LRI, PDI, in_readers_direction, isolate
from tournaments.exchange.sharing.posters import Block, Body, Panels, Position, Poster, Ranking, Row, Tree, page_label

_MEDALS: Final = {1: "🥇", 2: "🥈", 3: "🥉"}


def message_of(poster: Poster, link: str) -> str:
    """Return a poster's text, ending with its link on a line of its own."""
    subtitle = " · ".join(filter(None, [poster.subtitle, page_label(poster)]))
    heading = [isolate(poster.title), subtitle, " · ".join(poster.details)]
    paragraphs = [heading, *_paragraphs(poster.body), poster.notes]
    written = ("\n".join(in_readers_direction(line) for line in lines if line) for lines in paragraphs)
    return "\n\n".join([*filter(None, written), link]) + "\n"


def _paragraphs(body: Body) -> Iterator[Sequence[str]]:
    if isinstance(body, Ranking):
        for block in body.blocks:
            yield [_title(block), *(_ranked(block, row) for row in block.rows)]
    elif isinstance(body, Panels):
        for heading, blocks in body.sections:
            yield [f"— {heading} —" if heading else ""]
            yield from map(_panel, blocks)
    elif isinstance(body, Tree):
        known = [tie.block for tie in body.ties if any(row.style != "open" for row in tie.block.rows)]
        yield from map(_panel, known or [tie.block for tie in body.ties])
    else:
        yield from _position(body)


def _ranked(block: Block, row: Row) -> str:
    mark = _MEDALS.get(row.medal) or (f"{row.mark}." if row.mark else "•")
    line = f"{mark} {_row(block, row)}"
    return f"{line} 🟢" if row.style == "through" else line


def _panel(block: Block) -> list[str]:
    rows = (f"{'✓' if row.style == 'won' else '•'} {_row(block, row)}" for row in block.rows)
    return [_title(block), " · ".join(map(isolate, block.captions)), *rows]


def _title(block: Block) -> str:
    return " · ".join(filter(None, [block.title, block.tag, _figures(block, block.columns)]))


def _figures(block: Block, cells: Sequence[str]) -> str:
    """Return the deciding one of a row's figures, or of their headings, with the second in brackets."""
    if not cells:
        return ""
    second = "" if block.second is None else cells[block.second]
    return f"{cells[block.main]} ({second})" if second else cells[block.main]


def _row(block: Block, row: Row) -> str:
    names = " / ".join(map(isolate, row.names))
    who = f"{isolate(row.team)} ({names})" if row.team else names
    line = ": ".join(filter(None, [who, _figures(block, row.figures)]))
    return f"{line} · {row.note}" if row.note else line


def _position(position: Position) -> Iterator[Sequence[str]]:
    for hand in position.hands:
        played = _("Played: {card}").format(card=_cards([hand.played])) if hand.played else ""
        title = " · ".join(filter(None, [isolate(hand.name), hand.note, _("to play") if hand.on_turn else ""]))
        yield [title, _cards(hand.cards), played]
    yield [_("On the table:") if any(position.rows) else "", *map(_cards, position.rows)]


def _cards(cards: Sequence[Card]) -> str:
    suits = groupby(cards, lambda card: card[1])
    text = "  ".join(SUIT_SYMBOLS[suit] + " ".join(card[0].replace("T", "10") for card in held) for suit, held in suits)
    return f"{LRI}{text}{PDI}" if text and translation.get_language_bidi() else text
