import io
import json
import zipfile

from django.apps import apps
from django.core import serializers

from tests.club import Phone, correct, recompute_ratings
from tests.games.samples import PLANOWANIE
from tests.spreadsheets import content, upload
from tournaments.clubs.members import services as members_services
from tournaments.models import Rating

NAME = "Quentin Zebedee"


def dump():
    return "".join(serializers.serialize("json", model._base_manager.all()) for model in apps.get_models()).casefold()


def test_an_erased_person_is_nowhere_and_nobody_elses_result_changes(night):
    upload(night, "clubs/cafe/roster/", f"name,email\n{NAME},qz@example.org\nQ. Zebedee,zeb@example.org")
    upload(
        night,
        "clubs/cafe/past-imports/?game=planowanie",
        f"date,game,player,score\n2024-01-01,{NAME} cup,{NAME},1\n,,Ala,2",
    )
    upload(night, "clubs/cafe/imports/", json.dumps({**PLANOWANIE, "players": [NAME, "Ala"]}))
    player, spelling = (night.club.members.get(name=each) for each in (NAME, "Q. Zebedee"))
    night.api.post(f"/api/players/{spelling.pk}/merge/", {"into": player.pk})
    tournament = night.tournament(names=[NAME, "Ala", "Sam", "Omar"], round_count=1, max_hand=2)
    (table,) = night.play_round(tournament)
    root = f"/api/tournaments/{tournament.key}"
    night.api.post(f"{root}/publish/")
    assert (
        correct(night, table, "penalty", seat=0, points=3, reason="Zebedee saw quentin  zebedee’s card").status_code
        < 300
    )
    night.api.post("/api/clubs/cafe/seasons/", {"name": f"{NAME} memorial", "tournaments": [tournament.key]})
    phone, (link,) = Phone(player), members_services.issue_links(players=[player])

    def figures():
        recompute_ratings(night.club.pk, "planowanie")
        rows = [night.api.get(f"{root}/{each}/").json()["results"] for each in ("standings", "editions/1")]
        return [(row["rank"], row["score"]) for each in rows for row in each], sorted(
            Rating.objects.values_list("player", "mu")
        )

    before = figures()
    assert "zebedee" in dump()
    night.pages.post(f"/members/{player.pk}/erase/", {"confirm": "someone else"})
    assert night.club.members.filter(pk=player.pk).exists()
    night.pages.post(f"/members/{player.pk}/erase/", {"confirm": NAME})

    archive = zipfile.ZipFile(io.BytesIO(content(night.pages.get("/c/cafe/archive.zip"))))
    everything = dump() + "".join(name + archive.read(name).decode() for name in archive.namelist()).casefold()
    assert [each for each in ("quentin", "zebedee", "@example.org") if each in everything] == []
    assert figures() == before
    assert phone.pages.get("/c/cafe/").status_code == night.pages.get(f"/players/{player.pk}/").status_code == 404
    assert "does not work" in Phone().api.post("/api/devices/", {"link": link}).text
    assert night.pages.get(f"/g/{table.key}/replay/", follow=True).status_code == 200


def test_someone_at_a_running_table_is_not_erased_or_withdrawn(night):
    table, _ = night.table()
    seat = table.seats.first()
    assert night.api.post(f"/api/players/{seat.player_id}/erase/").status_code == 409
    assert set(table.tournament.entrants.values_list("status", flat=True)) == {"present"}


def test_other_peoples_names_are_spared_and_the_erased_are_not_drawn_again(night):
    tournament = night.tournament(names=["Jan", "Jan Kowalski", "Sean O'Neil", "علي حداد"])
    root = f"/api/tournaments/{tournament.key}"
    night.api.patch(f"{root}/", {"name": "Jan Kowalski, jan, Sean O’Neil وعلي حداد"})
    night.api.post(f"{root}/discard/")
    for player in night.club.members.exclude(name="Jan Kowalski"):
        night.api.post(f"/api/players/{player.pk}/erase/", {"means_them": {f"tournament.{tournament.pk}.name": True}})
    assert night.api.post(f"{root}/restore/").json()["name"] == "Jan Kowalski, …, … و…"
    assert [each.name for each in tournament.entrants.filter(status="present")] == ["Jan Kowalski"]


def test_a_name_that_may_be_an_ordinary_word_is_asked_about(night):
    tournament = night.tournament(names=["Maja", "Ala"])
    night.api.patch(f"/api/tournaments/{tournament.key}/", {"name": "Turniej 3 Maja"})
    night.api.post("/api/clubs/cafe/seasons/", {"name": "Maja’s league", "tournaments": []})
    player = night.club.members.get(name="Maja")
    path = f"/api/players/{player.pk}/erase/"
    assert night.api.post(path).json()["code"] == "doubtful_mentions"
    assert set(tournament.entrants.values_list("status", flat=True)) == {"present"}
    date, league = night.api.post(path, {"dry_run": True}).json()["mentions"]
    assert (date["text"], date["cleared"], date["doubtful"]) == ("Turniej 3 Maja", "Turniej 3 …", True)
    assert f'name="{date["id"]}" value="no"' in night.pages.get(f"/members/{player.pk}/").text
    night.pages.post(f"/members/{player.pk}/erase/", {"confirm": "Maja", date["id"]: "no", league["id"]: "yes"})
    assert (night.club.tournaments.get().name, night.club.seasons.get().name) == ("Turniej 3 Maja", "…’s league")
    assert [each.name for each in night.club.members] == ["Ala"]


def test_a_partner_is_withdrawn_only_by_agreement(night):
    tournament = night.tournament("trix", ["Ala / Omar", "Ruth / Sam"], partners=True)
    ids = dict(night.club.members.values_list("name", "pk"))

    def statuses():
        return list(tournament.entrants.values_list("status", flat=True))

    assert "withdraw Ala / Omar from Thursday" in night.api.post(f"/api/players/{ids['Omar']}/erase/").text
    assert 'name="withdraw_others"' in night.pages.get(f"/members/{ids['Sam']}/").text
    night.pages.post(f"/members/{ids['Sam']}/erase/", {"confirm": "Sam"})
    assert (statuses(), night.club.members.count()) == (["present", "present"], 4)
    night.api.post(f"/api/players/{ids['Omar']}/erase/", {"withdraw_others": True})
    night.pages.post(f"/members/{ids['Sam']}/erase/", {"confirm": "Sam", "withdraw_others": "on"})
    assert (statuses(), night.club.members.count()) == (["withdrawn", "withdrawn"], 2)
