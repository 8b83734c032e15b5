"""A small neural network, from the signs of a Planowanie move to the odds of each number of tricks.

A row of weights is packed into one long integer, so that one addition does the work of a whole loop."""

from base64 import b64decode
from collections.abc import Iterator
from itertools import compress, islice
from math import exp
from operator import mul
from struct import Struct
from typing import Final

from engine.bots.signs import SIGNS, Signs
from engine.bots.weights import SCALES, WEIGHTS

# Tricks beyond those aimed at. The two ends stand for all that lie further out.
MARGINS: Final = range(-3, 4)
# The inputs and outputs of each layer. After the first, the last input is always 1.
SHAPES: Final = ((SIGNS, 64), (65, 32), (33, len(MARGINS)))


class _Layer:
    def __init__(self, weights: Iterator[int], shape: tuple[int, int], lane: str) -> None:
        inputs, outputs = shape
        self._lanes, self._bits = Struct(f"<{outputs}{lane}"), 8 * Struct(f"<{lane}").size
        places = [1 << self._bits * output for output in range(outputs)]
        self.rows = [sum(map(mul, places, islice(weights, outputs))) for _ in range(inputs)]
        self._tops = sum(places) << self._bits - 1

    def outputs(self, packed: int) -> tuple[int, ...]:
        """Unpack the layer's outputs, each raised by half of its lane's range so that none is negative."""
        return self._lanes.unpack((packed + self._tops).to_bytes(self._lanes.size, "little"))

    def rectified(self, packed: int) -> tuple[int, ...]:
        """Unpack the layer's outputs, with 0 in place of those that are negative."""
        packed += self._tops
        positive = packed & self._tops
        packed &= positive - (positive >> self._bits - 1)
        return self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))


_WEIGHTS: Final = (root * abs(root) for root in memoryview(b64decode(WEIGHTS)).cast("b"))
# The lanes are wide enough for any sum that the weights can reach.
_FIRST, _SECOND, _THIRD = (_Layer(_WEIGHTS, shape, lane) for shape, lane in zip(SHAPES, "IQQ", strict=True))
_SECOND_BIAS: Final = _SECOND.rows.pop() * SCALES[0]
_THIRD_BIAS: Final = _THIRD.rows.pop() * SCALES[0] * SCALES[1]
_UNIT: Final = 1 / (SCALES[0] * SCALES[1] * SCALES[2])


def odds(signs: Signs) -> list[float]:
    """Run the network on a move's signs, and return weights in proportion to the chance of each of `MARGINS`."""
    first = _FIRST.rectified(sum(map(_FIRST.rows.__getitem__, signs)))
    second = _SECOND.rectified(sum(map(mul, filter(None, first), compress(_SECOND.rows, first)), _SECOND_BIAS))
    third = _THIRD.outputs(sum(map(mul, filter(None, second), compress(_THIRD.rows, second)), _THIRD_BIAS))
    top = max(third)
    return [exp((each - top) * _UNIT) for each in third]
