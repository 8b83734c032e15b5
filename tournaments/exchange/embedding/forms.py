"""The options in the address of the embedded standings and of their table."""

from collections.abc import Mapping
from typing import Any, Final

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from engine.translation import pgettext
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.competition.formats.descriptions import stage_title
from tournaments.competition.results.state import TournamentState

THEMES: Final = [("light", gettext_lazy("Light")), ("dark", gettext_lazy("Dark"))]


class LanguageSelect(forms.Select):
    """Marks each language's own name with that language, for screen readers."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        option["attrs"]["lang"] = value
        return option


class OptionsForm(forms.Form):
    lang = forms.ChoiceField(
        label=gettext_lazy("Language"), choices=settings.LANGUAGES, required=False, widget=LanguageSelect
    )
    stage = forms.IntegerField(label=gettext_lazy("Stage"), min_value=0, required=False, widget=forms.Select)
    top = forms.IntegerField(
        label=gettext_lazy("Places to show"),
        widget=forms.NumberInput({"placeholder": gettext_lazy("Everyone")}),
        min_value=1,
        max_value=limits.ENTRANTS,
        required=False,
    )
    theme = forms.ChoiceField(label=gettext_lazy("Colours"), choices=THEMES, required=False)
    after = forms.IntegerField(min_value=1, required=False, widget=forms.HiddenInput)

    def offer_stages(self, state: TournamentState) -> None:
        """List the stages that have begun."""
        sizes = state.tournament.table_sizes
        stages = [(each.stage.number, stage_title(each.plan, sizes)) for each in state.begun]
        self.fields["stage"].widget.choices = [("", pgettext("stage", "Current")), (0, _("Everyone")), *stages]


def options_in(query: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options of an address, or refuse the first that is wrong, by its name."""
    form = OptionsForm(query)
    for name, errors in form.errors.items():
        raise Refused(f"{name}: {errors[0]}")
    return form.cleaned_data
