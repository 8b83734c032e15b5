"""Pages and actions for adding, changing, checking in, substituting and removing entrants."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.clubs import access
from tournaments.common import limits
from tournaments.common.alphabet import alphabetical
from tournaments.common.errors import Refused
from tournaments.common.paging import RowsInOrder
from tournaments.common.web.cookies import needs_device, visitor_of
from tournaments.common.web.forms import name_field, names_field
from tournaments.common.web.responses import action, go_to, paged, posted, refusals_on
from tournaments.competition import selectors as competition_selectors
from tournaments.competition.entrants import attendance, seating_constraints, services, teams, withdrawing
from tournaments.competition.entrants.vacancies import places_to_give
from tournaments.competition.pages import entrants_named, preview_question, tournament_page
from tournaments.competition.registration.queue import Queue
from tournaments.competition.registration.selectors import get_applications
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Entrant

Status = Entrant.Status


class EntrantsForm(forms.Form):
    names = names_field(gettext_lazy("Names"), 8)


class SeatingConstraintsForm(forms.Form):
    fixed_table = forms.IntegerField(
        label=gettext_lazy("Always at table"),
        min_value=1,
        max_value=limits.TABLE_NUMBER,
        required=False,
        help_text=gettext_lazy("For someone who cannot move about. Leave it empty for any table."),
    )
    apart = names_field(gettext_lazy("Keep apart from"), 2, required=False, help_text=gettext_lazy("One name a line."))


class TeamForm(forms.Form):
    team = name_field(gettext_lazy("Team name"), required=False)


class SubstituteForm(forms.Form):
    player = forms.TypedChoiceField(label=gettext_lazy("In place of"), coerce=int)
    substitute = name_field(gettext_lazy("Substitute’s name"))

    def __init__(self, data: Any, entrant: Entrant) -> None:
        super().__init__(data)
        self.fields["player"].choices = [(player.pk, player.name) for player in entrant.players]  # type: ignore[attr-defined]


class ReplacementForm(forms.Form):
    """The form that names who takes a qualifier's place."""

    entrant = name_field(
        gettext_lazy("Goes on instead"), required=False, help_text=gettext_lazy("Left empty: the next in line.")
    )


class WithdrawalForm(forms.Form):
    """The form that asks what becomes of the game that a leaver is in. Its page words the choices."""

    def __init__(self, data: Any, outcomes: Sequence[str]) -> None:
        super().__init__(data)
        choices = [(each, each) for each in outcomes]
        self.fields["then"] = forms.ChoiceField(choices=choices, initial=outcomes[0], widget=forms.RadioSelect)


@needs_device
def index(request: HttpRequest, key: str) -> HttpResponse:
    """List a tournament's entrants for an organizer, with a form for adding more."""
    visitor = visitor_of(request)
    tournament = access.organized_tournament(visitor, key)
    form = EntrantsForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            new = services.enter(tournament=tournament, by=visitor.account, names=form.cleaned_data["names"])
            added = ngettext("Added {count:,}.", "Added {count:,}.", len(new)).format(count=len(new))
            messages.success(request, added if new else _("They were all entered already."))
            if new and (latest := tournament.rounds.started().last()) and not latest.stage.open_to_latecomers:
                messages.error(request, _("The field is closed, so they play only if they replace a qualifier."))
            return redirect("entrants", key)
    if tournament.entrants.exists() and not form.is_bound:
        # From here on it is for a latecomer or two, and the list matters more.
        form.fields["names"].widget.attrs["rows"] = 2
    names = competition_selectors.find_entrants(tournament, request.GET.get("q", ""))
    waiting = set(tournament.entrants.filter(status=Status.WAITING).values_list("pk", flat=True))
    order = alphabetical((pk for pk in names if pk not in waiting), names.__getitem__)
    order += [pk for pk in names if pk in waiting]
    return tournament_page(
        request,
        "entrants",
        tournament,
        form=form,
        question=preview_question(tournament),
        entrants=paged(request, RowsInOrder(competition_selectors.entrants_of(tournament), order)),
        queue=Queue(tournament),
        applications=get_applications(tournament),
        headcount=Schedule(tournament).headcount,
        drawn=competition_selectors.drawn_in(tournament),
        expected=tournament.entrants.filter(status=Status.EXPECTED).count(),
    )


def show(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    """Show one entrant, with forms for a team name, seating constraints, a substitute and a replacement."""
    visitor = visitor_of(request)
    entrant, by = access.organized_entrant(visitor, key, entrant_id), visitor.account
    tournament = entrant.tournament
    apart = "\n".join(other.name for other in competition_selectors.kept_apart_from(entrant))
    seating = SeatingConstraintsForm(
        posted(request, "seating"), initial={"fixed_table": entrant.fixed_table, "apart": apart}
    )
    substitution = SubstituteForm(posted(request, "substitution"), entrant)
    replacement = ReplacementForm(posted(request, "replacement"))
    naming = TeamForm(posted(request, "naming"), initial={"team": entrant.team})
    for form in (form for form in (seating, naming, substitution, replacement) if form.is_valid()):
        data = form.cleaned_data
        with refusals_on(form), transaction.atomic():
            if form is seating:
                seating_constraints.fix_table(entrant=entrant, by=by, number=data["fixed_table"])
                seating_constraints.keep_apart(
                    entrant=entrant, by=by, others=entrants_named(tournament, data["apart"], "apart")
                )
            elif form is naming:
                teams.set_team(entrant=entrant, by=by, team=data["team"])
            elif form is substitution:
                attendance.substitute(entrant=entrant, by=by, player_id=data["player"], name=data["substitute"])
            else:
                named = entrants_named(tournament, data["entrant"], "entrant")
                attendance.replace_qualifier(leaver=entrant, by=by, entrant=next(iter(named), None))
            messages.success(request, _("Saved."))
            return redirect("entrant", key, entrant_id)
        entrant.refresh_from_db()
    stage = TournamentState.of(tournament).begun[-1]
    return tournament_page(
        request,
        "entrant",
        tournament,
        entrant=entrant,
        seating=seating,
        naming=naming,
        question=preview_question(tournament),
        substitution=substitution,
        replacement=replacement,
        qualified=bool(stage.rounds) and not stage.stage.open_to_latecomers and entrant.pk in places_to_give(stage),
        drawn=competition_selectors.has_been_drawn(entrant),
        playing=withdrawing.game_in_progress(entrant),
    )


def withdraw(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    """Ask what becomes of the game that an entrant is in, and on POST withdraw them."""
    visitor = visitor_of(request)
    entrant = access.organized_entrant(visitor, key, entrant_id)
    playing = withdrawing.game_in_progress(entrant)
    if playing is None and request.method != "POST":
        return redirect("entrant", key, entrant_id)
    # Their game may have ended while the page was open.
    form = WithdrawalForm(posted(request), playing.outcomes if playing else withdrawing.OUTCOMES)
    if form.is_valid():
        with refusals_on(form):
            withdrawing.withdraw(entrant=entrant, by=visitor.account, **form.cleaned_data)
            messages.success(request, _("Withdrawn: {name}.").format(name=entrant.name))
            return redirect("desk", key)
    if playing is None:
        return redirect("entrant", key, entrant_id)
    return tournament_page(request, "withdraw", entrant.tournament, entrant=entrant, playing=playing, form=form)


@action
def set_status(request: HttpRequest, key: str, entrant_id: int, status: str) -> HttpResponse | None:
    """Change an entrant's status. Withdrawing someone who is in a game first asks what becomes of it."""
    visitor = visitor_of(request)
    entrant = access.organized_entrant(visitor, key, entrant_id)
    if status not in Status.values:
        raise Refused(_("There is no such status."))
    if status == Status.WITHDRAWN and withdrawing.game_in_progress(entrant):
        return go_to(request, reverse("withdraw_entrant", args=[key, entrant_id]))
    attendance.set_status(entrant=entrant, by=visitor.account, status=status)
    return None


@action
def check_everyone_in(request: HttpRequest, key: str) -> None:
    visitor = visitor_of(request)
    attendance.check_everyone_in(tournament=access.organized_tournament(visitor, key), by=visitor.account)


@action
def check_self_in(request: HttpRequest, key: str) -> None:
    entrant = access.own_entrant(visitor_of(request), key)
    attendance.set_status(entrant=entrant, by=None, status=Status.PRESENT, only_from=Status.EXPECTED)


@action
def replace(request: HttpRequest, key: str, entrant_id: int, other_id: int) -> None:
    """Give a qualifier's place to the entrant `other_id`."""
    visitor = visitor_of(request)
    leaver = access.organized_entrant(visitor, key, entrant_id)
    attendance.replace_qualifier(leaver=leaver, by=visitor.account, entrant=other_id)


@action
def remove(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    visitor = visitor_of(request)
    services.remove(entrant=access.organized_entrant(visitor, key, entrant_id), by=visitor.account)
    return redirect("entrants", key)
