"""The forms for accepting an invitation and for resetting a password."""

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.common.web.forms import name_field, new_password_field, username_field


class JoinForm(forms.Form):
    """The invitation form for someone who is already signed in."""

    club_name = name_field(gettext_lazy("Club name"))
    # The page fills in the browser's.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)


class ResetLinkForm(forms.Form):
    username = username_field(gettext_lazy("Sign-in name"))


class WelcomeForm(JoinForm):
    """The invitation form for someone who also needs an account."""

    username = username_field(gettext_lazy("Your sign-in name"))
    password = new_password_field(gettext_lazy("Password"))
