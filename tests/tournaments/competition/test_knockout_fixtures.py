"""A knockout with fixtures, whose matches open one by one."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.tournaments.competition.cups import Cup, groups, knockout
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.results import state


def bracket(format="knockout", **plan):
    return StagePlan(format, seeding="hand", fixtures=True, **plan)


@pytest.fixture
def cup(night):
    """Four groups of two: A has 1 and 8, B 2 and 7, C 3 and 6, and D 4 and 5. Their winners play semi-finals."""
    return Cup(night, 8, groups(4, rounds=1), knockout(cut=1))


def test_two_requests_rank_a_stage_without_waiting_for_each_other(cup, monkeypatch):
    """Standings and bracket each need the other, so two threads that shared locks on them could wait for ever."""
    cup.play(cup.match(1, 8))
    stages = [state.TournamentState.of(cup.tournament).stages[0] for _ in range(2)]
    both_inside, rank = Barrier(2, timeout=10), state.rank

    def rank_together(*arguments):
        both_inside.wait()
        return rank(*arguments)

    with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(state, "rank", rank_together)
        first, second = pool.map(lambda stage: stage.placed, stages)
    assert first == second and len(first) == 8


def test_a_match_waits_only_for_the_groups_that_feed_it(cup):
    cup.play(cup.match(1, 8))
    early = cup.start(cup.match("Semi-final 1"))
    assert early.status_code == 409 and "Winner of group D" in early.text
    cup.play(cup.match(4, 5))
    cup.play(cup.match(1, 4))
    assert [cup.sides(each) for each in cup.fixtures(status="waiting")] == [[], [1]]
    assert "Group B" in cup.page() and "Matches decided: 3 of 7" in cup.page("desk/")
    cup.play(cup.match(2, 7), winner=7)
    cup.play_all()
    assert cup.conflicts() == []
    assert {number: row["rank"] for number, row in cup.standings().items() if row["rank"] < 5} == {
        1: 1,
        3: 2,
        4: 3,
        7: 3,
    }
    assert "Publish final standings" in cup.page("desk/")


def test_an_unconfirmed_result_sends_nobody_on(cup):
    tables = [cup.play(cup.match(1, 8), api=cup.phone(1).api), cup.play(cup.match(4, 5))]
    assert cup.sides(cup.match("Semi-final 1")) == [4]
    cup.play(cup.match(1, 8), api=cup.phone(8).api)
    tables[0].refresh_from_db()
    assert tables[0].verdict == "confirmed"
    cup.play(cup.match(1, 4), winner=4, api=cup.phone(4).api)
    assert (cup.match(1, 4)["status"], cup.match("Final")["entrants"]) == ("unconfirmed", [])


def test_a_cut_across_groups_waits_for_them_all(night):
    cup = Cup(night, 4, groups(2, rounds=1), knockout(cut=2, cut_per_group=False))
    cup.play(cup.match(1, 4))
    assert [side["name"] for side in cup.match("Final")["sides"]] == ["Seed 1", "Seed 2"]
    cup.play(cup.match(2, 3), winner=3)
    cup.play(cup.match(1, 3), winner=3)
    assert list(cup.standings())[:2] == [3, 1]


def test_a_correction_changes_the_next_match_until_it_has_started(cup):
    cup.play(cup.match(1, 8))
    cup.play(cup.match(4, 5))
    cup.play(cup.match(1, 8), winner=8)
    assert (cup.sides(cup.match("Semi-final 1")), cup.conflicts()) == ([8, 4], [])
    cup.start(cup.match("Semi-final 1"))
    cup.play(cup.match(2, 7))
    cup.play(cup.match(2, 7), winner=7)
    assert (cup.sides(cup.match("Semi-final 2")), cup.conflicts()) == ([7], [])
    cup.play(cup.match(1, 8), winner=1)
    assert cup.sides(cup.match("Semi-final 1")) == [8, 4]
    assert [(each["missed"], each["lucky"]) for each in cup.conflicts()] == [(["P01 / Q01"], ["P08 / Q08"])]
    cup.api.delete(cup.at(cup.match("Semi-final 1"), "start/"))
    assert (cup.sides(cup.match("Semi-final 1")), cup.conflicts()) == ([1, 4], [])


def test_a_correction_in_the_bracket_is_for_the_organizer_once_the_next_match_has_started(night):
    cup = Cup(night, 4, bracket())
    cup.play(cup.match(1, 4))
    cup.play(cup.match(2, 3))
    cup.start(cup.match("Final"))
    cup.play(cup.match(1, 4), winner=4)
    assert (cup.sides(cup.match("Final")), len(cup.conflicts())) == ([1, 2], 1)
    cup.api.delete(cup.at(cup.match("Final"), "start/"))
    assert (cup.sides(cup.match("Final")), cup.conflicts()) == ([4, 2], [])


def test_a_walkover_can_be_undone_until_the_next_match_starts(night):
    cup = Cup(night, 4, bracket(third_place=True))
    assert cup.walkover(cup.match("Final"), 1).status_code == 409
    cup.walkover(cup.match(1, 4), 4)
    assert cup.api.delete(cup.at(cup.match(1, 4), "walkover/")).json()["status"] == "ready"
    cup.walkover(cup.match(1, 4), 4)
    cup.play(cup.match(2, 3))
    cup.play(cup.match("Third place"), winner=3)
    assert cup.api.delete(cup.at(cup.match(1, 4), "walkover/")).status_code == 409
    cup.play_all()
    assert list(cup.standings()) == [2, 4, 3, 1]


def test_a_leaver_gives_a_walkover_unless_someone_takes_their_place(night):
    cup = Cup(night, 8, bracket())
    cup.play_all(round=1)
    cup.set_status(1, "withdrawn")
    assert cup.sides(cup.match("Final")) == [4] and "Give it to" in cup.page("desk/")
    assert cup.api.post(f"{cup.path}entrants/{cup.ids[1]}/replace/", {}).status_code == 200
    assert cup.match(8, 4)["status"] == "ready"
    cup.set_status(8, "withdrawn")
    cup.play_all()
    cup.set_status(8, "present")
    assert not cup.fixtures(status="ready") and list(cup.standings())[:2] == [2, 4]


def test_a_groups_walkovers_are_final_once_its_qualifiers_play_on(cup):
    cup.set_status(1, "withdrawn")
    cup.play(cup.match(4, 5))
    cup.start(cup.match(8, 4))
    cup.set_status(1, "present")
    assert cup.match(1, 8)["status"] == "walkover"
    assert cup.api.delete(cup.at(cup.match(1, 8), "walkover/")).status_code == 409


@pytest.mark.parametrize(("finalist", "matches"), [(1, 6), (2, 7)])
def test_a_double_elimination_lists_its_rematch_only_while_it_may_be_needed(night, finalist, matches):
    cup = Cup(night, 4, bracket("double_elimination"))
    for round in (1, 2, 3):
        cup.play_all(round=round)
    cup.play(cup.match("Final"), winner=finalist)
    cup.play_all()
    assert [each["status"] for each in cup.fixtures()] == ["played"] * matches
    assert list(cup.standings()) == [1, 2, 3, 4]


def test_changing_a_knockout_that_has_not_begun_lists_it_again(cup):
    stages = [each["plan"] for each in cup.api.get(cup.path + "stages/").json()["stages"]]
    stages[1]["third_place"] = True
    assert cup.api.put(cup.path + "stages/", {"stages": stages}).status_code == 200
    assert cup.match("Third place")["round"] == 3
    assert cup.api.put(cup.path + "stages/", {"stages": stages[:1]}).status_code == 200
    assert len(cup.fixtures()) == 4


def test_a_stage_after_ordinary_rounds_is_published_when_they_are_over(night):
    cup = Cup(night, 4, StagePlan("swiss", 1), knockout(cut=4, cut_per_group=False), publish=False)
    assert "Play it first" in cup.api.post(cup.path + "fixtures/").text
    for table in night.start(cup.tournament):
        cup.api.post(f"/api/tables/{table.key}/result/", {"totals": [50, -50]})
    assert "Publish the fixtures" in cup.page("desk/")
    assert cup.api.post(cup.path + "fixtures/").json()["count"] == 3
    cup.play_all()
    assert next(iter(cup.standings())) == 1


def test_a_knockout_for_everyone_is_listed_beforehand_and_grows_with_a_latecomer(night):
    cup = Cup(night, 3, groups(1, rounds=1), knockout(cut=None, cut_per_group=False))
    assert [len(each["sides"]) for each in cup.fixtures(status="waiting")] == [2, 2]
    cup.api.patch(cup.at(cup.match("Final")), {"starts_at": "2031-03-06T19:00Z", "place": "Café"})
    cup.api.post(cup.path + "entrants/", {"names": ["P04 / Q04"]})
    cup.learn_ids()
    assert cup.api.post(cup.path + "fixtures/").status_code == 200
    waiting = [(each["title"], each["place"]) for each in cup.fixtures(status="waiting")]
    assert waiting == [("Semi-final 1", ""), ("Semi-final 2", ""), ("Final", "Café")]
    cup.play_all()
    assert sorted(cup.sides(cup.match("Semi-final 1")) + cup.sides(cup.match("Semi-final 2"))) == [1, 2, 3, 4]
    assert (next(iter(cup.standings())), cup.conflicts()) == (1, [])


def test_a_latecomer_with_no_match_stays_out_of_a_knockout_for_everyone(night):
    cup = Cup(night, 4, groups(1, rounds=1), knockout(cut=None, cut_per_group=False))
    cup.api.post(cup.path + "entrants/", {"names": ["P05 / Q05"]})
    cup.learn_ids()
    cup.play_all()
    first = cup.fixtures(round=1)[0]
    cup.play(first, winner=min(cup.sides(first)))
    assert (len(cup.fixtures()), cup.conflicts()) == (5, [])
    assert cup.api.post(cup.path + "publish/").status_code < 300
    assert list(cup.standings())[-1] == 5


def test_score_sheets_print_before_the_matches_start(cup):
    def sheets(query=""):
        return cup.page("print/sheets/" + query).split('class="sheet-of-paper')[1:]

    cup.api.patch(cup.path + "fixtures/", {"round": 1, "starts_at": "2031-03-06T19:00"})
    assert "6 Mar 2031" in sheets()[0] and "Winner of group A" in cup.page("print/")
    assert len(sheets()) == 4 and all(each in sheets()[0] for each in ("Group A", "P01", "Q01", "P08", "Q08"))
    cup.play(cup.match(1, 8))
    assert len(sheets()) == 4 and not sheets("?round=2")
    cup.play(cup.match(4, 5))
    (semi_final,) = sheets("?round=2")
    assert all(each in semi_final for each in ("Semi-final 1", "P01", "P04"))


@pytest.mark.parametrize("cut", [None, 8])
def test_a_knockout_for_everyone_has_no_empty_seat_after_a_withdrawal(night, cut):
    cup = Cup(night, 8, groups(1, rounds=1), knockout(cut=cut, cut_per_group=False), rules={"game": "trix"})
    for fixture in cup.fixtures(round=1):
        key = cup.start(fixture).json()["key"]
        assert cup.api.post(f"/api/tables/{key}/result/", {"totals": [30, 10, -10, -30]}).status_code == 201
    cup.set_status(8, "withdrawn")
    assert {len(each["entrants"]) for each in cup.fixtures(status="ready")} == {4}
    cup.set_status(8, "present")
    assert [len(each["entrants"]) for each in cup.fixtures(status="ready")] == [4, 4]


def test_a_withdrawal_leaves_each_later_match_its_own_date(night):
    cup = Cup(night, 5, groups(1, rounds=1), knockout(cut=None, cut_per_group=False))
    for day, fixture in enumerate(cup.fixtures(status="waiting"), 1):
        cup.api.patch(cup.at(fixture), {"starts_at": f"2031-03-0{day}T19:00Z"})
    cup.set_status(5, "withdrawn")
    days = {each["title"]: each["starts_at"][:10] for each in cup.fixtures(status="waiting")}
    assert days == {"Semi-final 1": "2031-03-02", "Semi-final 2": "2031-03-03", "Final": "2031-03-04"}
