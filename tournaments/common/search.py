"""Searching names, whatever their accents. It is done here and not in SQL, so that SQLite and PostgreSQL agree."""

import re
from functools import lru_cache
from typing import Any, Final, TypeVar

from django.db.models import Model, QuerySet

from tournaments.common import limits
from tournaments.common.alphabet import alphabetical
from tournaments.common.former_members import stored_names
from tournaments.common.names import near_key
from tournaments.common.paging import RowsInOrder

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
