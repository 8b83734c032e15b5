"""The names of the bots that have seats of their own."""

from functools import cache
from typing import Final

from django.utils.translation import get_language

from engine.translation import gettext as _
from engine.translation import gettext_noop

# Things, so that nobody takes a bot for a person. There are more than a table has seats.
_NAMES: Final = (
    # Translators: a bot's name, like the next ones: the word for a bot and a short thing, never a person's name.
    gettext_noop("Bot Cog"),
    gettext_noop("Bot Pixel"),
    gettext_noop("Bot Volt"),
    gettext_noop("Bot Radar"),
    gettext_noop("Bot Atom"),
    gettext_noop("Bot Turbo"),
    gettext_noop("Bot Neon"),
    gettext_noop("Bot Laser"),
    gettext_noop("Bot Spark"),
    gettext_noop("Bot Byte"),
    gettext_noop("Bot Orbit"),
)


def bot_name(table_id: int, seat: int) -> str:
    """Return the name of the bot in this seat, in the reader's language. No two seats of a table get the same."""
    # The count of names is prime, so any step visits them all.
    lap, start = divmod(table_id, len(_NAMES))
    step = 1 + lap % (len(_NAMES) - 1)
    return _(_NAMES[(start + step * seat) % len(_NAMES)])


def for_a_plate(name: str) -> str:
    """Return a bot's name with its own word first, so that it differs from the others' when it is cut off.

    Anyone else's name is returned as it is.
    """
    return _turned_round(get_language()).get(name, name)


@cache
def _turned_round(language: str) -> dict[str, str]:
    # Translators: a bot's name where it may be cut off, so {name} must come first.
    return {name: _("{name} bot").format(name=name.partition(" ")[2]) for name in map(_, _NAMES)}
