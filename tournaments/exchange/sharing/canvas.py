"""The shapes of a picture, collected for its SVG template."""

import re
from typing import Final, Literal, NamedTuple

from engine.cards import Card
from tournaments.common import typesetting
from tournaments.exchange.sharing.directions import LRI, PDI, RLI, is_right_to_left

Align = Literal["start", "middle", "end", "right"]

# The colours of site.css.
FELT, FELT_DEEP, ON_FELT, FAINT_ON_FELT = "#1b5a3f", "#14432f", "#f6f2e6", "#b5cdb9"
PANEL, WASH, LINE, INK, MUTED = "#fffdf8", "#efe8d6", "#e1dac9", "#22271f", "#63675b"
BRASS, ON_BRASS, GOOD = "#dcb356", "#241c06", "#1c6b40"
LEADING: Final = 1.26
CARD_RATIO: Final = 1.4
# How small a text may be made to keep it on one line, and to keep a word whole.
_LEAST_FOR_A_LINE, _LEAST_FOR_A_WORD = 0.8, 0.7


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float


class Label(NamedTuple):
    """One line of text. `x` is its left edge, and `y` its baseline."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    width: float


class Stroke(NamedTuple):
    points: list[tuple[float, float]]
    colour: str


class Face(NamedTuple):
    """A playing card, or with no `card` the back of one."""

    x: float
    y: float
    width: float
    card: Card | None


class Text(NamedTuple):
    """A text that has been wrapped, and can be measured before it is placed."""

    lines: list[str]
    size: float
    right_to_left: bool

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    @property
    def width(self) -> float:
        return max((typesetting.width(line, self.size) for line in self.lines), default=0)


def fit(text: str, size: float, room: float = float("inf")) -> Text:
    """Prepare a text for this much room. It is made a little smaller if that saves wrapping it, and is never cut."""
    text = typesetting.drawable(text)
    needed = typesetting.width(text, size)
    if room < needed <= room / _LEAST_FOR_A_LINE:
        return Text([text], size * room / needed, is_right_to_left(text))
    longest = max(typesetting.width(word, size) for word in re.split("(?<=-)| ", text))
    if longest > room:
        size *= max(room / longest * 0.99, _LEAST_FOR_A_WORD)
    return Text(typesetting.wrap(text, size, room), size, is_right_to_left(text))


class Canvas:
    """A picture being laid out. `x` counts from the edge where the reader starts, so one layout serves Arabic too."""

    def __init__(self, width: float, mirrored: bool) -> None:
        self.width, self.mirrored = width, mirrored
        self.height = 0.0
        self.shapes: list[Box | Label | Stroke | Face | Inset] = []

    def left(self, x: float, width: float = 0) -> float:
        """Return the left edge of something this wide that starts at `x`."""
        return self.width - x - width if self.mirrored else x

    def box(self, x: float, y: float, width: float, height: float, colour: str, radius: float = 0) -> None:
        self.shapes.append(Box(self.left(x, width), y, width, height, colour, radius))

    def write(self, text: Text, x: float, y: float, colour: str, align: Align = "start") -> float:
        """Place a text with its top at `y`, and return where it ends."""
        for number, line in enumerate(text.lines):
            width = typesetting.width(line, text.size)
            start = x - width * {"start": 0, "middle": 0.5, "end": 1, "right": int(not self.mirrored)}[align]
            baseline = y + text.size * (LEADING * number + 0.98)
            # resvg ignores `direction`, but follows Unicode's isolates.
            ordered = f"{RLI if text.right_to_left else LRI}{line}{PDI}"
            self.shapes.append(Label(self.left(start, width), baseline, ordered, text.size, colour, width))
        return y + text.height

    def stroke(self, points: list[tuple[float, float]], colour: str) -> None:
        self.shapes.append(Stroke([(self.left(x), y) for x, y in points], colour))

    def card(self, card: Card | None, x: float, y: float, width: float) -> None:
        self.shapes.append(Face(self.left(x, width), y, width, card))

    def place(self, inner: "Canvas", x: float, y: float, scale: float = 1) -> float:
        """Place another canvas on this one, and return where it ends."""
        self.shapes.append(Inset(self.left(x, inner.width * scale), y, scale, inner))
        return y + inner.height * scale

    def part(self, width: float) -> "Canvas":
        """Return an empty canvas that is read in the same direction."""
        return Canvas(width, self.mirrored)


class Inset(NamedTuple):
    x: float
    y: float
    scale: float
    canvas: Canvas
