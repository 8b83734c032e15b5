"""Searching names, and sorting them as the reader's language does.

Both are done here and not in SQL, so that SQLite and PostgreSQL agree. No draw, place or export may depend on them.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, Final, TypeVar

from django.db.models import Model, QuerySet
from django.utils import translation

from tournaments.common import limits
from tournaments.common.former_members import stored_names
from tournaments.common.names import near_key

_Item = TypeVar("_Item")
_Row = TypeVar("_Row", bound=Model)

# People type one of these for the other, and a Persian keyboard has its own yeh and kaf.
_TYPED_FOR: Final = str.maketrans("ةىیک", "هييك")


class Search:
    """What someone has typed to find a name. Each word must be in the name, in any order, compared by `near_key`.

    >>> Search("zak luk").finds("Łukasz Żak"), Search("عبدالله").finds("عبد الله"), Search("ala").finds("Anna Lato")
    (True, True, False)
    """

    def __init__(self, typed: str) -> None:
        words = _searched(typed[: 3 * limits.NAME_LENGTH]).split()
        # The slash in "Ala / Omar" is not looked for.
        self._words = [word for word in words if any(map(str.isalnum, word))] or words
        # A word may run on over a space in the name, but only from the start of one of the name's words.
        self._patterns = [
            re.compile(f"{re.escape(word)}|(?:^| ){' ?'.join(map(re.escape, word))}") for word in self._words
        ]

    def __bool__(self) -> bool:
        return bool(self._words)

    def finds(self, *names: str | None) -> bool:
        """Return whether these names, such as a pair's and their team's, have all the words between them."""
        if not self._words:
            return True
        text = "  ".join(map(_searched, filter(None, names)))
        return all(pattern.search(text) for pattern in self._patterns)

    def begins(self, name: str) -> bool:
        """Return whether the name begins with the first word."""
        return not self._words or _searched(name).startswith(self._words[0])


def _searched(text: str) -> str:
    return " ".join(map(_searched_word, text.split()))


@lru_cache(maxsize=1 << 16)
def _searched_word(word: str) -> str:
    return near_key(word).translate(_TYPED_FOR)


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


class RowsInOrder(Sequence[_Row]):
    """The rows with these ids, in this order. Only those that are asked for are loaded, so it can be paginated.

    Each keyword gives the rows a further attribute, from its values by id.
    """

    def __init__(self, rows: QuerySet[_Row], ids: Sequence[int], **attributes: Mapping[int, object]) -> None:
        self._rows, self._ids, self._attributes = rows, ids, attributes

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[_Row]:
        return iter(self[:])

    def __getitem__(self, index: Any) -> Any:
        ids = self._ids[index] if isinstance(index, slice) else [self._ids[index]]
        found = self._rows.in_bulk(ids)
        for name, values in self._attributes.items():
            for pk, row in found.items():
                setattr(row, name, values[pk])
        # A row may have been deleted since its id was read.
        return [found[pk] for pk in ids if pk in found] if isinstance(index, slice) else found[ids[0]]


@stored_names()
def find_names(rows: QuerySet[Any], typed: str = "", field: str = "name") -> dict[int, str]:
    """Return the names that a search finds in this field of the rows, by id and in alphabetical order.

    They are as stored, so that they can be typed back.
    """
    search = Search(typed)
    found = (each for each in rows.order_by("pk").values_list("pk", field) if search.finds(each[1]))
    return dict(alphabetical(found, lambda each: each[1]))


def find_rows(rows: QuerySet[_Row], typed: str = "", field: str = "name") -> RowsInOrder[_Row]:
    """Return the rows that `find_names` finds, in its order."""
    return RowsInOrder(rows, list(find_names(rows, typed, field)))
