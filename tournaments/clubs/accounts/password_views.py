"""Signing in, and changing or resetting a password."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.clubs.accounts import passwords, services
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


class SignInForm(forms.Form):
    username = username_field(gettext_lazy("Sign-in name"))
    password = password_field(gettext_lazy("Password"))


class ResetForm(forms.Form):
    password = new_password_field(gettext_lazy("New password"))


class ChangeForm(ResetForm):
    old_password = password_field(gettext_lazy("Present password"))
    field_order = ["old_password", "password"]


@needs_device
def sign_in(request: HttpRequest) -> HttpResponse:
    form, status = SignInForm(posted(request)), 200
    onward = request.POST.get("next") or request.GET.get("next", "")
    if form.is_valid():
        trusted = _known_as(request, form.cleaned_data["username"])
        try:
            if account := passwords.account_with(**form.cleaned_data, address=address_of(request), trusted=trusted):
                safe = url_has_allowed_host_and_scheme(onward, {request.get_host()}) and onward.startswith("/")
                return admit(request, account, onward if safe else reverse("home"))
            form.add_error(None, _("That name and password do not match."))
        except Busy as error:
            form.add_error(None, str(error))
            status = error.status
    return page(request, "accounts/sign_in", status, form=form, next=onward)


def admit(request: HttpRequest, account: Account, onward: str) -> HttpResponse:
    login(request, account)
    services.remember_device(account=account, device=visitor_of(request).device)
    response = redirect(onward)
    set_lasting_cookie(response, _KNOWN_COOKIE, _signer(account.username).sign(new_token()))
    return response


@login_required
def change(request: HttpRequest) -> HttpResponse:
    account, form = access.require_account(visitor_of(request)), ChangeForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            passwords.change_password(account=account, **form.cleaned_data)
            update_session_auth_hash(request, account)
            messages.success(
                request,
                _(
                    "Your password is changed, and other browsers are signed out. "
                    "API tokens work until you revoke them."
                ),
            )
            return redirect("account")
    return page(request, "accounts/password", form=form, account=account)


@needs_device
def reset(request: HttpRequest, token: str) -> HttpResponse:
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
