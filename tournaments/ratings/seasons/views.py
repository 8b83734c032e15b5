"""League tables, and setting them up."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy

from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.bounds import BOUNDS
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.forms import PlacePointsField, title_field
from tournaments.common.web.responses import action, paged, posted, refusals_on
from tournaments.exchange.exports.club import season_report
from tournaments.exchange.exports.downloads import download_report
from tournaments.models import Season
from tournaments.ratings.seasons.selectors import get_season
from tournaments.ratings.seasons.services import delete_season, save_season


class SeasonForm(forms.Form):
    name = title_field()
    place_points = PlacePointsField()
    other_points = forms.IntegerField(label=gettext_lazy("Points for every lower place"), **BOUNDS["other_points"])
    best = forms.IntegerField(
        label=gettext_lazy("Count each player’s best"),
        required=False,
        help_text=gettext_lazy("A number of results. Left empty: all of them."),
        **BOUNDS["best"],
    )

    def __init__(self, data: Any, season: Season) -> None:
        chosen = list(season.tournaments.values_list("key", flat=True)) if season.pk else []
        super().__init__(data, initial={**forms.model_to_dict(season, self.base_fields), "tournaments": chosen})
        self.offered = list(season.club.tournaments.filter(Q(discarded_at=None) | Q(key__in=chosen)))
        choices = [(each.key, each.name) for each in self.offered]
        self.fields["tournaments"] = forms.MultipleChoiceField(
            choices=choices, required=False, widget=forms.CheckboxSelectMultiple
        )


def index(request: HttpRequest, slug: str) -> HttpResponse:
    club = access.club(visitor_of(request), slug)
    return club_page(request, "seasons", club, seasons=paged(request, club.seasons.all()))


def show(request: HttpRequest, slug: str, season_id: int) -> HttpResponse:
    club = access.club(visitor_of(request), slug)
    detail = get_season(access.season(club, season_id))
    return club_page(request, "season", club, detail=detail, season=detail.season, rows=paged(request, detail.listed()))


def export(request: HttpRequest, slug: str, season_id: int, format: str) -> HttpResponseBase:
    season = access.season(access.club(visitor_of(request), slug), season_id)
    return download_report(season_report(season), season.name, format)


def edit(request: HttpRequest, slug: str, season_id: int | None = None) -> HttpResponse:
    """Show and save the form that creates a season or changes one."""
    club = access.organized_club(visitor_of(request), slug)
    season = Season(club=club) if season_id is None else access.season(club, season_id)
    form = SeasonForm(posted(request), season)
    if form.is_valid():
        with refusals_on(form):
            return redirect(save_season(season=season, **form.cleaned_data))
    return club_page(request, "edit_season", club, form=form, season_id=season_id)


@action
def delete(request: HttpRequest, slug: str, season_id: int) -> HttpResponse:
    delete_season(season=access.season(access.organized_club(visitor_of(request), slug), season_id))
    return redirect("seasons", slug)
