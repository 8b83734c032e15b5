"""Form fields for uploading records and spreadsheets."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from games.records.files import MAX_FILE_BYTES, TOO_LARGE
from tournaments.common import limits
from tournaments.exchange.parsers import grids

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _file_field(label: "StrOrPromise", most_bytes: int, too_large: "StrOrPromise", **options: Any) -> forms.FileField:
    return forms.FileField(
        label=label,
        help_text=format_lazy(gettext_lazy("Up to {size} MB."), size=most_bytes >> 20),
        widget=forms.FileInput({"data-most-bytes": most_bytes, "data-too-large": too_large}),
        **options,
    )


class RecordsForm(forms.Form):
    file = _file_field(gettext_lazy("A .json or .jsonl file"), MAX_FILE_BYTES, gettext_lazy(TOO_LARGE))


def sheet_field(**options: Any) -> forms.FileField:
    """Return a form field for uploading a spreadsheet."""
    return _file_field(
        gettext_lazy("A CSV, Excel or OpenDocument file"),
        limits.SHEET_BYTES,
        lazy(grids.too_large, str)(),
        allow_empty_file=True,
        **options,
    )
