"""Iterates over large querysets in batches."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from django.db.models import Model, QuerySet

_Row = TypeVar("_Row", bound=Model)


def batches_of(rows: QuerySet[_Row], size: int) -> Iterator[list[_Row]]:
    """Yield the rows in lists of up to `size`, in order of id.

    No cursor is held between batches, since on SQLite an open one blocks every writer.
    """
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:size]):
        yield batch
        last = batch[-1].pk


def in_batches(rows: QuerySet[_Row], size: int) -> Iterator[_Row]:
    """Iterate over the rows in order of id, fetching `size` at a time."""
    return chain.from_iterable(batches_of(rows, size))
