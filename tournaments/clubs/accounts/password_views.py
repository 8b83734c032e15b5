"""Signing in, and changing or resetting a password."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import NON_FIELD_ERRORS
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.clubs.accounts import passwords, services
from tournaments.common import throttle
from tournaments.common.errors import Busy, Refused
from tournaments.common.names import name_key
from tournaments.common.visitors import address_of
from tournaments.common.web.cookies import needs_device, set_lasting_cookie, visitor_of
from tournaments.common.web.forms import new_password_field, password_field, username_field
from tournaments.common.web.responses import page, posted, refusal_page, refusals_on
from tournaments.models import Account
from tournaments.tokens import new_token

# Shows that this browser has been an account before.
_KNOWN_COOKIE = "trickbook_known"


class SignInForm(AuthenticationForm):
    """Django's sign-in form, behind the throttle."""

    username = username_field(gettext_lazy("Sign-in name"))
    password = password_field(gettext_lazy("Password"))
    error_messages = {"invalid_login": gettext_lazy("That name and password do not match.")}
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            username = self.cleaned_data["username"]
            trusted = _known_as(self.request, username)
            try:
                attempts = passwords.count_attempt(username=username, address=address_of(self.request), trusted=trusted)
            except Busy as error:
                raise forms.ValidationError(str(error), error.code) from None
            super().clean()
            throttle.forgive(attempts)
        return self.cleaned_data


class ResetForm(forms.Form):
    password = new_password_field(gettext_lazy("New password"))


class ChangeForm(ResetForm):
    old_password = password_field(gettext_lazy("Present password"))
    field_order = ["old_password", "password"]

    def __init__(self, user: Account, **options: Any) -> None:
        super().__init__(**options)
        self.user = user

    def save(self) -> None:
        passwords.change_password(account=self.user, **self.cleaned_data)


@method_decorator(needs_device, name="dispatch")  # type: ignore[arg-type]
class SignInView(LoginView):
    form_class = SignInForm
    next_page = "home"

    def get_success_url(self) -> str:
        """Return where to go after signing in, accepting only a path.

        `redirect` would take a bare word for the name of a view.
        """
        return onward if (onward := super().get_success_url()).startswith("/") else self.get_default_redirect_url()

    def form_valid(self, form: Any) -> HttpResponse:
        return admit(self.request, form.get_user(), self.get_success_url())

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        busy = context["form"].has_error(NON_FIELD_ERRORS, "busy")
        return page(self.request, "accounts/sign_in", Busy.status if busy else 200, **context)


def admit(request: HttpRequest, account: Account, onward: str) -> HttpResponse:
    """Sign this browser in, remember it as the account's, and send it on."""
    login(request, account)
    services.remember_device(account=account, device=visitor_of(request).device)
    response = redirect(onward)
    set_lasting_cookie(response, _KNOWN_COOKIE, _signer(account.username).sign(new_token()))
    return response


class ChangePasswordView(SuccessMessageMixin, PasswordChangeView):
    form_class = ChangeForm  # type: ignore[assignment]
    success_url = reverse_lazy("account")
    success_message = gettext_lazy(
        "Your password is changed, and other browsers are signed out. API tokens work until you revoke them."
    )

    def form_valid(self, form: Any) -> HttpResponse:
        with refusals_on(form):
            return super().form_valid(form)
        return self.form_invalid(form)

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return page(self.request, "accounts/password", account=self.request.user, **context)


@needs_device
def reset(request: HttpRequest, token: str) -> HttpResponse:
    """Show the form behind a reset link, then save the new password and sign the browser in.

    Django's `PasswordResetConfirmView` is not used, because it redirects the form to a second address.
    """
    try:
        account = passwords.account_to_reset(token)
    except Refused as error:
        return refusal_page(request, _("This link has already been used"), error, sign_in=reverse("sign_in"))
    form = ResetForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return admit(request, passwords.reset_password(token=token, **form.cleaned_data), reverse("home"))
    return page(request, "accounts/password", form=form, account=account)


def _signer(username: str) -> Signer:
    return Signer(salt=f"known as {name_key(username)}")


def _known_as(request: HttpRequest, username: str) -> str:
    try:
        return _signer(username).unsign(request.COOKIES.get(_KNOWN_COOKIE, ""))
    except BadSignature:
        return ""
