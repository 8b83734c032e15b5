"""The names of the bots that have seats of their own."""

from functools import cache
from typing import Final

from django.utils.translation import get_language

from engine.translation import gettext as _
from engine.translation import gettext_noop

# By seat, so that a rematch and every table of a day's deal have the same bots. No person is named after these things.
_NAMES: Final = (
    # Translators: a bot's name, like the next ones: the word for a bot and a short thing, never a person's name.
    gettext_noop("Bot Cog"),
    gettext_noop("Bot Pixel"),
    gettext_noop("Bot Volt"),
    gettext_noop("Bot Radar"),
    gettext_noop("Bot Atom"),
    gettext_noop("Bot Turbo"),
    gettext_noop("Bot Neon"),
)


def bot_name(seat: int) -> str:
    """Return the name of the bot in this seat, in the reader's language."""
    return _(_NAMES[seat])


def for_a_plate(name: str) -> str:
    """Return a bot's name without the word for a bot, to fit a narrow place. Anyone else's is returned as it is."""
    return _own_words(get_language()).get(name, name)


@cache
def _own_words(language: str) -> dict[str, str]:
    return {name: name.partition(" ")[2] for name in map(_, _NAMES)}
