import pytest
from rest_framework.test import APIClient

from tests.club import Phone, finish_tables, game_of
from tests.friendlies import SHORT, deal, let_time_pass, lobby_of, members, open_table, send
from tournaments.common import limits
from tournaments.models import Table
from tournaments.tables.play.services import end_table


def finished(phones, **more):
    end_table(table=(table := deal(phones, **more)), by=None)
    return table


def rematch(phone, table):
    reply = send(phone, table, "rematch/")
    assert reply.status_code == 200, reply.json()
    return Table.objects.get(key=reply.json()["key"])


def test_practice_again_has_the_same_rules_bots_and_level(night):
    reply = APIClient().post("/api/practice/", {**SHORT, "table_size": 3, "level": "hard"}).json()
    phone, started = Phone(token=reply["token"]), reply["table"]
    table = Table.objects.get(key=started["key"])
    assert send(phone, table, "rematch/").status_code == 409
    send(phone, table, "end/")
    assert f"/g/{table.key}/rematch/" in phone.pages.get(table.get_absolute_url()).text
    assert send(members(night, 1)[0], table, "rematch/").status_code == 403
    again = rematch(phone, table)
    assert phone.pages.post(f"/g/{table.key}/rematch/").url == again.get_absolute_url()
    seen = send(phone, again, "", method="get").json()
    assert (seen["rules"], seen["seats"], again.setup["level"]) == (started["rules"], started["seats"], "hard")
    assert len(seen["view"]["hand"]) == 2
    send(phone, again, "end/")
    assert rematch(phone, table) not in (table, again)


def test_everyone_gets_one_table_and_the_cards_wait_for_the_last_to_agree(night):
    (ala, bo), guest = members(night, 2), Phone()
    table = finished([ala, bo, guest, None])
    again = rematch(guest, table)
    assert (rematch(bo, table), rematch(bo, table), again.game_id) == (again, again, None)
    assert not again.seats.filter(player__name="Ala").exists()
    assert "want a rematch" in ala.pages.get(table.get_absolute_url()).text
    assert f"/g/{again.key}/lobby/" in ala.pages.get("/").text
    assert again.key not in Phone().pages.get(table.get_absolute_url()).text
    assert "kept for Ala" in send(Phone(), again, "lobby/0/", {"name": "Thief"}).text
    seen = ala.sees(rematch(ala, table))
    assert ([seat.name for seat in seen.seats], seen.me) == (["Ala", "Błażej", "Guest 2", "Bot Radar"], 0)
    assert seen.rules == ala.sees(table).rules


@pytest.mark.parametrize("freed_by", ["its player", "the host"])
def test_a_kept_seat_can_go_to_someone_else(night, freed_by):
    ala, bo, laila = members(night)
    again = rematch(bo, table := finished([ala, bo]))
    assert again.key not in laila.pages.get("/").text
    freed = send(ala, again, "leave/") if freed_by == "its player" else send(bo, again, "lobby/0/", method="delete")
    assert freed.status_code == 204
    assert again.key in laila.pages.get("/").text
    assert send(laila, again, "lobby/0/").json()["lobby"]["started"]
    assert send(ala, table, "rematch/").status_code == 409


def test_a_rated_games_rematch_says_so_and_follows_the_clubs_setting(night):
    ala, bo = members(night, 2)
    table = finished([ala, bo], rated=True)
    assert "Rated rematch" in bo.pages.get(table.get_absolute_url()).text
    assert rematch(ala, table).rated
    night.club.rated_games = False
    night.club.save()
    assert "Rated rematch" not in bo.pages.get(table.get_absolute_url()).text
    again = rematch(bo, table)
    assert (again.rated, game_of(again).deal) == (False, 1)


def test_yesterdays_offer_puts_nobody_into_a_game(night):
    ala, bo = members(night, 2)
    stale = rematch(ala, table := finished([ala, bo], rated=True))
    let_time_pass(days=1)
    assert stale.key not in bo.pages.get("/").text
    assert [seat["name"] for seat in lobby_of(bo, rematch(bo, table))["seats"]] == ["", "Błażej"]
    assert not Table.objects.filter(key=stale.key).exists()


def test_a_guests_rematches_are_counted(night, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", (1, 5, 5))
    table = finished([members(night, 1)[0], guest := Phone()])
    send(guest, rematch(guest, table), "leave/")
    assert (send(guest, table, "rematch/").status_code, Table.objects.count()) == (429, 1)


def test_a_tournaments_game_has_none(night):
    table, phones = night.table(max_hand=1)
    end_table(table=table, by=None)
    assert send(phones[0], table, "rematch/").status_code == 400
    assert "/rematch/" not in phones[0].pages.get(table.get_absolute_url()).text


def test_an_open_table_is_offered_to_the_clubs_other_members_for_an_hour(night):
    ala, bo = members(night, 2)
    link = f"/g/{open_table(ala, 3).key}/lobby/"
    assert [link in phone.pages.get("/").text for phone in (ala, bo, Phone())] == [False, True, False]
    assert "2 free seats" in bo.pages.get("/").text
    let_time_pass(minutes=61)
    assert link not in bo.pages.get("/").text


@pytest.mark.parametrize("guest", [[], ["Visitor"]])
def test_with_real_cards_the_same_people_get_a_new_sheet_at_once(night, guest):
    ala, bo, laila = members(night)
    players = [*night.club.players.filter(name__in=["Ala", "Błażej"]).values_list("pk", flat=True)[::-1], *guest]
    body = {**SHORT, "real_cards": True, "players": players, "rated": not guest}
    table = Table.objects.get(key=ala.api.post("/api/clubs/cafe/tables/", body).json()["key"])
    send(ala, table, "end/")
    assert all(f"/g/{table.key}/rematch/" in each.pages.get(f"/g/{table.key}/pad/").text for each in (bo, night))
    assert send(laila, table, "rematch/").status_code == 403
    again = rematch(bo, table)
    assert rematch(ala, table).key == night.api.post(f"/api/tables/{table.key}/rematch/").json()["key"] == again.key
    assert "Go to the rematch" in ala.pages.get(f"/g/{table.key}/pad/").text
    assert (again.real_cards, again.rated, again.setup) == (True, not guest, table.setup)
    assert [seat.name for seat in again.seats.all()] == [seat.name for seat in table.seats.all()]


def test_the_game_over_screen_says_who_won(night):
    table = deal(phones := members(night, 2))
    finish_tables([table], lambda seat: 10 * seat.number)
    pages = [phone.pages.get(table.get_absolute_url()).text for phone in phones]
    assert [("<bdi>Błażej</bdi> won" in page, "You won" in page) for page in pages] == [(True, False), (False, True)]
