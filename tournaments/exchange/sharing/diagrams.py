"""Laying out a position, with the hands round the table as in a bridge diagram."""

from collections.abc import Sequence
from math import ceil, cos, pi, sin
from typing import Final

from engine.cards import Card
from tournaments.exchange.sharing import canvas as colours
from tournaments.exchange.sharing.canvas import CARD_RATIO, Canvas, fit
from tournaments.exchange.sharing.posters import Hand, Position

_CARD, _OVERLAPPED, _PLAYED = 72, 39, 84
_SIDE, _END = 340, 580
_PAD, _GAP = 16, 20
_LEAST_MIDDLE: Final = 400


def draw_position(canvas: Canvas, position: Position) -> None:
    """Fill a canvas with a position. A table is never mirrored, since play goes round it the same way for everyone."""
    canvas.mirrored = False
    bottom, *others = position.hands
    each_side = len(others) // 2
    left, top, right = others[:each_side][::-1], others[each_side:][: len(others) % 2], others[::-1][:each_side][::-1]
    y = _PLAYED * CARD_RATIO + _GAP if position.turned and not top else 0
    for hand in top:
        y = canvas.place(_hand(hand, _END), (canvas.width - _END) / 2, y) + _GAP
    columns = [[_hand(hand, _SIDE) for hand in side] for side in (left, right)]
    heights = [sum(each.height + _GAP for each in column) - _GAP for column in columns]
    middle = max(*heights, _LEAST_MIDDLE)
    for x, column, height in zip((0, canvas.width - _SIDE), columns, heights, strict=True):
        at = y + (middle - height) / 2
        for each in column:
            at = canvas.place(each, x, at) + _GAP
    _middle(canvas, position, y + middle / 2)
    canvas.height = canvas.place(_hand(bottom, _END), (canvas.width - _END) / 2, y + middle + _GAP)
    if position.turned:
        canvas.card(position.turned, 0, 0, _PLAYED)


def _middle(canvas: Canvas, position: Position, y: float) -> None:
    x = canvas.width / 2
    canvas.box(x - 146, y - 196, 292, 392, colours.FELT, 40 if position.rows else 146)
    for number, row in enumerate(position.rows):
        # Like real cards, a row is stacked, with its ends showing.
        ends = [row[0], *([None] if row[2:] else []), *row[1:][-1:]] if row else []
        for place, card in enumerate(ends):
            at, top = x - len(ends) * 35 + place * 70 + 5, y - 183 + number * 94
            if card:
                canvas.card(card, at, top, 60)
            else:
                canvas.write(fit("…", 40), at + 30, top + 6, colours.ON_FELT, "middle")
    count = len(position.hands)
    width = _PLAYED if count <= 4 else 66
    for number, hand in enumerate(position.hands):
        if hand.played:
            angle = 2 * pi * number / count
            across, down = -sin(angle) * (132 - width / 2), cos(angle) * (108 if count <= 4 else 122)
            canvas.card(hand.played, x + across - width / 2, y + down - width * CARD_RATIO / 2, width)


def _hand(hand: Hand, width: float) -> Canvas:
    canvas, content = Canvas(width, False), Canvas(width, False)
    room = width - 2 * _PAD
    name_colour = colours.BRASS if hand.on_turn else colours.ON_FELT
    y = content.write(fit(hand.name, 28, room), width / 2, 12, name_colour, "middle")
    y = content.write(fit(hand.note, 22, room), width / 2, y, colours.FAINT_ON_FELT, "middle") + 10
    for row in _fanned([*hand.cards, *[None] * hand.hidden], int((room - _CARD) // _OVERLAPPED) + 1):
        start = (width - _CARD - _OVERLAPPED * (len(row) - 1)) / 2
        for number, card in enumerate(row):
            content.card(card, start + number * _OVERLAPPED, y, _CARD)
        y += _CARD * CARD_RATIO + 8
    canvas.height = y + 8
    if hand.on_turn:
        canvas.box(-3, -3, width + 6, canvas.height + 6, colours.BRASS, 21)
    canvas.box(0, 0, width, canvas.height, colours.FELT, 18)
    canvas.shapes += content.shapes
    return canvas


def _fanned(cards: Sequence[Card | None], most: int) -> list[Sequence[Card | None]]:
    """Divide a hand into the fewest rows of at most `most` cards, as evenly as possible."""
    each = ceil(len(cards) / ceil(len(cards) / most)) if cards else 1
    return [cards[first : first + each] for first in range(0, len(cards), each)]
