"""Places go in order of registering, also to those who wait for approval."""

import re

import pytest
from rest_framework.test import APIClient

from tests.club import Phone, entrant
from tests.registering import answer, open_registration, register, statuses
from tournaments.models import Player


@pytest.fixture
def tournament(night):
    """Ala and Omar are members who are not entered, and one of its two places is free."""
    night.tournament(names=["Ala", "Omar"])
    return night.tournament(names=["Sam"], settings={"cap": 2})


@pytest.fixture
def link(night, tournament):
    return open_registration(night, tournament)


@pytest.mark.parametrize("approve", [True, False])
def test_a_place_is_held_until_the_organizer_answers(night, tournament, link, approve):
    ala = register(link, name="Ala")
    assert "Your place is held" in ala.pages.get(link).text
    assert "It is full" in Phone().pages.get(link).text
    later = APIClient().post("/api/registrations/", {"link": link, "name": "Later"}).json()
    assert (later["status"], later["queue"]) == ("waiting", 1)
    answer(night, tournament, "Ala", approve)
    expected = {"Later": "waiting", "Ala": "present"} if approve else {"Later": "present"}
    assert statuses(tournament) == {"Sam": "present", **expected}


def test_the_waiting_list_is_shown_and_admitted_in_order_of_registering(night, tournament, link):
    phones = {name: register(link, name=name) for name in ("First", "Zed", "Omar", "Bea")}
    root = f"/api/tournaments/{tournament.key}"
    assert "You are 2nd on the waiting list" in phones["Omar"].pages.get(link).text
    assert night.api.get(f"{root}/applications/").json()["results"][0]["queue"] == 2
    assert "You are 3rd on the waiting list" in phones["Bea"].pages.get("/").text
    answer(night, tournament, "Omar")
    assert "You are 2nd on the waiting list" in phones["Omar"].pages.get("/").text
    listed = [(each["name"], each["queue"]) for each in night.api.get(f"{root}/entrants/").json()["results"]]
    assert listed == [("Sam", None), ("First", None), ("Zed", 1), ("Omar", 2), ("Bea", 3)]
    page = night.pages.get(f"/t/{tournament.key}/entrants/").text
    assert re.findall(r"<bdi>(Zed|Omar|Bea)<.*?(\w+) on the waiting list", page, re.DOTALL) == [
        ("Zed", "1st"),
        ("Omar", "2nd"),
        ("Bea", "3rd"),
    ]
    night.api.patch(f"{root}/", {"cap": 4})
    assert [name for name, status in statuses(tournament).items() if status == "waiting"] == ["Bea"]


def test_a_place_that_comes_free_is_held_for_the_application_that_is_next(night, tournament, link):
    first, *_ = (register(link, name=name) for name in ("First", "Ala", "Later"))
    first.pages.post(f"/t/{tournament.key}/cancel/")
    assert statuses(tournament)["Later"] == "waiting"
    assert night.api.get(f"/api/tournaments/{tournament.key}/applications/").json()["results"][0]["holds_place"]
    answer(night, tournament, "Ala")
    assert [statuses(tournament)[name] for name in ("Ala", "Later")] == ["present", "waiting"]


def test_erasing_an_applicant_frees_the_place(night, tournament, link):
    for name in ("Ala", "Later"):
        register(link, name=name)
    night.api.post(f"/api/players/{Player.objects.get(name='Ala').pk}/erase/")
    assert statuses(tournament)["Later"] == "present"


def test_one_person_holds_one_place_and_someone_entered_holds_none(night, tournament, link):
    night.api.patch(f"/api/tournaments/{tournament.key}/", {"cap": 3})
    for name in ("Sam", "ala", "Ala", "Third", "Fourth"):
        register(link, name=name)
    answer(night, tournament, "Ala", approve=False)
    answer(night, tournament, "ala")
    assert statuses(tournament) == {"Sam": "present", "Third": "present", "Fourth": "waiting", "Ala": "present"}


@pytest.mark.parametrize("again", ["the same", "with an initial", "signed in"])
def test_registering_again_keeps_the_turn(night, tournament, link, again):
    ala = register(link, name="Ala")
    register(link, name="Later")
    if again == "signed in":
        Phone(Player.objects.get(name="Ala")).pages.post(link)
    else:
        ala.pages.post(link, {"name": "Ala" if again == "the same" else "Ala B"})
    if again == "the same":
        answer(night, tournament, "Ala")
    assert list(statuses(tournament).values()) == ["present", "waiting", "present"]


def test_a_held_place_outlasts_the_start_of_play(night, tournament, link):
    night.api.patch(f"/api/tournaments/{tournament.key}/", {"cap": 3})
    for name in ("Second", "Ala", "Later"):
        register(link, name=name)
    night.start(tournament)
    answer(night, tournament, "Ala")
    assert [entrant(tournament, name).status for name in ("Ala", "Later")] == ["present", "waiting"]
