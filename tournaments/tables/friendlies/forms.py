"""The forms for starting and joining a game outside any tournament."""

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.common.web.forms import name_field
from tournaments.tables.friendlies.practice import LEVELS
from tournaments.tables.rules.forms import GameForm


class PracticeForm(GameForm):
    level = forms.TypedChoiceField(
        label=gettext_lazy("The bots"),
        choices=LEVELS.items(),
        widget=forms.RadioSelect,
        required=False,
        initial="easy",
        empty_value="easy",
    )


class FriendlyForm(GameForm):
    name = name_field(gettext_lazy("Your name"))


class RatableForm(GameForm):
    """The form with which a member opens a table, in a club that rates such games."""

    rated = forms.BooleanField(
        label=gettext_lazy("Rated"),
        help_text=gettext_lazy("It counts for the club’s ratings. Only members can play, with no guests or bots."),
        required=False,
    )


class SittingForm(forms.Form):
    """The form for taking a seat at a friendly table."""

    number = forms.IntegerField()
    name = name_field(gettext_lazy("Your name"), required=False)
