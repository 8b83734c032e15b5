"""An erased person's stand-in name is in the reader's language, and in English for programs."""

import html
import io
import re
import zipfile

import pytest
from django.utils import translation

from tests.club import NAMES
from tests.kitchen import Kitchen, verdict
from tests.routes import ROUTES, World, visit
from tests.spreadsheets import content, upload
from tournaments.clubs.members import services as members_services
from tournaments.common.former_members import former_name
from tournaments.exchange.sharing.standings import standings_poster
from tournaments.maintenance.erasure import erase
from tournaments.models import Player, Season, Seat
from tournaments.ratings.job import update_ratings

FOR_PEOPLE = re.compile(r"\.(txt|png|ics)$|standings-table")
FOR_PROGRAMS = re.compile(r"^/api/|\.(csv|json|jsonl|xlsx|zip)$")


@pytest.mark.thorough
def test_pages_and_chat_text_translate_it_and_nothing_for_programs_does(night):
    world = World(night)
    # Every seat and list has them, which erasing could not bring about while their games are on.
    night.tampered = True
    for pk in night.club.players.exclude(pk=world.ids["player"]).values_list("pk", flat=True):
        Player.objects.filter(pk=pk).update(name=former_name(pk), erased=True)
    Seat.objects.exclude(label="").update(label=former_name(1))
    night.pages.defaults["HTTP_ACCEPT_LANGUAGE"] = night.api.defaults["HTTP_ACCEPT_LANGUAGE"] = "pl"
    wrong, right = [], {"Former member": 0, "Były członek": 0}
    for route in ROUTES:
        path = route.path.partition("?")[0]
        if route.method == "get" and not path.endswith((".png", "schema/")):
            __, body = visit(route, world.ids, night.pages, night.api)
            english = FOR_PROGRAMS.search(path) and not FOR_PEOPLE.search(path)
            wanted, other = list(right)[:: 1 if english else -1]
            right[wanted] += wanted in body
            wrong += [path] * (other in body)
    assert not wrong
    assert min(right.values()) > 15


@pytest.mark.parametrize(("language", "words"), [("pl", "Były członek"), ("ar", "عضو سابق")])
def test_a_pair_and_its_picture_have_it(night, language, words):
    tournament = night.tournament("trix", ["Ala & Omar", "Ruth & Sam"], partners=True)
    night.play_round(tournament)
    night.api.post(f"/api/tournaments/{tournament.key}/publish/")
    omar = night.club.players.get(name="Omar")
    with translation.override(language):
        erase(player=omar, by=night.account)
        assert tournament.entrants.first().name == f"Ala / {words} {omar.pk}"
        assert f"{words} {omar.pk}" in repr(standings_poster(tournament, None, None, 1))
    assert tournament.entrants.first().name == f"Ala / Former member {omar.pk}"


def text_in(data):
    """A file's text, or that of every file in a zip or a workbook."""
    if not data.startswith(b"PK"):
        return data.decode()
    archive = zipfile.ZipFile(io.BytesIO(data))
    return "".join(text_in(archive.read(name)) for name in archive.namelist())


def test_every_export_has_it_in_english_for_a_reader_of_arabic(night):
    tournament = night.tournament("trix", kingdoms=1)
    (table,) = night.play_round(tournament)
    night.api.post(f"/api/tournaments/{tournament.key}/publish/")
    upload(night, "clubs/cafe/past-imports/?game=planowanie", "date,Ala,Omar\n2024-03-15,40,61")
    season = Season.objects.create(club=night.club, name="Spring")
    season.tournaments.add(tournament)
    omar = night.club.players.get(name="Omar")
    erase(player=omar, by=night.account)
    update_ratings(night.club.pk, "trix")
    formats, sheets = ("csv", "json", "xlsx"), ("standings", "results", "sheets")
    of_tournament = [*(f"{kind}.{format}" for kind in sheets for format in formats), "tournament.xlsx", "games.jsonl"]
    # The erased are in neither of these.
    without = [
        f"{kind}.{format}{query}" for kind, query in (("members", ""), ("ratings", "?pool=trix")) for format in formats
    ]
    of_club = ["archive.zip", *(f"seasons/{season.pk}/table.{format}" for format in formats), *without]
    places = [
        (f"/t/{tournament.key}/", f"/api/tournaments/{tournament.key}/", of_tournament),
        ("/c/cafe/", "/api/clubs/cafe/", of_club),
        (f"/g/{table.key}/", f"/api/tables/{table.key}/", ["record.json"]),
    ]
    with translation.override("ar"):
        for page, api, names in places:
            for name in names:
                for client, path in ((night.pages, page + name), (night.api, api + name)):
                    text = html.unescape(text_in(content(client.get(path, headers={"Accept-Language": "ar"}))))
                    assert (former_name(omar.pk) in text) == (name not in without), path
                    assert "عضو سابق" not in text, path


def test_the_translation_is_never_stored(night):
    kitchen = Kitchen(night)
    table = kitchen.finished()
    verdict(kitchen.phones[1].api, table)
    gone = kitchen.members[3]
    erase(player=gone, by=night.account)
    kitchen.phones[0].pages.post(f"/g/{table.key}/rematch/", headers={"Accept-Language": "pl"})
    with translation.override("pl"):
        Player.objects.get(pk=gone.pk).save()
        Seat.objects.bulk_update(Seat.objects.all(), ["label"])
    translation.activate("en")
    assert Player.objects.get(pk=gone.pk).name == Seat.objects.exclude(label="").get().label == former_name(gone.pk)


def test_a_member_who_is_really_called_so_keeps_the_name(night):
    members_services.find_or_add(club=night.club, names=["Former member 7", NAMES[0]])
    member = night.club.players.get(name="Former member 7")
    night.pages.defaults["HTTP_ACCEPT_LANGUAGE"] = "pl"
    assert 'value="Former member 7"' in night.pages.get(f"/members/{member.pk}/").text
    assert "Former member 7" in night.pages.get("/c/cafe/members/?q=former").text
