"""The forms for starting and joining a game outside any tournament."""

from django import forms
from django.utils.translation import gettext_lazy as lazily

from tournaments.common.web.forms import name_field
from tournaments.tables.friendlies.practice import LEVELS
from tournaments.tables.rules.forms import GameForm


class PracticeForm(GameForm):
    level = forms.TypedChoiceField(label=lazily("The bots"), choices=LEVELS.items(), required=False, empty_value="easy")


class FriendlyForm(GameForm):
    name = name_field(lazily("Your name"))


class SittingForm(forms.Form):
    number = forms.IntegerField()
    name = name_field(lazily("Your name"), required=False)
