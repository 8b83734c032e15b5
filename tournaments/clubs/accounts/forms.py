"""The forms for accepting an invitation and for resetting a password."""

from django import forms
from django.utils.translation import gettext_lazy as lazily

from tournaments.common.web.forms import name_field, new_password_field, username_field


class JoinForm(forms.Form):
    club_name = name_field(lazily("Club name"))
    # The page fills in the browser's.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)


class ResetLinkForm(forms.Form):
    username = username_field(lazily("Sign-in name"))


class WelcomeForm(JoinForm):
    username = username_field(lazily("Your sign-in name"))
    password = new_password_field(lazily("Password"))
