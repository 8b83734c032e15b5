"""A page, the API and a service agree on each number's range."""

import pytest

from tests.club import correct
from tournaments.common.bounds import BOUNDS
from tournaments.common.errors import Refused
from tournaments.competition.setup.forms import SettingsForm
from tournaments.competition.setup.services import change_tournament
from tournaments.models import Season
from tournaments.ratings.seasons.services import save_season


@pytest.mark.parametrize("name", sorted(BOUNDS.keys() - {"best", "other_points"}))
def test_a_setting_has_one_range(night, name):
    tournament, least, most = night.tournament(), BOUNDS[name]["min_value"], BOUNDS[name]["max_value"]
    field = SettingsForm.base_fields[name]
    assert (field.min_value, field.max_value) == (least, most)
    for value in (least, most):
        assert night.api.patch(f"/api/tournaments/{tournament.key}/", {name: value}).json()[name] == value
    for value in (least - 1, most + 1):
        assert [*night.api.patch(f"/api/tournaments/{tournament.key}/", {name: value}).json()["fields"]] == [name]
        with pytest.raises(Refused) as changing:
            change_tournament(tournament=tournament, by=None, **{name: value})
        with pytest.raises(Refused) as creating:
            night.tournament(settings={name: value})
        assert changing.value.field == creating.value.field == name


def test_the_service_bounds_a_season(night):
    with pytest.raises(Refused, match="greater than or equal to 1"):
        save_season(season=Season(club=night.club), name="Spring", best=0)


@pytest.mark.parametrize(("total", "absurd"), [(1_000_000, False), (1_000_001, True)])
def test_the_page_and_the_api_stop_totals_at_the_same_place(night, total, absurd):
    table, _ = night.table()
    form = {"kind": "totals", "deals": 1, "total0": total, "total1": 0, "total2": 0, "total3": 0}
    page = night.pages.post(f"/g/{table.key}/correct/", form)
    reply = correct(night, table, "totals", totals=[total, 0, 0, 0], deals=1)
    assert (page.status_code, reply.status_code) == (200, 400)
    assert ["less than or equal to 1000000" in each.text for each in (page, reply)] == [absurd, absurd]
