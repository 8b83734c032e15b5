"""Common ways to play, to start a set-up from."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from engine.options import Value
from engine.words import later


class Preset(NamedTuple):
    title: str
    game: str
    options: Mapping[str, Value]


PRESETS: Final = {
    "classic-trix": Preset(later("Classic Trix"), "trix", {}),
    "club-trix": Preset(later("Club Trix"), "trix", {"doubling": True, "open_twos": True, "early_finish": True}),
    "trix-complex": Preset(later("Trix Complex"), "trix", {"complex": True}),
    "classic-planowanie": Preset(later("Classic Planowanie"), "planowanie", {}),
    "planowanie-from-13": Preset(
        later("Planowanie from 13"), "planowanie", {"max_hand": 13, "ones": "total", "miss": "zero"}
    ),
    "oh-hell-down-and-up": Preset(later("Oh Hell down and up"), "planowanie", {"sequence": "down_up"}),
}
