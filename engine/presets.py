"""Named presets of common rules, to start a game's set-up from."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from engine.options import Value
from engine.translation import gettext_noop


class Preset(NamedTuple):
    title: str
    game: str
    options: Mapping[str, Value]


PRESETS: Final = {
    "classic-trix": Preset(gettext_noop("Classic Trix"), "trix", {}),
    "club-trix": Preset(gettext_noop("Club Trix"), "trix", {"doubling": True, "open_twos": True, "early_finish": True}),
    "trix-complex": Preset(gettext_noop("Trix Complex"), "trix", {"complex": True}),
    "classic-planowanie": Preset(gettext_noop("Classic Planowanie"), "planowanie", {}),
    "planowanie-from-13": Preset(
        gettext_noop("Planowanie from 13"), "planowanie", {"max_hand": 13, "ones": "total", "miss": "zero"}
    ),
    "oh-hell-down-and-up": Preset(gettext_noop("Oh Hell down and up"), "planowanie", {"sequence": "down_up"}),
}
