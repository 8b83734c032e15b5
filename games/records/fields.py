"""Typed access to parsed JSON, with errors that name the field."""

from collections.abc import Mapping
from typing import Any, Final, TypeVar

from engine.translation import gettext as _
from engine.translation import gettext_noop
from games.records.errors import BadRecord

_T = TypeVar("_T")
_ONE: Final = {
    str: gettext_noop('"{field}" must be text'),
    int: gettext_noop('"{field}" must be a whole number'),
    bool: gettext_noop('"{field}" must be true or false'),
    dict: gettext_noop('"{field}" must be an object'),
    list: gettext_noop('"{field}" must be a list'),
}
_MANY: Final = {
    str: gettext_noop('"{field}" must be a list of texts'),
    int: gettext_noop('"{field}" must be a list of whole numbers'),
    dict: gettext_noop('"{field}" must be a list of objects'),
}


def one(source: Mapping[str, Any], name: str, kind: type[_T], default: _T | None = None) -> _T:
    """Return a field's value, or the default if it is absent. Raise BadRecord unless its type is exactly `kind`."""
    value = source.get(name, default)
    # Exact types, because True would pass for a number.
    if type(value) is not kind:
        raise _wrong(source, name, _ONE[kind])
    return value


def optional(source: Mapping[str, Any], name: str, kind: type[_T]) -> _T | None:
    """Return a field's value, or None if it is absent or null. Raise BadRecord if it has another type."""
    value = source.get(name)
    return value if value is None or type(value) is kind else one(source, name, kind)


def many(source: Mapping[str, Any], name: str, kind: type[_T]) -> tuple[_T, ...]:
    """Return a list field's values. Raise BadRecord unless it is a list whose items all have type `kind`."""
    values = source.get(name)
    if type(values) is not list or not {kind}.issuperset(map(type, values)):
        raise _wrong(source, name, _MANY[kind])
    return tuple(values)


def _wrong(source: Mapping[str, Any], name: str, wanted: str) -> BadRecord:
    return BadRecord(_(wanted).format(field=name) if name in source else _('"{field}" is missing').format(field=name))
