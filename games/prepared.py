"""Queries that every move makes. Django takes longer to write their SQL than the database takes to run it."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.db.models.query import ModelIterable

_Row = TypeVar("_Row", bound=Model)


class Prepared(Generic[_Row]):
    """A query with one parameter, compiled once for each thread."""

    def __init__(self, query: Callable[[Any], QuerySet[_Row]]) -> None:
        self._query = query
        self._thread = threading.local()

    def __call__(self, value: int | str) -> list[_Row]:
        if not hasattr(self._thread, "compiled"):
            self._thread.compiled = self._compile(value)
        rows, compiler, sql = self._thread.compiled
        compiler.as_sql = lambda: (sql, (value,))
        return list(ModelIterable(rows))

    def _compile(self, value: int | str) -> tuple[QuerySet[_Row], Any, str]:
        rows: Any = self._query(value)
        compiler = rows.query.get_compiler(rows.db)
        sql, parameters = compiler.as_sql()
        assert tuple(parameters) == (value,), "it must have exactly one parameter"
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        rows.query.get_compiler = lambda using: compiler
        return rows, compiler, sql
