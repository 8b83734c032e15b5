"""The forms of the page on which a league game is started."""

from collections.abc import Mapping
from typing import Any

from django import forms

from engine.translation import gettext as _


class PresentForm(forms.Form):
    """Who has been ticked as present. The page draws the boxes itself, a page at a time."""

    present = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, data: Any, names: Mapping[int, str]) -> None:
        super().__init__(data)
        self.fields["present"].choices = names.items()  # type: ignore[attr-defined]


class SeatingForm(forms.Form):
    """A choice among those present for each seat, or for each pair of seats. The first `sizes[0]` must be filled."""

    def __init__(self, data: Any, names: Mapping[int, str], sizes: range, pairs: bool, initial: list[int]) -> None:
        super().__init__(data, initial={f"seat{seat}": entrant for seat, entrant in enumerate(initial, 1)})
        for seat in range(1, min(len(names), sizes[-1]) + 1):
            needed = seat <= sizes[0]
            self.fields[f"seat{seat}"] = forms.TypedChoiceField(
                label=(_("Pair {number}") if pairs else _("Seat {number}")).format(number=seat),
                choices=[*([] if needed else [("", _("Nobody"))]), *names.items()],
                coerce=int,
                required=needed,
            )

    def entrants(self) -> list[int]:
        return [entrant for entrant in self.cleaned_data.values() if entrant]
