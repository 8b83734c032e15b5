"""Django's translation functions, for code that must also run without Django.

The words are English until the site plugs in its catalogues. No outcome depends on them.

>>> ngettext("{count} trick", "{count} tricks", 3).format(count=3)
'3 tricks'
"""

from gettext import NullTranslations
from typing import Any

_catalogue: Any = NullTranslations()


def use_catalogue(catalogue: Any) -> None:
    """Set the source of translations: any object with gettext's `gettext`, `ngettext` and `pgettext`."""
    global _catalogue
    _catalogue = catalogue


def gettext(text: str, /) -> str:
    """Translate a text. Its {fields} are left for `format`."""
    translated: str = _catalogue.gettext(text) if text else text
    return translated


def ngettext(one: str, many: str, count: int, /) -> str:
    """Translate a text in the plural form for this count."""
    translated: str = _catalogue.ngettext(one, many, abs(count))
    return translated


def pgettext(context: str, text: str, /) -> str:
    """Translate a short text that means different things in different places."""
    translated: str = _catalogue.pgettext(context, text)
    return translated


def gettext_noop(text: str, /) -> str:
    """Mark a constant for the catalogues. Whoever shows it must translate it."""
    return text
