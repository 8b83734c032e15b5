"""Reading what is on a picture."""

import re
import struct
from itertools import combinations

from tournaments.exchange.sharing.canvas import Face, Inset, Label


def size_of(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


def plain(text):
    return re.sub("[\u200e\u200f\u2066-\u2069]", "", text).replace("\xa0", " ")


def shapes_of(canvas, kind, x=0, y=0, scale=1):
    for shape in canvas.shapes:
        if isinstance(shape, Inset):
            yield from shapes_of(shape.canvas, kind, x + shape.x * scale, y + shape.y * scale, scale * shape.scale)
        elif isinstance(shape, kind):
            sized = {"size": shape.size * scale} if kind is Label else {}
            yield shape._replace(x=x + shape.x * scale, y=y + shape.y * scale, width=shape.width * scale, **sized)


def texts_on(canvas):
    return [plain(label.text) for label in shapes_of(canvas, Label)]


def cards_on(canvas):
    return {face.card for face in shapes_of(canvas, Face)} - {None}


def assert_legible(canvas):
    """No text leaves the picture or runs into another."""
    labels = list(shapes_of(canvas, Label))
    for each in labels:
        assert 0 <= each.x <= each.x + each.width <= canvas.width and each.size <= each.y <= canvas.height, each
    for one, other in combinations(labels, 2):
        beside = one.x + one.width <= other.x or other.x + other.width <= one.x
        assert beside or one.y <= other.y - other.size * 0.8 or other.y <= one.y - one.size * 0.8, (one, other)
