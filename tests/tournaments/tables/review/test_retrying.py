"""Retry my mistakes, and accuracy on a player's page: whose they are, and what becomes of them."""

import csv
import io
import re
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.club import Phone, correct, finish_deal, game_of, play_moves
from tests.friendlies import members
from tests.reviews import do_all_jobs, review_of
from tests.tournaments.tables.review.games import end, played, practised, waiting
from tournaments.clubs.members import services as members_services
from tournaments.maintenance import erasure, merging
from tournaments.models import Mistake, Player, Retry
from tournaments.tables.play.services import playing

pytestmark = pytest.mark.usefixtures("judge")


def attempt(phone, mistake, move):
    return phone.api.post(f"/api/me/mistakes/{mistake['id']}/", {"move": move})


def accuracy(api, player, pool="planowanie"):
    return api.get(f"/api/players/{player.pk}/accuracy/?pool={pool}").json()


def test_a_mistake_comes_back_last_until_it_is_answered_well(night):
    _, phone = practised(deals=2)
    first, second = waiting(phone)
    legal = phone.api.get(f"/api/me/mistakes/{first['id']}/").json()["view"]["legal"]
    wrong = attempt(phone, first, legal[0]).json()
    assert (wrong["right"], wrong["made"], wrong["better"], wrong["tries"]) == (False, legal[0], legal[-1], 1)
    assert wrong["options"][-1] == {"move": legal[0], "loss": 5, "right": False}
    assert waiting(phone) == [second, {**first, "tries": 1}]
    assert (attempt(phone, first, "AS").status_code, Retry.objects.get().tries) == (400, 1)
    assert attempt(phone, first, legal[-1]).json()["right"]
    assert waiting(phone) == [second]


def test_a_move_nearly_as_good_as_the_best_is_right(night):
    table, phones = played(night)
    do_all_jobs()
    phone = phones[review_of(night.api, table)["mistakes"][0]["seat"]]
    result = attempt(phone, waiting(phone)[0], "1").json()
    assert (result["right"], result["better"]) == (True, "4")


@pytest.mark.parametrize("game", ["planowanie", "trix"])
def test_the_page_shows_one_hand_and_no_answer_until_a_move_is_tried(night, game):
    table, phones = played(night, game=game)
    for phone in phones:
        (mistake,) = waiting(phone)
        path, view = f"/retry/{mistake['id']}/", phone.api.get(f"/api/me/mistakes/{mistake['id']}/").json()["view"]
        page = phone.pages.get("/retry/", follow=True).text
        assert re.findall(r'id="hand-(\w\w)"', page) == view["hand"]
        on_the_table = len(view["trick"]["cards"]) if view["trick"] else game == "planowanie"
        assert page.count('class="card ') == len(view["hand"]) + on_the_table or view["tricks"]
        assert ("Better:" in page, phone.pages.get(f"{path}result/")["Location"]) == (False, path)
        result = phone.pages.post(f"{path}answer/", {"move": view["legal"][-1]}, follow=True).text
        assert ("That’s right" in result, "Better:" in result, f"/g/{table.key}/replay/1/" in result) == (True,) * 3
        assert "You have put 1 mistake right" in phone.pages.get("/retry/").text


def test_only_their_maker_reaches_them_and_only_once_the_game_is_over(night):
    table, phones = night.table(max_hand=4)
    finish_deal(table, phones)
    night.api.post(f"/api/tables/{table.key}/analysis/")
    assert waiting(phones[0]) == []
    end(night.api, table)
    (mistake,) = waiting(phones[0])
    for other in (phones[1], night):
        assert other.api.get(f"/api/me/mistakes/{mistake['id']}/").status_code == 404
        assert attempt(other, mistake, "0").status_code == 404
    assert correct(night, table, "void", deal=1).status_code == 201
    assert waiting(phones[0]) == []


def test_a_substitute_and_the_player_who_left_each_keep_their_own_moves(night):
    table, phones = night.table(max_hand=4)
    finish_deal(table, phones)
    night.api.post(f"/api/tables/{table.key}/analysis/")
    do_all_jobs()
    seat = table.seats.get(number=game_of(table).turn)
    leaver, phone = seat.player, phones[seat.number]
    play_moves(table, phones, 1)
    path = f"/api/tournaments/{table.tournament.key}/entrants/{seat.entrant_id}/substitute/"
    assert night.api.post(path, {"name": "Yusuf"}).status_code < 300
    substitute = Player.objects.get(name="Yusuf")
    phones[seat.number] = Phone(substitute)
    with playing(table) as (writer, _):
        while writer.state.finished_count < 2:
            writer.bot_move()
    finish_deal(table, phones)
    end(night.api, table)
    assert sorted(each["deal"] for each in waiting(phone)) == [1, 2]
    assert [each["deal"] for each in waiting(phones[seat.number])] == [3]
    assert f"{leaver.name} / Yusuf" in night.pages.get(f"/g/{table.key}/review/").text

    kept = members_services.find_or_add(club=night.club, names=["Kept"])["Kept"]
    before = accuracy(night.api, leaver)
    merging.merge(player=leaver, into=kept)
    assert (len(waiting(phone)), accuracy(night.api, kept), before["game_count"]) == (2, before, 1)


def test_practice_follows_a_member_to_another_device_and_erasure_forgets_their_tries(night):
    (phone,) = members(night, 1)
    table, _ = practised(phone)
    player = Player.objects.get()
    (mistake,) = waiting(tablet := Phone(player))
    assert f'href="/retry/{mistake["id"]}/"' in tablet.pages.get(f"/g/{table.key}/review/").text
    attempt(tablet, mistake, "0")
    _, stranger = practised()
    attempt(stranger, waiting(stranger)[0], "0")
    erasure.erase(player=player, by=None)
    assert (Retry.objects.count(), Retry.objects.filter(mistake=mistake["id"]).exists()) == (1, False)
    assert "Nothing to retry" in phone.pages.get("/retry/").text


def test_accuracy_is_by_game_and_by_hand_size_and_practice_is_seen_only_by_its_player(night):
    table, (phone, *_) = played(night, deals=3)
    player = table.seats.get(number=0).player
    practised(phone), practised(phone, "trix")
    do_all_jobs()
    public, own, review = accuracy(night.api, player), accuracy(phone.api, player), review_of(night.api, table)
    assert public["accuracy"] == pytest.approx(review["players"][0]["accuracy"], abs=0.05)
    assert (public["game_count"], own["game_count"], own["games"][0]) == (1, 2, public["games"][0])
    assert [each["size"] for each in public["kinds"]] == [2, 3, 4]
    assert accuracy(night.api, player, "trix")["accuracy"] is None
    assert accuracy(phone.api, player, "trix")["kinds"][0]["contract"]
    mine, theirs = (each.pages.get(player.get_absolute_url()).text for each in (phone, night))
    assert [text in mine for text in ("in 2 online games", "Retry my mistakes", "?pool=trix")] == [True] * 3
    assert [text in theirs for text in ("in 1 online game", "Retry my mistakes", "?pool=trix")] == [True, False, False]

    archive = ZipFile(io.BytesIO(night.api.get("/api/clubs/cafe/archive.zip").getvalue()))
    rows = list(csv.DictReader(io.StringIO(archive.read("accuracy.csv").decode("utf-8-sig"))))
    assert ({row["game"] for row in rows}, len(rows)) == ({table.key}, 12)


def test_no_query_count_grows_with_the_games_or_their_deals(night):
    (phone,), counts = members(night, 1), []
    player = Player.objects.get()
    for deals in (1, 4):
        table, _ = practised(phone, deals=deals)
        assert len(waiting(phone)) == Mistake.objects.count()
        with CaptureQueriesContext(connection) as queries:
            for path in (player.get_absolute_url(), f"/g/{table.key}/review/", "/retry/"):
                assert phone.pages.get(path, follow=True).status_code == 200
            waiting(phone), accuracy(phone.api, player)
        counts.append(len(queries))
    assert counts[1] <= counts[0]
