"""Sorting names as the reader's language does.

It is done here and not in SQL, so that SQLite and PostgreSQL agree. No draw, place or export may depend on it.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from itertools import groupby
from typing import Any, TypeVar

from django.utils import translation

_Item = TypeVar("_Item")


def sort_key() -> Callable[[str], bytes]:
    """Return the function by which names sort in the active language."""
    key: Callable[[str], bytes] = _collator(translation.get_language() or "en").getSortKey
    return key


@cache
def _collator(language: str) -> Any:
    # It is large, and most commands sort no names.
    import icu

    # Arabic's rules keep the forms of alef together for every reader. The reader's own script still comes first.
    collator = icu.RuleBasedCollator(f"[import ar][reorder others][import {language}]")
    collator.setAttribute(icu.UCollAttribute.NUMERIC_COLLATION, icu.UCollAttributeValue.ON)
    return collator


def alphabetical(items: Iterable[_Item], name: Callable[[_Item], str]) -> list[_Item]:
    """Sort items by their names, in the active language. Those with one name keep their order."""
    key = sort_key()
    return sorted(items, key=lambda item: key(name(item)))


def ties_alphabetical(
    items: Iterable[_Item], place: Callable[[_Item], Hashable], name: Callable[[_Item], str]
) -> list[_Item]:
    """Sort each run of items that share a place by their names, and leave the places in their order."""
    found = []
    for __, run in groupby(items, place):
        level = list(run)
        found += alphabetical(level, name) if level[1:] else level
    return found
