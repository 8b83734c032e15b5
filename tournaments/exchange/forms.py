"""Forms for uploading records and spreadsheets."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from games.records.files import MAX_FILE_BYTES, TOO_LARGE
from tournaments.common import limits
from tournaments.common.web.forms import names_field
from tournaments.exchange.near_names import NEAR
from tournaments.exchange.parsers import grids
from tournaments.exchange.parsers.encodings import CODE_PAGES
from tournaments.exchange.parsers.results.dates import ORDERS
from tournaments.exchange.parsers.results.options import LAYOUTS, PAIRINGS, RANKINGS, ZEROS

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


class SheetForm(forms.Form):
    """A spreadsheet to import, as a file or pasted."""

    file = _file_field(
        gettext_lazy("A CSV, Excel or OpenDocument file"),
        limits.SHEET_BYTES,
        lazy(grids.too_large, str)(),
        allow_empty_file=True,
        required=False,
    )
    text = names_field(gettext_lazy("Or paste cells from a spreadsheet"), 3, required=False)

    @property
    def has_sheet(self) -> bool:
        return bool(self.cleaned_data.get("file") or self.cleaned_data.get("text", "").strip())


def _one_of(values: Iterable[str]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(each, each) for each in values], required=False)


class ChoicesForm(forms.Form):
    """What can be chosen in a spreadsheet's preview. The template draws the controls, since they depend on the file."""

    encoding = _one_of(CODE_PAGES)
    sheet = forms.CharField(required=False, max_length=200)
    columns = forms.CharField(required=False)
    header = forms.NullBooleanField()
    near = _one_of(NEAR)
    layout = _one_of(LAYOUTS)
    rank_by = _one_of(RANKINGS)
    pairing = _one_of(PAIRINGS)
    zero = _one_of(ZEROS)
    date_order = _one_of(ORDERS)
    date = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
