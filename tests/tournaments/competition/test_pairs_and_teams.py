"""Pairs as people write them, and their team names."""

import re

import pytest
from django.utils.html import strip_tags
from rest_framework.test import APIClient

from tests.club import Phone, entrant, finish_tables, latest_history
from tournaments.common.errors import Refused
from tournaments.common.names import read_entrants
from tournaments.competition.pages import entrants_named
from tournaments.competition.registration import services as registration
from tournaments.competition.setup.copies import copy_tournament
from tournaments.maintenance.erasure import erase

WRITTEN = {
    **dict.fromkeys(
        [
            "Ali & Omar",
            "Ali&Omar",
            "Ali + Omar",
            "Ali+Omar",
            "Ali - Omar",
            "Ali – Omar",
            "Ali AND Omar",
            "Ali\t&\tOmar",
        ],
        ("Ali", "Omar"),
    ),
    "أحمد و خالد": ("أحمد", "خالد"),
    "أحمد وليد و وسام": ("أحمد وليد", "وسام"),
    "Ola i Jan": ("Ola", "Jan"),
    "OLA I JAN": ("OLA", "JAN"),
    "Ola oraz Jan": ("Ola", "Jan"),
    "Anna Nowak-Żak - Ali Al-Khatib": ("Anna Nowak-Żak", "Ali Al-Khatib"),
    "John I Smith & Sandy Anderson": ("John I Smith", "Sandy Anderson"),
    "Puig i Cadafalch / Ola": ("Puig i Cadafalch", "Ola"),
}


def entered(tournament):
    return {each.name: each.team for each in tournament.entrants.all()}


def upload(night, tournament, text):
    return night.api.post(f"/api/tournaments/{tournament.key}/roster/", text.encode(), content_type="text/csv")


@pytest.fixture
def cup(night):
    return night.tournament("trix", ["Falcons: Ali Haddad & Omar", "Ola i Jan"], partners=True)


@pytest.mark.parametrize("text", WRITTEN)
def test_a_pair_is_read_however_it_is_joined(text):
    assert read_entrants(f"1. {text}", pairs=True) == [(WRITTEN[text], "")]


@pytest.mark.parametrize("text", [text for text in WRITTEN if "/" not in text and "\t" not in text])
def test_nothing_is_split_for_single_players(text):
    assert read_entrants(text, pairs=False) == [((text,), "")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Anna Nowak-Żak", "write a pair"),
        ("Ali -Omar", "write a pair"),
        ("7 - Ali", "write a pair"),
        ("أحمد وليد", "put a space after it"),
        ("Ali & Omar & Sam", "more than two"),
        ("AC/DC & Omar", "more than two"),
        ("Falcons - Ali & Omar", "more than two"),
        ("Ali\tOmar\tSam", "more than two"),
        ("Salt & Pepper\tAli & Omar", "which cell"),
    ],
)
def test_what_is_in_doubt_gets_a_message(text, cause):
    with pytest.raises(Refused, match=f"Line 1: .*{cause}"):
        read_entrants(text, pairs=True)


@pytest.mark.parametrize(
    "text",
    [
        "Team,Name\nSalt & Pepper,Ali + Sam\n,أحمد و وسام",
        "Salt & Pepper: Ali - Sam\nأحمد و وسام",
        "Name,Team\nAli,Salt & Pepper\nSam,Salt & Pepper\nأحمد,2\nوسام,2",
        "Name,Partner,Team\nAli,Sam,Salt & Pepper\nأحمد,وسام,أحمد و وسام",
        "Team,Player 1,Player 2\nSalt & Pepper,Ali,Sam\n,أحمد,وسام",
        "Gracz 2,Drużyna,Gracz 1\nSam,Salt & Pepper,Ali\nوسام,,أحمد",
        "No.,Pair\n1,Salt & Pepper: Ali & Sam\n2,أحمد - وسام",
    ],
)
def test_a_roster_gives_pairs_and_their_team_names(night, cup, text):
    assert upload(night, cup, text).status_code == 200
    assert list(entered(cup).items())[2:] == [("Ali / Sam", "Salt & Pepper"), ("أحمد / وسام", "")]


def test_a_roster_does_not_split_someone_who_has_a_partner_or_plays_alone(night, cup):
    assert upload(night, cup, "Name,Team\nPuig i Cadafalch,Owls\nSam,Owls").status_code == 200
    assert entered(cup)["Puig i Cadafalch / Sam"] == "Owls"
    solo = night.tournament()
    assert upload(night, solo, "Name,Team\nPuig i Cadafalch,Owls\nNadim,Owls\nOwen,").status_code == 200
    assert entered(solo)["Puig i Cadafalch"] == ""
    assert "two people" in upload(night, solo, "Name\nIza & Ewa\nOla i Jan").json()["detail"]


def test_past_results_take_pairs_however_they_are_joined(night):
    sheet = "date,game,player,score\n2026-03-06,1,Ali & Omar,100\n2026-03-06,1,Ola i Jan Nowak-Żak,-100"
    url = f"/api/clubs/{night.club.slug}/past-imports/?game=trix&partners=true"
    assert night.api.post(url, sheet.encode(), content_type="text/csv").status_code < 300
    assert {each.name for each in night.club.members} == {"Ali", "Omar", "Ola", "Jan Nowak-Żak"}


def test_a_team_name_is_changed_and_never_shared(night, cup):
    url = f"/api/tournaments/{cup.key}/entrants/{entrant(cup, 'Ola').pk}/"
    assert "already called" in night.api.patch(url, {"team": "falcons"}).json()["detail"]
    assert night.api.patch(url, {"team": " Orły "}).json()["team"] == "Orły"
    assert latest_history(cup) == "The team name of Ola / Jan changed"
    assert entrants_named(cup, "orły\nOmar & Ali Haddad", "apart") == [
        entrant(cup, "Ola").pk,
        entrant(cup, "Ali Haddad").pk,
    ]
    assert entered(copy_tournament(original=cup, by=night.account, same_entrants=True)) == entered(cup)
    night.pages.post(f"/t/{cup.key}/entrants/{entrant(cup, 'Ola').pk}/", {"naming": "", "team": ""})
    assert entered(cup) == {"Ali Haddad / Omar": "Falcons", "Ola / Jan": ""}
    solo = night.tournament()
    refused = night.api.patch(f"/api/tournaments/{solo.key}/entrants/{entrant(solo, 'Ala').pk}/", {"team": "Solo"})
    assert "Only a pair" in refused.json()["detail"]


def test_a_pair_registers_with_a_team_name(night, cup):
    night.club.players.create(name="Ruth", name_key="ruth")
    registration.set_open(tournament=cup, by=night.account, open=True)
    cup.refresh_from_db()

    def register(**typed):
        return APIClient().post("/api/registrations/", {"link": cup.registration, **typed})

    assert "already called" in register(name="Iza", partner="Ewa", team="FALCONS").json()["detail"]
    assert "partner’s name" in register(name="Iza Nowak-Żak").json()["detail"]
    assert register(name="Iza i Ewa", team="Owls").status_code == 201
    assert register(name="Ruth", partner="Ruth & Sam", team="Larks").status_code == 202
    registration.answer(application=cup.applications.get(), by=night.account, approve=True)
    assert list(entered(cup).items())[2:] == [("Iza / Ewa", "Owls"), ("Ruth / Sam", "Larks")]


def test_erasure_clears_a_persons_team_name_and_their_name_in_others(night, cup):
    night.api.patch(f"/api/tournaments/{cup.key}/entrants/{entrant(cup, 'Ola').pk}/", {"team": "Ali Haddad fans"})
    erase(player=entrant(cup, "Ali Haddad").player, by=night.account, withdraw_others=True)
    assert list(entered(cup).values()) == ["", "… fans"]


def words_on(response):
    return " ".join(strip_tags(response.content.decode()).split())


def test_a_player_is_told_whom_they_play_with_and_against(night):
    pairs = ["Falcons: Ali & Omar", "Ola i Jan"]
    cup = night.tournament("trix", pairs, partners=True, settings={"real_cards": True})
    (table,) = night.start(cup)
    phone = Phone(entrant(cup, "Ali").player)
    told = re.compile("with Omar, against (Ola and Jan|Jan and Ola)")
    for path in ("/", "/calls/", f"/t/{cup.key}/print/names/"):
        assert told.search(words_on(phone.pages.get(path))), path
    for path in ("rounds/1/", "print/names/", "print/tables/", "print/sheets/"):
        assert "Falcons" in words_on(night.pages.get(f"/t/{cup.key}/{path}")), path
    (listed,) = night.api.get(f"/api/tournaments/{cup.key}/rounds/1/tables/").json()["results"]
    assert {seat["name"]: seat["team"] for seat in listed["seats"]} == {
        "Ali": "Falcons",
        "Omar": "Falcons",
        "Ola": "",
        "Jan": "",
    }
    finish_tables([table], lambda seat: seat.number)
    night.api.post(f"/api/tournaments/{cup.key}/confirm/")
    night.start(cup)
    assert told.search(words_on(phone.pages.get(table.get_absolute_url(), follow=True)).partition("Next:")[2])
