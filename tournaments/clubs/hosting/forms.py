"""The forms on the page of the site's owner."""

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.common.web.forms import name_field
from tournaments.models import Club, SiteSettings


class InviteForm(forms.Form):
    note = name_field(
        gettext_lazy("Whom it is for"), required=False, help_text=gettext_lazy("Optional. Only you see this.")
    )


class ClubCreationForm(forms.Form):
    club_creation = forms.ChoiceField(
        label=gettext_lazy("Who can create a club without an invitation"),
        choices=SiteSettings.ClubCreation.choices,
        widget=forms.RadioSelect,
    )


class StatusForm(forms.Form):
    status = forms.ChoiceField(choices=Club.Status.choices)
