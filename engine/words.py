"""Everything that people read goes through here, so that it can be given in their language.

The words are English until the site plugs in its catalogues. No outcome depends on them.

>>> say_count("{count} trick", "{count} tricks", 3)
'3 tricks'
"""

from gettext import NullTranslations
from typing import Any

_catalogue: Any = NullTranslations()


def use_catalogue(catalogue: Any) -> None:
    """Anything with gettext's `gettext`, `ngettext` and `pgettext`."""
    global _catalogue
    _catalogue = catalogue


def say(text: str, /, **details: object) -> str:
    """Without details, any {fields} are left to be filled in later."""
    said: str = _catalogue.gettext(text) if text else text
    return said.format(**details) if details else said


def say_count(one: str, many: str, count: int, /, **details: object) -> str:
    return plural(one, many, count).format(count=count, **details)


def say_as(sense: str, text: str, /) -> str:
    """For a short text that means different things in different places."""
    said: str = _catalogue.pgettext(sense, text)
    return said


def plural(one: str, many: str, count: int, /) -> str:
    said: str = _catalogue.ngettext(one, many, abs(count))
    return said


def later(text: str, /) -> str:
    """Marks a constant for the catalogues. Whoever shows it must `say` it."""
    return text
