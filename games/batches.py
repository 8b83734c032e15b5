from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

_Row = TypeVar("_Row", bound=Model)


def in_batches(rows: QuerySet[_Row], size: int) -> Iterator[_Row]:
    """In order of id, with no cursor held between batches: on SQLite an open one blocks every writer."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:size]):
        yield from batch
        last = batch[-1].pk
