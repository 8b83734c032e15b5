"""An erased person's stand-in name is in the reader's language, and in English for programs."""

import re

import pytest
from django.utils import translation

from tests.club import NAMES
from tests.kitchen import Kitchen, verdict
from tests.routes import ROUTES, World, visit
from tournaments.clubs.members import services as members_services
from tournaments.common.former_members import former_name
from tournaments.exchange.sharing.standings import standings_poster
from tournaments.maintenance.erasure import erase
from tournaments.models import Player, Seat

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
            __, content = visit(route, world.ids, night.pages, night.api)
            english = FOR_PROGRAMS.search(path) and not FOR_PEOPLE.search(path)
            wanted, other = list(right)[:: 1 if english else -1]
            right[wanted] += wanted in content
            wrong += [path] * (other in content)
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
