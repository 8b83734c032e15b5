import pytest

from tests.club import latest_history
from tournaments.clubs.members import services as members_services
from tournaments.common.errors import Refused
from tournaments.common.names import read_entrants
from tournaments.competition.entrants import services as entrants_services
from tournaments.models import Player


@pytest.mark.parametrize(
    "text",
    [
        "Łucja Żak\nليلى",
        "\ufeff  Łucja \u00a0Żak \r\n\r\n\u200fليلى\u202c\r\n",
        "1. Łucja Z\u0307ak\n2) ليلى",
        "1 Łucja Żak,\n٢- ليلى\n3.\n\u2060",
        "\uf0b7\tŁucja Żak <l@example.org>\n---\n● ليلى\t+48 600 100 200\n3\t",
        "1️⃣ Łucja Żak\n2.ليلى",
        "1.Łucja Żak\n2 - ليلى",
        "-Łucja Żak\n-ليلى\n-",
        "1\tŁucja\tŻak\tlucja@example.org\n2\tليلى\t",
        "- Łucja\tŻak\n• ليلى",
    ],
)
def test_names_as_people_paste_them(text):
    assert [each.names for each in read_entrants(text, pairs=False)] == [("Łucja Żak",), ("ليلى",)]


def test_a_name_that_only_looks_numbered_is_kept():
    assert [each.names for each in read_entrants("50 Cent\nAla\nŻak, Jan", pairs=False)] == [
        ("50 Cent",),
        ("Ala",),
        ("Żak, Jan",),
    ]


@pytest.mark.parametrize("text", ["Ala / Omar", "Ala/Omar", "1. Ala /Omar ", "Ala\tOmar"])
def test_pairs_as_people_paste_them(text):
    assert [each.names for each in read_entrants(text, pairs=True)] == [("Ala", "Omar")]


@pytest.mark.parametrize(
    ("text", "pairs", "cause"),
    [
        ("Ala\n\nALA", False, "Line 3: ALA is also on line 1"),
        ("Gosia, Hania, Iza", False, "several names"),
        ("Ala; Omar; Ruth", False, "several names"),
        ("Thursday’s players:\nAla", False, "Line 1: this looks like a heading"),
        ("Anna Nowak-Żak/Omar", False, "looks like a pair"),
        ("Jan/Kasia", False, "looks like a pair"),
        ("Ala / Omar", False, "looks like a pair"),
        ("Ala / Omar\nRuth", True, "Line 2: write a pair"),
        ("Ala / Ala", True, "also on line 1"),
        ("Ala /", True, "cannot be empty"),
        ("x" * 81, False, "longer than 80"),
        pytest.param("\n".join(f"P{n}" for n in range(10_001)), False, "at most 10,000", id="too many"),
    ],
)
def test_a_bad_list_names_its_line(text, pairs, cause):
    with pytest.raises(Refused, match=cause):
        read_entrants(text, pairs)


def test_a_known_name_is_the_same_member_and_pasting_twice_adds_nobody(night):
    night.tournament(names=["Ala", "Omar"])
    second = night.tournament(names=["ala", "Ruth"])
    assert entrants_services.enter(tournament=second, by=None, names="Ruth\nALA") == []
    assert [player.name for player in Player.objects.all()] == ["Ala", "Omar", "Ruth"]


def test_a_refused_list_stores_nothing(night):
    tournament = night.tournament("trix", ["Ala / Omar"], partners=True)
    with pytest.raises(Refused, match="Ala is already entered with another partner"):
        entrants_services.enter(tournament=tournament, by=None, names="Ruth / Sam\nZofia / Ala")
    assert (Player.objects.count(), tournament.entrants.count()) == (2, 1)


def test_a_rename_cannot_take_another_members_name(night):
    night.tournament(names=["Ala", "Omar"])
    with pytest.raises(Refused, match="already has a member"):
        members_services.change_member(player=Player.objects.get(name="Ala"), name="omar")


def test_a_member_added_by_mistake_can_be_deleted_once_in_no_tournament(night):
    tournament = night.tournament(names=["Name Email"])
    (entrant,) = tournament.entrants.all()
    path = f"/api/players/{entrant.player_id}/"
    assert night.api.delete(path).status_code == 409
    entrants_services.remove(entrant=entrant, by=None)
    assert night.api.delete(path).status_code == 204
    assert (Player.objects.count(), latest_history(tournament)) == (0, "Someone removed")
