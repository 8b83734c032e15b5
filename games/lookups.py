"""Plain SQL for the lookups that every move makes. Building them with the ORM adds about 40% to a move's CPU time."""

from collections.abc import Callable, Iterator
from datetime import UTC
from functools import cache
from typing import Any, TypeVar

import orjson
from django.db import connection, models

_Row = TypeVar("_Row", bound=models.Model)


def look_up(model: type[_Row], name: str, value: int | str, related: str = "", lock: bool = False) -> list[_Row]:
    """Do what `filter(name=value)` does, with `select_related(related)` or `select_for_update()` if asked."""
    sql, other = _select(model, name, related)
    with connection.cursor() as cursor:
        # SQLite has no row locks: a transaction holds the whole database.
        cursor.execute(f"{sql} FOR UPDATE" if lock and connection.vendor == "postgresql" else sql, [value])
        rows = cursor.fetchall()
    found = []
    for values in map(iter, rows):
        found.append(row := _build(model, values))
        if other and getattr(row, f"{related}_id") is not None:
            setattr(row, related, _build(other, values))
    return found


@cache
def stored_fields(model: Any) -> list[Any]:
    """Return the model's fields that have a column in its table, in the order that they are declared."""
    return [field for field in model._meta.get_fields() if field.concrete and not field.many_to_many]


@cache
def _select(model: Any, name: str, related: str) -> tuple[str, Any]:
    """Return the SQL for a lookup, and the related model if there is one.

    The model's `ordering` may name only its own fields, ascending.
    """

    def column(of: Any, field: str) -> str:
        return f'"{of._meta.db_table}"."{(of._meta.pk if field == "pk" else of._meta.get_field(field)).column}"'

    other = model._meta.get_field(related).related_model if related else None
    columns = ", ".join(column(each, field) for each in (model, other) if each for field in _fields(each)[0])
    join = f'LEFT JOIN "{other._meta.db_table}" ON {column(other, "pk")} = {column(model, related)}' if other else ""
    order = ", ".join(column(model, field) for field in model._meta.ordering or ["pk"])
    return (
        f'SELECT {columns} FROM "{model._meta.db_table}" {join} WHERE {column(model, name)} = %s ORDER BY {order}',
        other,
    )


def _build(model: type[_Row], values: Iterator[Any]) -> _Row:
    """Make an instance from as many of the values as it has fields."""
    names, readers = _fields(model)
    pairs = zip(readers, values, strict=False)
    return model.from_db("default", names, [read(each) if read and each is not None else each for read, each in pairs])


@cache
def _fields(model: Any) -> tuple[list[str], list[Callable[[Any], Any] | None]]:
    fields = stored_fields(model)
    return [field.attname for field in fields], [_reader(field) for field in fields]


def _reader(field: Any) -> Callable[[Any], Any] | None:
    """Return the function that converts the driver's value to the field's, or None if they are the same."""
    if isinstance(field, models.BooleanField):
        return bool
    if isinstance(field, models.DateTimeField):
        return lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return orjson.loads if isinstance(field, models.JSONField) else getattr(field, "from_db_value", None)
