"""Publishing fixtures, dating them, and playing a group's in any order."""

import re
from collections import Counter
from itertools import combinations

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from icalendar import Calendar

from tests.club import Phone, correct, game_of
from tests.tournaments.competition.cups import Cup, groups, knockout
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.rounds import autopilot
from tournaments.models import Heartbeat, MoveClock, Table

SOLO = {"game": "planowanie", "max_hand": 1}


def test_the_whole_draw_is_listed_with_the_knockout_that_follows(night):
    cup = Cup(night, 8, groups(2), knockout())
    listed = cup.fixtures()
    for group, members in enumerate([(1, 4, 5, 8), (2, 3, 6, 7)]):
        met = sorted(tuple(sorted(cup.sides(each))) for each in cup.fixtures(group=group))
        assert met == list(combinations(members, 2))
    assert Counter(each["round"] for each in listed) == {1: 4, 2: 4, 3: 4, 4: 2, 5: 1}
    assert [[side["name"] for side in each["sides"]] for each in listed[-3:]] == [
        ["Winner of group A", "Runner-up of group B"],
        ["Winner of group B", "Runner-up of group A"],
        ["Winner: Semi-final 1", "Winner: Semi-final 2"],
    ]
    assert {(each["starts_at"], each["table"]) for each in listed} == {(None, None)}
    again = night.api.post(cup.path + "fixtures/")
    assert (again.status_code, again.json()["results"]) == (200, listed)
    public = cup.page(client=Client())
    assert "Group B" in public and "Next matches" in public and "missed" not in public
    assert "Winner of group A" in cup.page("bracket/")


def test_the_standings_open_while_a_match_is_being_started(night):
    cup = Cup(night, 4, groups(1))
    waiting = cup.fixtures()[:1]

    def start_after_the_seats_are_read(execute, sql, *arguments):
        if waiting and sql.startswith("SELECT") and '"totals_only"' in sql and '"real_cards"' in sql:
            assert cup.start(waiting.pop()).status_code == 201
        return execute(sql, *arguments)

    with connection.execute_wrapper(start_after_the_seats_are_read):
        assert Client().get(cup.tournament.get_absolute_url()).status_code == 200
    assert not waiting


def test_a_smaller_group_rests_while_the_larger_finishes(night):
    cup = Cup(night, 9, groups(2, rounds=5))
    assert Counter(each["group"] for each in cup.fixtures()) == {0: 10, 1: 6}
    assert len({frozenset(each["entrants"]) for each in cup.fixtures()}) == 16


@pytest.mark.parametrize(
    ("stage", "cause"),
    [({"format": "swiss"}, "Swiss cannot have fixtures"), ({"format": "rotation", "duplicate": True}, "cards away")],
)
def test_swiss_and_duplicate_cannot_have_fixtures(night, stage, cause):
    cup = Cup(night, 8, StagePlan(), publish=False)
    reply = night.api.put(cup.path + "stages/", {"stages": [{**stage, "fixtures": True}]})
    assert reply.status_code == 400 and cause in reply.text
    assert night.api.post(cup.path + "fixtures/").status_code == 409
    assert cup.fixtures() == []


def test_rounds_of_fixtures_are_not_drawn_added_or_withdrawn_one_by_one(night):
    cup = Cup(night, 4, groups(1), StagePlan("knockout", cut=2), publish=False)
    assert "Publish them instead" in night.api.post(cup.path + "rounds/").text
    night.api.post(cup.path + "fixtures/")
    assert "still to be played" in night.api.post(cup.path + "rounds/").text
    assert night.api.delete(cup.path + "rounds/3/").status_code == 409
    assert night.api.patch(cup.path, {"rounds": 4}).status_code == 409
    cup.set_status(4, "withdrawn")
    cup.play_all()
    assert [{seat.player.name[1:] for seat in each.seats.all()} for each in night.start(cup.tournament)] == [
        {"01", "02"}
    ]
    cup.set_status(4, "present")
    assert not cup.fixtures(status="ready")


@pytest.mark.parametrize("ranking", ["table_points", "score"])
def test_an_unplayed_fixture_is_neither_an_absence_nor_a_result(night, ranking):
    cup = Cup(night, 6, groups(2), ranking=ranking)
    last = cup.fixtures(round=3, group=0)[0]
    cup.play(last)
    for number, row in cup.standings("?stage=1").items():
        in_group = number in (1, 4, 5)
        kinds = ["game"] if number in cup.sides(last) else ["credit"] if in_group else []
        assert [each["kind"] for each in row["rounds"]] == kinds
        assert in_group or row["points"] == 0


def test_only_its_players_or_an_organizer_start_a_match_and_nobody_plays_two(night):
    cup = Cup(night, 4, groups(1))
    one, three = cup.phone(1), cup.phone(3)
    assert cup.start(cup.match(1, 2), three.api).status_code == 403
    started = cup.start(cup.match(1, 2), one.api)
    assert started.status_code == 201
    assert cup.start(cup.match(1, 2)).json()["key"] == started.json()["key"] == cup.match(1, 2)["table"]
    busy = cup.start(cup.match(1, 3), three.api)
    assert busy.status_code == 409 and "01 is playing another match" in busy.text
    assert one.api.delete(cup.at(cup.match(1, 2), "start/")).json()["status"] == "ready"
    assert cup.start(cup.match(1, 3), three.api).status_code == 201


def test_a_match_that_a_player_starts_is_timed_only_once_everyone_has_moved(night):
    cup = Cup(night, 4, groups(1, rounds=1), rules=SOLO, real_cards=False, move_seconds=10)
    (fixture,), phones = cup.fixtures(), {cup.ids[number]: cup.phone(number) for number in cup.ids}
    table = Table.objects.get(key=cup.start(fixture, phones[cup.ids[1]].api).json()["key"])
    assert phones[cup.ids[1]].api.delete(cup.at(fixture, "start/")).status_code == 403
    for _ in range(4):
        assert not MoveClock.objects.exists()
        phones[fixture["entrants"][game_of(table).turn]].move(table)
    assert MoveClock.objects.get().deadline


def test_a_round_is_dated_in_the_clubs_zone_and_a_postponed_match_keeps_its_own(night):
    night.club.time_zone = "Europe/Warsaw"
    night.club.save()
    cup = Cup(night, 8, groups(2))
    evening = {"round": 1, "starts_at": "2031-03-06T19:00", "place": "Café"}
    assert night.api.patch(cup.path + "fixtures/", evening).status_code == 204
    first = cup.fixtures()[0]
    assert (first["starts_at"], first["place"]) == ("2031-03-06T18:00:00Z", "Café")
    assert night.api.patch(cup.at(first), {"postponed": True}).json()["starts_at"] is None
    night.api.patch(cup.path + "fixtures/", {"round": 1, "group": 0, "starts_at": "2031-07-03T19:00"})
    dates = [None, "2031-07-03T17:00:00Z", "2031-03-06T18:00:00Z", "2031-03-06T18:00:00Z"]
    assert [each["starts_at"] for each in cup.fixtures(round=1)] == dates
    for bad in ({"starts_at": "soon"}, {"starts_at": "9999-12-31T23:00Z"}, {"place": "x" * 81}):
        assert night.api.patch(cup.at(first), bad).status_code == 400
    assert night.api.patch(cup.path + "fixtures/", {**evening, "round": 9}).status_code == 400


def test_the_calendar_updates_a_moved_match_and_can_be_one_entrants(night):
    cup = Cup(night, 4, groups(1))

    def events(query=""):
        reply = Client().get(f"{cup.path}calendar.ics{query}", headers={"Accept": "text/calendar"})
        assert reply["Content-Type"].startswith("text/calendar")
        return Calendar.from_ical(reply.content).walk("VEVENT")

    assert events() == []
    night.api.patch(cup.at(cup.match(1, 2)), {"starts_at": "2031-03-06T19:00+03:00", "place": "مقهى; 1, 2"})
    (before,) = events()
    assert (before["dtstart"].dt.isoformat(), before["location"]) == ("2031-03-06T16:00:00+00:00", "مقهى; 1, 2")
    assert "P01 / Q01" in before["summary"]
    night.api.patch(cup.at(cup.match(1, 2)), {"starts_at": "2031-03-13T19:00Z"})
    (after,) = events(f"?entrant={cup.ids[2]}")
    assert after["uid"] == before["uid"] and after["sequence"] > before["sequence"] and after["dtstart"].dt.day == 13
    assert events(f"?entrant={cup.ids[3]}") == []
    cup.walkover(cup.match(1, 2), 1)
    assert events()[0]["status"] == "CANCELLED"


def test_a_walkover_is_a_win_with_no_score_and_can_be_undone(night):
    cup = Cup(night, 4, groups(1))
    cup.play(cup.match(1, 4))
    assert cup.walkover(cup.match(2, 4), 3).status_code == 400
    assert cup.walkover(cup.match(1, 4), 4).status_code == 409
    assert cup.walkover(cup.match(2, 4), 4).json()["status"] == "walkover"
    assert cup.points() == {1: 1, 4: 1, 2: 0, 3: 0}
    assert (cup.standings()[4]["wins"], cup.standings()[4]["score"]) == (1, -50)
    assert cup.start(cup.match(2, 4)).status_code == 409
    assert "walkover" in night.api.get(cup.path + "results.csv").text and "won by walkover" in cup.page()
    assert night.api.delete(cup.at(cup.match(2, 4), "walkover/")).json()["status"] == "ready"
    assert cup.points()[4] == 0


def test_whoever_withdraws_gives_up_their_matches_until_they_return(night):
    cup = Cup(night, 4, groups(1))
    cup.play(cup.match(1, 2))
    cup.set_status(1, "withdrawn")
    assert cup.points() == {1: 1, 3: 1, 4: 1, 2: 0}
    assert "Bring them back" in night.api.delete(cup.at(cup.match(1, 3), "walkover/")).text
    cup.set_status(1, "present")
    assert len(cup.fixtures(status="ready")) == 5


def test_a_larger_table_plays_on_without_someone_who_cannot_come(night):
    cup = Cup(night, 4, groups(1, rounds=1), rules=SOLO)
    (fixture,) = cup.fixtures()
    assert night.api.post(cup.at(fixture, "walkover/"), {"absent": [cup.ids[2]]}).json()["status"] == "ready"
    assert sorted(seat["name"] for seat in cup.start(fixture).json()["seats"]) == ["P01", "P03", "P04"]


def test_a_substitute_plays_the_matches_that_are_left(night):
    cup = Cup(night, 4, groups(1))
    entrant = cup.tournament.entrants.get(pk=cup.ids[1])
    night.api.post(f"{cup.path}entrants/{entrant.pk}/substitute/", {"player": entrant.player_id, "name": "Ruth"})
    entrant.refresh_from_db()
    seats = cup.start(cup.match(1, 2), Phone(entrant.player).api).json()["seats"]
    assert {seat["name"] for seat in seats} == {"Ruth", "Q01", "P02", "Q02"}


@pytest.mark.parametrize(("size", "leaver", "rivals"), [(3, None, [1, 2, 3]), (4, 4, [1, 2, 3]), (4, None, [])])
def test_a_latecomer_plays_those_who_sit_out_or_takes_a_leavers_matches(night, size, leaver, rivals):
    cup = Cup(night, size, groups(1))
    if leaver:
        cup.set_status(leaver, "withdrawn")
    night.api.post(cup.path + "entrants/", {"names": ["P09 / Q09"]})
    cup.learn_ids()
    assert "Find them matches" in cup.page("desk/")
    night.api.post(cup.path + "fixtures/")
    assert sorted(min(cup.sides(each)) for each in cup.fixtures() if 9 in cup.sides(each)) == rivals
    cup.play_all()
    assert {number: cup.points()[number] for number in (1, 2, 3)} == {1: 3, 2: 2, 3: 1}


def test_the_draw_can_be_taken_back_until_a_match_is_played(night):
    cup = Cup(night, 8, groups(2), knockout())
    cup.start(cup.match(1, 4))
    cup.walkover(cup.match(2, 3), 2)
    assert night.api.delete(cup.path + "fixtures/").status_code == 204
    assert (cup.fixtures(), night.api.get(cup.path + "rounds/").json()["count"]) == ([], 0)
    assert not Table.objects.playing().exists() and "Publish the fixtures" in cup.page("desk/")
    assert night.api.post(cup.path + "fixtures/").json()["count"] == 15
    cup.play(cup.match(1, 4))
    assert night.api.delete(cup.path + "fixtures/").status_code == 409


def test_the_final_standings_can_be_published_with_matches_unplayed(night):
    cup = Cup(night, 4, groups(1))
    cup.play(cup.match(3, 4))
    assert night.api.post(cup.path + "publish/").status_code == 200
    assert cup.standings()[3]["rank"] == 1
    assert cup.start(cup.match(1, 2)).status_code == 409
    assert "not played" in cup.page("fixtures/")


def test_a_game_of_any_round_can_be_resumed_while_its_sides_are_free(night):
    cup = Cup(night, 4, groups(1))
    table, other = cup.play(cup.fixtures(round=1)[0]), cup.fixtures(round=2)[0]
    cup.start(other)
    assert correct(night, table, "resume").status_code == 409
    cup.play(other)
    assert correct(night, table, "resume").status_code == 201


def test_a_tournament_that_runs_by_itself_waits_for_every_fixture(night):
    cup = Cup(night, 3, groups(1), break_seconds=0)
    for fixture in cup.fixtures():
        assert autopilot.due_step(cup.tournament, Heartbeat(at=timezone.now())) is None
        cup.play(fixture)
    assert autopilot.due_step(cup.tournament, Heartbeat(at=timezone.now())) == "go on"


def test_the_home_page_shows_the_earliest_match_still_to_play(night):
    cup = Cup(night, 4, groups(1))
    night.api.patch(cup.at(cup.match(1, 3)), {"starts_at": "2031-03-06T19:00Z", "place": "Café"})
    night.api.patch(cup.at(cup.match(1, 2)), {"starts_at": "2031-03-13T19:00Z"})
    phone = cup.phone(1)
    home = phone.pages.get("/").text
    assert (
        "Next match: with <bdi>Q01</bdi>, against <bdi>P03</bdi> and <bdi>Q03" in home
        and "6 Mar 2031" in home
        and "Café" in home
    )
    cup.play(cup.match(1, 3))
    assert "against <bdi>P02</bdi> and <bdi>Q02" in phone.pages.get("/").text


def test_a_result_typed_on_a_card_starts_the_match_or_stores_nothing(night):
    cup = Cup(night, 2, groups(1, rounds=1))
    (fixture,) = cup.fixtures()
    path = f"/t/{cup.tournament.key}/fixtures/{fixture['id']}/result/?sides=" + "-".join(map(str, fixture["entrants"]))
    htmx = {"headers": {"HX-Request": "true"}}
    assert night.pages.post(path, {"total0": 50, "total1": 50}, **htmx).status_code == 400
    assert not Table.objects.exists()
    assert night.pages.post(path, {"total0": 50}, **htmx).status_code == 204
    assert [side["score"] for side in cup.fixtures(status="played")[0]["sides"]] == [50, -50]


def test_the_organizer_dates_postpones_and_awards_a_match_on_its_page(night):
    cup = Cup(night, 4, groups(1))
    path = f"/t/{cup.tournament.key}/fixtures/{cup.match(1, 2)['id']}/"
    refused = night.pages.post(path, {"starts_at": "soon", "place": "Café"})
    assert "Enter a valid date" in refused.text and 'value="Café"' in refused.text
    evening = {"starts_at": "2031-03-06T19:00", "place": "Café"}
    night.pages.post(path, evening)
    assert cup.match(1, 2)["starts_at"] == "2031-03-06T19:00:00Z"
    night.pages.post(path, {**evening, "postpone": ""})
    assert (cup.match(1, 2)["starts_at"], cup.match(1, 2)["postponed"]) == (None, True)
    night.pages.post(f"{path}walkover/?absent={cup.ids[1]}")
    assert cup.points()[2] == 1 and "Undo the walkover" in night.pages.get(path).text
    night.pages.post(path + "walkover/undo/")
    assert cup.match(1, 2)["status"] == "ready"


def test_the_projector_and_the_print_page_show_the_fixtures(night):
    cup = Cup(night, 8, groups(2), knockout())
    assert "Next matches" in cup.page("projector/") and "Runner-up of group B" in cup.page("print/fixtures/")


def test_erasing_a_member_withdraws_them_and_clears_their_name_from_a_place(night):
    cup = Cup(night, 4, groups(1, rounds=1), rules=SOLO)
    player = cup.tournament.entrants.get(pk=cup.ids[1]).player
    night.api.patch(f"/api/players/{player.pk}/", {"name": "Ruth Adler"})
    night.api.patch(cup.at(cup.fixtures()[0]), {"place": "At Ruth Adler’s"})
    assert night.api.post(f"/api/players/{player.pk}/erase/").status_code < 300
    (fixture,) = cup.fixtures()
    assert "Adler" not in str(fixture) and len(cup.start(fixture).json()["seats"]) == 3


def test_a_copy_has_the_format_and_no_draw(night):
    key = night.api.post(Cup(night, 4, groups(1)).path + "copy/", {"name": "Autumn"}).json()["key"]
    assert night.api.get(f"/api/tournaments/{key}/").json()["stages"][0]["fixtures"]
    assert night.api.get(f"/api/tournaments/{key}/fixtures/").json()["count"] == 0


def test_fixtures_can_follow_a_league(night):
    cup = Cup(night, 4, StagePlan("league"), knockout(cut=2, cut_per_group=False), publish=False)
    for pair in ((1, 2), (3, 4)):
        key = night.api.post(cup.path + "tables/", {"entrants": [cup.ids[each] for each in pair]}).json()["key"]
        night.api.post(f"/api/tables/{key}/result/", {"totals": [50, -50]})
    assert "Publish the fixtures" in cup.page("desk/")
    night.api.post(cup.path + "fixtures/")
    cup.play(cup.match(1, 3), winner=3)
    assert list(cup.standings())[:2] == [3, 1]


def test_too_many_fixtures_are_refused(night, monkeypatch):
    monkeypatch.setattr("tournaments.common.limits.FIXTURES", 5)
    cup = Cup(night, 4, groups(1), publish=False)
    assert "this would have 6" in night.api.post(cup.path + "fixtures/").text
    assert cup.fixtures() == []


def test_no_page_has_more_queries_for_more_fixtures(night):
    def queries(size):
        cup = Cup(night, size, groups(size // 2, rounds=1), knockout(cut=1))
        for fixture in cup.fixtures(round=1)[1:]:
            cup.play(fixture, api=cup.phone(cup.sides(fixture)[0]).api)
        with CaptureQueriesContext(connection) as found:
            for route in ("", "desk/", "fixtures/", "bracket/"):
                cup.page(route)
        return len(found)

    assert queries(4) == queries(8)


def test_an_entrant_whose_match_a_substitute_is_finishing_cannot_start_another(night):
    cup = Cup(night, 4, groups(1), rules=SOLO | {"table_size": 2})
    table = cup.start(cup.match(1, 2)).json()
    seat = [each["entrant"] for each in table["seats"]].index(cup.ids[1])
    body = {"then": "substitute", "substitute": "Zofia"}
    assert cup.api.post(f"/api/tables/{table['key']}/seats/{seat}/forfeit/", body).status_code < 300
    assert cup.start(cup.match(1, 3)).json().get("code") == "already_playing"


def test_under_boxes_for_totals_the_main_button_saves_them(night):
    def main_buttons(cup):
        page = cup.page(f"fixtures/{cup.match(1, 2)['id']}/", cup.phone(1).pages)
        return re.findall(r'primary"[^>]*>([^<]+)', page)

    cup = Cup(night, 2, groups(1, rounds=1))
    assert main_buttons(cup) == ["Save result"]
    cup.start(cup.match(1, 2))
    assert main_buttons(cup) == ["Save result"]
    assert main_buttons(Cup(night, 2, groups(1, rounds=1), real_cards=False)) == ["Start the match"]
