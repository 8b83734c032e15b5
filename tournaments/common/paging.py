"""Paging through rows whose order was worked out in Python."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

_Row = TypeVar("_Row", bound=Model)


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
