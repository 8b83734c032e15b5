"""The forms of the Format page."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from engine.translation import ngettext, pgettext
from tournaments.common import limits
from tournaments.common.bounds import HEADCOUNT
from tournaments.common.web.forms import PlacePointsField, names_field
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.draw.stages import FORMATS, LEAGUE_SETTINGS, SEEDINGS, StagePlan
from tournaments.competition.formats.descriptions import duplicate_only
from tournaments.competition.standings.points import RANKINGS, TIE_BREAKS

_ROUNDS_ONLY = ("round_count", "groups", "duplicate")
_DATE = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
_HOURS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24)


class StageForm(forms.Form):
    """The form for one stage. Choosing no format leaves the stage out."""

    format = forms.ChoiceField(label=gettext_lazy("Format"), required=False)
    cut = forms.IntegerField(
        label=gettext_lazy("For the top"), required=False, help_text=gettext_lazy("Left empty: everyone."), **HEADCOUNT
    )
    cut_per_group = forms.BooleanField(label=gettext_lazy("Of each group"), required=False)
    round_count = forms.IntegerField(label=gettext_lazy("Rounds"), min_value=1, max_value=limits.ROUNDS, required=False)
    groups = forms.IntegerField(label=gettext_lazy("Groups"), required=False, **HEADCOUNT)
    advance = forms.TypedChoiceField(
        label=gettext_lazy("From each table"),
        choices=[(2, gettext_lazy("The top two go on")), (1, gettext_lazy("The winner goes on"))],
        coerce=int,
    )
    third_place = forms.BooleanField(label=gettext_lazy("Third-place game"), required=False)
    # Translators: as in duplicate bridge.
    duplicate = forms.BooleanField(
        label=gettext_lazy("Duplicate"),
        required=False,
        help_text=gettext_lazy("Every table plays the same cards, online."),
    )
    fixtures = forms.BooleanField(
        label=gettext_lazy("Fixtures"),
        required=False,
        help_text=gettext_lazy("Publish the whole draw beforehand, and play its matches in any order."),
    )
    seeding = forms.ChoiceField(label=gettext_lazy("Seeded"))
    starts = forms.DateField(label=gettext_lazy("First day"), required=False, widget=_DATE)
    ends = forms.DateField(label=gettext_lazy("Last day"), required=False, widget=_DATE)
    min_games = forms.IntegerField(
        label=gettext_lazy("Minimum of games"),
        required=False,
        min_value=0,
        max_value=limits.LEAGUE_GAMES,
        help_text=gettext_lazy("Those with fewer come after the rest."),
    )
    best = forms.IntegerField(
        label=gettext_lazy("Best games that count"),
        required=False,
        min_value=1,
        max_value=limits.LEAGUE_GAMES,
        help_text=gettext_lazy("Left empty: all of them."),
    )

    def __init__(
        self, data: Any, number: int, plan: StagePlan | None, table_sizes: TableSizes, open_to: str = "anything"
    ) -> None:
        """Build the form with only the fields that apply to this stage and can still change.

        `open_to` is "anything", or for a stage that has begun, "rounds" or "nothing". With "rounds", only their number
        can change, or a league's own settings.
        """
        self.number, self.plan, self.open_to = number, plan, open_to
        initial = asdict(plan or StagePlan("", seeding="previous"))
        super().__init__(data, prefix=f"stage{number}", initial=initial)
        formats = {
            name: _(title)
            for name, title in FORMATS.items()
            if (table_sizes.preferred == 2 or name != "double_elimination") and (number == 1 or name != "league")
        }
        adjustable: tuple[str, ...] = LEAGUE_SETTINGS if plan and plan.league else ("round_count",)
        adjustable = () if plan and plan.fixtures else adjustable
        choices = {
            "format": formats if number == 1 else {"": pgettext("no stage", "None"), **formats},
            "seeding": {name: _(title) for name, title in SEEDINGS.items() if number > 1 or name != "previous"},
        }
        for name, field in list(self.fields.items()):
            if name in choices:
                field.choices = choices[name].items()  # type: ignore[attr-defined]
            unused = name == ("advance" if table_sizes.preferred == 2 else "third_place") or (
                "cut" in name if number == 1 else name in LEAGUE_SETTINGS
            )
            if unused or open_to == "nothing" or (open_to == "rounds" and name not in adjustable):
                del self.fields[name]

    def chosen(self) -> StagePlan | None:
        """Return the `StagePlan` that was chosen, or None if no format was.

        Fields that the page hides for the chosen format are ignored.
        """
        data = {name: value for name, value in self.cleaned_data.items() if value is not None}
        if self.plan and self.open_to != "anything":
            emptied = {name: getattr(StagePlan, name) for name in LEAGUE_SETTINGS if name in self.fields}
            return replace(self.plan, **emptied | data)
        if not data["format"]:
            return None
        hidden = {"knockout": _ROUNDS_ONLY, "double_elimination": (*_ROUNDS_ONLY, "third_place")}
        hidden["league"] = (*_ROUNDS_ONLY, "advance", "third_place", "seeding", "fixtures")
        others = () if data["format"] == "league" else LEAGUE_SETTINGS
        for name in (*hidden.get(data["format"], ("advance", "third_place")), *others):
            data.pop(name, None)
        return StagePlan(**data)


class TimeForm(forms.Form):
    """The form that asks how much time is available, for suggesting formats."""

    minutes = forms.TypedChoiceField(
        label=gettext_lazy("Time available"),
        choices=lambda: [
            (60 * hours, ngettext("{count} hour", "{count} hours", hours).format(count=hours)) for hours in _HOURS
        ],
        coerce=int,
    )


class RankingForm(forms.Form):
    ranking = forms.ChoiceField(
        label=gettext_lazy("Rank by"), choices=lambda: [(name, _(title)) for name, title in RANKINGS.items()]
    )
    place_points = PlacePointsField(required=False)

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        breaks = {f"tie_break{index}": name for index, name in enumerate(initial["tie_breaks"])}
        super().__init__(data, initial={**initial, **breaks})
        if duplicate_only(initial["stages"]) and not (data and "ranking" in data):
            del self.fields["ranking"], self.fields["place_points"]
        choices = [("", pgettext("no tie-break", "Nothing")), *((name, _(title)) for name, title in TIE_BREAKS.items())]
        for index in range(len(TIE_BREAKS)):
            label = _("Then by") if index else _("Split ties by")
            self.fields[f"tie_break{index}"] = forms.ChoiceField(label=label, choices=choices, required=False)

    def chosen(self) -> dict[str, Any]:
        """Return the chosen ranking and tie-breaks as keyword arguments for `change_tournament`."""
        data = self.cleaned_data
        chosen = {"tie_breaks": [value for name, value in data.items() if name.startswith("tie_break") and value]}
        if ranking := data.get("ranking"):
            chosen |= {"ranking": ranking, "place_points": data["place_points"] if ranking == "places" else []}
        return chosen


class SeedsForm(forms.Form):
    seeds = names_field(
        gettext_lazy("Seeds, best first"), 8, required=False, help_text=gettext_lazy("Anyone left out follows, by lot.")
    )
