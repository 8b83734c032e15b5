"""Finding people without their accents, and listing them as the reader's language does."""

import re

import pytest
from django.utils import translation

from tests.club import finish_tables, recompute_ratings
from tests.tournaments.competition.leagues.league import SmallLeague
from tournaments.clubs.members import services as members_services
from tournaments.clubs.members.selectors import member_named
from tournaments.common.alphabet import alphabetical
from tournaments.common.errors import Refused
from tournaments.common.search import Search
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.pages import entrants_named
from tournaments.models import Season

ARABIC = ["آمنة", "إبراهيم", "أحمد", "اسامة", "أيمن", "باسم"]
ORDERS = {
    "pl": ["Lucja", "Lutek", "Łukasz", "Szymon", "Śliwa", "Zofia", *ARABIC],
    "en": ["Lucja", "Łukasz", "Lutek", "Śliwa", "Szymon", "Zofia", *ARABIC],
    "ar": [*ARABIC, "Lucja", "Łukasz", "Lutek", "Śliwa", "Szymon", "Zofia"],
}
PEOPLE = ORDERS["pl"][::-1]
SEARCHES = {"lukasz": "Łukasz", "ŁUCJA": "Lucja", "احمد": "أحمد", "أسامه": "اسامة"}


def named_in(reply):
    """The people on a page or in a file, in the order in which each first appears."""
    assert reply.status_code == 200
    text = re.sub(r"<input[^>]*>", "", reply.getvalue().decode())
    return list(dict.fromkeys(re.findall("|".join(PEOPLE), text)))


def listed(reply):
    return [each["name"] for each in reply.json()["results"]]


@pytest.mark.parametrize(
    ("typed", "name", "found"),
    [
        ("oneil", "Sam O’Neil", True),
        ("omar / ala", "Ala / Omar", True),
        ("مُحَمَّد", "محمـــد", True),
        ("مصطفي", "مصطفى", True),
        ("علی", "علي", True),
        ("abd alla", "Abdalla", True),
        ("🂡", "Ala 🂡", True),
        ("%", "Ala", False),
        ("a.*", "Omr", False),
        ("(\0[", "Ala", False),
        ("ala 2", "Ala 3", False),
    ],
)
def test_what_a_search_finds(typed, name, found):
    assert Search(typed).finds(name) is found


def test_numbers_sort_by_value_and_a_short_first_name_comes_first():
    names = ["ala", "Jan Żak", "Janina", "Table 2", "Table 10"]
    with translation.override("pl"):
        assert alphabetical(names[::-1], str) == names


@pytest.mark.parametrize("language", ORDERS)
def test_every_list_is_in_the_readers_order_and_no_export_is(night, language):
    tournament, headers = night.tournament(names=PEOPLE, round_count=1), {"Accept-Language": language}
    page, api = tournament.get_absolute_url(), f"/api/tournaments/{tournament.key}/"
    link = night.api.put(f"{api}group-link/", {"on": True}).json()["link"]

    def shown(*paths):
        for path in paths:
            client = night.api if path.startswith("/api/") else night.pages
            assert named_in(client.get(path, headers=headers)) == ORDERS[language], path

    shown("/c/cafe/members/", "/api/clubs/cafe/players/", f"{page}entrants/", f"{page}projector/", link)
    tables = night.start(tournament)
    shown(f"{page}print/names/")
    finish_tables(tables, lambda seat: 0)
    night.api.post(f"{api}publish/")
    recompute_ratings(night.club.pk, "planowanie")
    season = Season.objects.create(club=night.club, name="Winter")
    season.tournaments.add(tournament)
    shown(f"{page}print/standings/", f"{page}editions/1/", f"{api}standings.txt", season.get_absolute_url())
    shown("/c/cafe/ratings/")
    stored = list(night.club.members.values_list("name", flat=True))
    for path in (f"{page}standings.csv", "/c/cafe/members.csv", f"{season.get_absolute_url()}table.csv"):
        assert named_in(night.pages.get(path, headers=headers)) == stored
    assert listed(night.api.get(f"{api}standings/", headers=headers)) == stored


def test_the_order_runs_on_across_pages(night):
    members_services.find_or_add(club=night.club, names=PEOPLE)
    path = "/api/clubs/cafe/players/?page_size=5&page="
    pages = [listed(night.api.get(f"{path}{number}", headers={"Accept-Language": "pl"})) for number in (1, 2, 3)]
    assert [name for page in pages for name in page] == ORDERS["pl"]


def test_every_search_ignores_accents_both_ways(night):
    league = SmallLeague(night, 2)
    entrants_services.enter(tournament=league.tournament, by=night.account, names="\n".join(PEOPLE))
    link = night.api.put(f"{league.path}group-link/", {"on": True}).json()["link"]
    member = f"/members/{league.entrant(1).player_id}/"
    for typed, name in SEARCHES.items():
        for path in ("/c/cafe/members/", f"{league.page}entrants/", f"{league.page}league/", link):
            assert named_in(night.pages.get(path, {"q": typed})) == [name], path
        for path in ("/api/clubs/cafe/players/", f"{league.path}entrants/"):
            assert listed(night.api.get(path, {"q": typed})) == [name], path
        assert named_in(night.pages.get(member, {"other": typed}, headers={"HX-Request": "true"})) == [name]
        assert named_in(night.pages.get("/c/cafe/keep-score/players/", {"typing": typed, "player": typed}))[:1] == [
            name
        ]


def test_a_pair_is_found_by_either_player_their_team_or_a_substitute(night):
    tournament = night.tournament("trix", ["Żubry: Łukasz & Zofia", "Lucja & Szymon"], partners=True)
    path, pair = f"/api/tournaments/{tournament.key}/entrants/", tournament.entrants.first()
    night.play_round(tournament)
    night.api.post(f"{path}{pair.pk}/substitute/", {"name": "Śliwa", "player": pair.player_id})
    for typed in ("zubry", "zofia lukasz", "sliwa"):
        assert listed(night.api.get(path, {"q": typed})) == ["Łukasz / Zofia"]


def test_a_typed_name_needs_its_accents_only_to_tell_two_people_apart(night):
    tournament = night.tournament(names=["Łukasz", "Żak", "Zak", "Ząk"])
    ids = {each.name: each.pk for each in tournament.entrants.all()}
    assert entrants_named(tournament, "lukasz\nZak", "seeds") == [ids["Łukasz"], ids["Zak"]]
    with pytest.raises(Refused, match="Nobody called Źak"):
        entrants_named(tournament, "Źak", "seeds")
    assert [getattr(member_named(night.club, name), "name", None) for name in ("lukasz", "Zak", "Źak")] == [
        "Łukasz",
        "Zak",
        None,
    ]
