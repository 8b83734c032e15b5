"""An analysis that the release left half-done is finished after the upgrade."""

import json

import pytest

from tests.processes import Server, eventually, manage, sql
from tests.upgrade.client import Client
from tests.upgrade.fixtures import read_club, unpack_data_folder

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]


def test_it_finishes_unasked_keeps_its_verdicts_and_opens(tmp_path):
    data, club = unpack_data_folder(tmp_path / "data"), read_club()
    ((stored,),) = sql(data, "SELECT decisions FROM tournaments_analysis")
    first, *rest = json.loads(stored)
    half = f"decisions = '{json.dumps([first])}', pending = '{[each[0] for each in rest]}'"
    sql(data, f"UPDATE tournaments_analysis SET {half}, moved_at = '2020-01-01 00:00:00'")
    done = manage(data, "upgrade")
    assert done.returncode == 0, done.stderr
    with Server(data) as server:
        site, table = Client(server, club), club["tables"]["analysed"]
        eventually(lambda: site.get(f"{table}deals/1/analysis/")["finished"])
        decisions = site.get(f"{table}deals/1/analysis/")["decisions"]
        assert rest and [each["number"] for each in decisions] == [each[0] for each in (first, *rest)]
        assert decisions[0]["loss"] == first[4]
        site.post(f"{table}analysis/")
        eventually(lambda: site.get(f"{table}analysis/")["finished"])
        assert 1 in site.get(f"{table}analysis/")["deals"]
        for page in ("replay/", "review/"):
            assert site.raw("GET", table.replace("tables/", "/g/") + page)[0] == 200
