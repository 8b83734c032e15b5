"""Form fields that several features use."""

import re
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy, pgettext_lazy

from tournaments.common import limits

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def name_field(label: "StrOrPromise", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto"})
    return forms.CharField(label=label, max_length=limits.NAME_LENGTH, widget=widget, **options)


def title_field() -> forms.CharField:
    """Build the name field of a club, season or tournament.

    Some languages have another word for a thing's name than for a person's.
    """
    return name_field(pgettext_lazy("of a club, season or tournament", "Name"))


def names_field(label: "StrOrPromise", rows: int, **options: Any) -> forms.CharField:
    """Build a textarea for a list of names."""
    return forms.CharField(label=label, widget=forms.Textarea({"rows": rows, "dir": "auto"}), strip=False, **options)


def date_field(label: "StrOrPromise", **options: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


def username_field(label: "StrOrPromise") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
    return forms.CharField(label=label, max_length=limits.NAME_LENGTH, widget=widget)


def password_field(label: "StrOrPromise", kind: str = "current", **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": f"{kind}-password"})
    return forms.CharField(label=label, strip=False, max_length=limits.PASSWORD_LENGTH, widget=widget, **options)


def new_password_field(label: "StrOrPromise") -> forms.CharField:
    return password_field(label, "new", help_text=gettext_lazy("At least 8 characters."))


class PlacePointsField(forms.RegexField):
    """A field for the points that each place earns, typed as text and cleaned to a list of numbers."""

    def __init__(self, **options: Any) -> None:
        super().__init__(
            r"^[-−–]?\d{1,4}([\s,;،/−–-]+\d{1,4})*[\s,.]*$",
            label=gettext_lazy("Points for each place"),
            max_length=600,
            strip=True,
            help_text=gettext_lazy("From first down, like 4, 2, 1, 0."),
            error_messages={"invalid": gettext_lazy("Enter whole numbers with commas between them, like 4, 2, 1, 0.")},
            **options,
        )

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        """Parse the text into a list of integers.

        A dash is a minus sign, unless only dashes separate the numbers, as in 4-2-1 or 4 - 2 - 1.
        """
        text = re.sub("[−–]", "-", super().clean(value))
        if re.fullmatch(r"\d+((-| - )\d+)+[\s,.]*", text):
            text = text.replace("-", " ")
        return [int(sign[:1] + digits) for sign, digits in re.findall(r"(-\s*)?(\d+)", text)]
