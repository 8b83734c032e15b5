"""What the review, the replay and a retry say, also after a timeout, a correction, a merge or an erasure."""

import re

import pytest
from django.utils import timezone

from tests import daily
from tests.club import Phone, correct, finish_deal, game_of, play_moves
from tests.friendlies import members
from tests.reviews import do_all_jobs, review_of
from tests.tournaments.tables.review.games import end, played, practised, waiting
from tests.tournaments.tables.review.test_retrying import accuracy, attempt
from tests.tournaments.tables.test_replay import link, part, practise, shown, turns_on, words
from tournaments.clubs.members import services as members_services
from tournaments.maintenance import erasure, merging
from tournaments.models import Mistake, MoveClock, Player, Table
from tournaments.tables.clocks.timeouts import time_out
from tournaments.tables.play import services as play_services

pytestmark = pytest.mark.usefixtures("judge")


def review_page(browser, table, seat=""):
    reply = browser.pages.get(f"/g/{table.key}/review/?seat={seat}")
    assert reply.status_code == 200
    return reply.text


def test_the_review_and_a_retry_say_when_it_is_the_readers_turn(night):
    table, phones = night.table(max_hand=4)
    phone = phones[game_of(table).turn]
    finished, _ = practised(phone)
    (mistake,) = waiting(phone)
    attempt(phone, mistake, "0")
    for path in (f"/g/{finished.key}/review/", f"/retry/{mistake['id']}/", f"/retry/{mistake['id']}/result/"):
        assert turns_on(phone, path) == {table.key: True}, path
    play_moves(table, phones, 1)
    assert turns_on(phone, path) == {table.key: False}


def test_mistakes_are_counted_by_grade_with_the_costliest_first_and_the_slips_folded(night):
    table, phone = practised(deals=3)
    slip, plain, blunder = ids = sorted(each["id"] for each in waiting(phone))
    for pk, grade, loss in zip(ids, ("slip", "mistake", "blunder"), (1.24, 3, 156.2), strict=True):
        Mistake.objects.filter(pk=pk).update(grade=grade, loss=loss)
    page = review_page(phone, table)
    assert "1 blunder · 1 mistake · 1 slip" in page and "<svg viewBox" in page
    listed = [re.findall(r'id="mistake-(\d+)"', each) for each in page.split('<details id="slips">')]
    assert listed == [[str(blunder), str(plain)], [str(slip)]]
    assert ("156" in words(page), "156.2" in words(page), "1.2" in words(page)) == (True, False, True)


def test_todays_deal_has_no_kingdom_no_graph_and_no_accuracy_for_its_bots(night):
    (phone,) = members(night, 1)
    table = daily.begin(phone, "trix")
    pages = [phone.pages.get(table.get_absolute_url()).text]
    daily.finish(phone, table)
    pages += [phone.pages.get(f"/retry/{waiting(phone)[0]['id']}/").text, shown(phone.pages, table, 1, 2)]
    assert [('class="kingdom"' in page, "Kingdom 1 of" in page, 'class="contracts"' in page) for page in pages] == [
        (True, False, False)
    ] * 3
    assert [each["accuracy"] is None for each in review_of(phone.api, table)["players"]] == [False, True, True, True]
    page = review_page(phone, table, 1)
    assert "marking its own moves" in page and "hidden cards" in page and "<figure" not in page


def test_a_medium_bot_has_no_accuracy(night):
    table, phone = practised()
    do_all_jobs()
    Table.objects.filter(pk=table.pk).update(setup={**table.setup, "level": "medium"})
    players = review_of(phone.api, table)["players"]
    assert [(each["accuracy"], each["approximate"]) for each in players[1:]] == [(None, False)] * 3


def test_a_trick_goes_to_you_in_the_second_person(db):
    table = practise(phone := Phone())
    recap = phone.sees(table).recap.view.tricks[-1]
    table.seats.exclude(number=recap.winner).update(guest="", bot=True)
    table.seats.filter(number=recap.winner).update(guest=phone.visitor.device, bot=False)
    assert "Last trick to you<" in phone.pages.get(table.get_absolute_url()).text


def test_totals_from_paper_take_a_game_out_until_it_is_taken_up_again(night):
    table, phones = played(night, deals=2)
    player, before = table.seats.get(number=0).player, waiting(phones[0])
    assert correct(night, table, "totals", totals=[40, 30, 20, 10]).status_code == 201
    review = review_of(night.api, table)
    assert (review["deals"], review["mistakes"], waiting(phones[0])) == ([], [], [])
    assert accuracy(night.api, player)["accuracy"] is None
    page = review_page(phones[0], table)
    assert "Totals from paper have replaced" in page and 'id="players"' not in page
    assert link(shown(phones[0].pages, table), "next-mistake")
    assert correct(night, table, "resume").status_code == 201
    end(night.api, table)
    assert (waiting(phones[0]), len(before)) == (before, 2)


def test_a_move_made_when_the_clock_ran_out_is_the_bots_everywhere(night, monkeypatch):
    table, phones = night.table(max_hand=4, settings={"move_seconds": 30})
    late = table.seats.get(number=game_of(table).turn)
    phone, bot_move = phones[late.number], play_services.Writer.bot_move
    MoveClock.objects.update(deadline=timezone.now())
    with monkeypatch.context() as patch:
        patch.setattr(play_services.Writer, "bot_move", lambda writer, **how: bot_move(writer, "0", **how))
        time_out(table=table)
    for _ in range(2):
        finish_deal(table, phones)
    end(night.api, table)
    night.api.post(f"/api/tables/{table.key}/analysis/")
    assert [each["deal"] for each in waiting(phone)] == [2]
    assert "the bot played a part" in review_page(phone, table)
    assert "in 1 online game" in phone.pages.get(late.player.get_absolute_url()).text
    assert f"The bot, for {late.name}" in re.sub(r"<[^>]*>", "", part(shown(phone.pages, table), "verdict"))
    assert link(shown(phone.pages, table, 1, 1), "previous-mistake") is None
    assert link(shown(phone.pages, table, 1, 1), "next-mistake").startswith("2/")
    assert link(shown(phone.pages, table, 1, 1, "?mistakes=all"), "previous-mistake") == "1/0/?mistakes=all"


def test_a_merge_keeps_the_review_the_tries_and_the_accuracy(night):
    table, (phone, *_) = played(night, deals=2)
    player, (solved, left) = table.seats.get(number=0).player, waiting(phone)
    attempt(phone, solved, phone.api.get(f"/api/me/mistakes/{solved['id']}/").json()["view"]["legal"][-1])
    kept = members_services.find_or_add(club=night.club, names=["Yusuf"])["Yusuf"]
    before = review_of(night.api, table)
    merging.merge(player=player, into=kept)
    assert review_of(night.api, table) == before
    for device in (phone, Phone(kept)):
        assert waiting(device) == [left]
        assert "Yusuf" in device.pages.get("/retry/", follow=True).text
        assert "Your accuracy" in review_page(device, table)
    assert "in 1 online game" in night.pages.get(kept.get_absolute_url()).text


def test_an_erasure_leaves_the_review_without_the_name_and_the_others_their_retries(night):
    table, phones = played(night, names=["Zenobia", "Bea", "Cyril", "Dora"])
    seat = table.seats.get(player__name="Zenobia")
    phone, other = phones[seat.number], phones[seat.number - 1]
    attempt(phone, (mistake := waiting(phone)[0]), "0")
    before = review_of(night.api, table)
    erasure.erase(player=seat.player, by=None)
    assert review_of(night.api, table) == before
    retry = other.pages.get("/retry/", follow=True).text
    pages = [review_page(other, table, seat.number), shown(other.pages, table), retry]
    assert ['id="hand"' in retry, *("Zenobia" in page for page in pages)] == [True, False, False, False]
    assert phone.api.get("/api/me/mistakes/").status_code == 401
    assert phone.pages.get(f"/retry/{mistake['id']}/").status_code == 404
    assert night.pages.get(Player.objects.get(pk=seat.player_id).get_absolute_url()).status_code == 404
