"""The forms for starting and joining a game outside any tournament."""

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.common.web.forms import name_field
from tournaments.tables.friendlies.practice import LEVELS
from tournaments.tables.rules.forms import GameForm


class PracticeForm(GameForm):
    level = forms.TypedChoiceField(
        label=gettext_lazy("The bots"), choices=LEVELS.items(), required=False, empty_value="easy"
    )


class FriendlyForm(GameForm):
    name = name_field(gettext_lazy("Your name"))


class SittingForm(forms.Form):
    """The form for taking a seat at a friendly table."""

    number = forms.IntegerField()
    name = name_field(gettext_lazy("Your name"), required=False)
