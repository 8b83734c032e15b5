"""Typed access to parsed JSON, with errors that name the field."""

from collections.abc import Mapping
from typing import Any, Final, TypeVar

from games.records.errors import BadRecord

_T = TypeVar("_T")
_NAMES: Final = {
    str: ("text", "texts"),
    int: ("a whole number", "whole numbers"),
    bool: ("true or false", ""),
    dict: ("an object", "objects"),
    list: ("a list", ""),
}


def one(source: Mapping[str, Any], name: str, kind: type[_T], default: _T | None = None) -> _T:
    value = source.get(name, default)
    # Exact types, because True would pass for a number.
    if type(value) is not kind:
        raise _wrong(source, name, _NAMES[kind][0])
    return value


def optional(source: Mapping[str, Any], name: str, kind: type[_T]) -> _T | None:
    return None if source.get(name) is None else one(source, name, kind)


def many(source: Mapping[str, Any], name: str, kind: type[_T]) -> tuple[_T, ...]:
    values = source.get(name)
    if type(values) is not list or not {kind}.issuperset(map(type, values)):
        raise _wrong(source, name, f"a list of {_NAMES[kind][1]}")
    return tuple(values)


def _wrong(source: Mapping[str, Any], name: str, wanted: str) -> BadRecord:
    return BadRecord(f'"{name}" must be {wanted}' if name in source else f'"{name}" is missing')
