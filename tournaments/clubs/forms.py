"""The form for a club's settings."""

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.clubs.services import time_zones
from tournaments.common.web.forms import title_field


class ClubForm(forms.Form):
    name = title_field()
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"), choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()]
    )
    published = forms.BooleanField(
        label=gettext_lazy("Publish the club’s pages"),
        required=False,
        help_text=gettext_lazy("Anyone can then see its ratings and listed tournaments. Otherwise only members can."),
    )
    rated_games = forms.BooleanField(
        label=gettext_lazy("Rate members’ own games"),
        required=False,
        help_text=gettext_lazy(
            "Otherwise only tournaments are rated. Turning it off keeps the games that have been rated, "
            "and makes unrated those that are still on or unconfirmed."
        ),
    )
