"""The bots that people practise against: their names, their levels and their hints."""

import re

import pytest
from django.utils import translation

from engine.rules import GAMES
from tests.club import Phone, game_of
from tests.friendlies import deal, hand_to_bot, members, run_bots, send
from tournaments.common.bot_names import bot_name, for_a_plate
from tournaments.models import Table
from tournaments.tables.analysis import job_queue
from tournaments.tables.friendlies import practice
from tournaments.tables.play import hints


def practise(game="planowanie", level="easy", **options):
    phone = Phone()
    return phone, practice.start_practice(device=phone.visitor.device, game=game, options=options, level=level)


def hint(phone, table):
    return send(phone, table, "hint/", method="get")


@pytest.mark.parametrize(("language", "word"), [("en", "Bot "), ("pl", "Bot "), ("ar", "روبوت ")])
def test_no_two_bots_at_a_table_have_one_name_even_when_it_is_cut_off(language, word):
    with translation.override(language):
        names = [bot_name(seat) for seat in range(max(max(rules.seats) for rules in GAMES.values()))]
        assert len({for_a_plate(name)[:3] for name in names}) == len(names)
        assert [word + for_a_plate(name) for name in names] == names


def test_a_bot_has_one_name_wherever_its_seat_is_named(night):
    phone, table = practise(max_hand=1)
    while run_bots(table) or not game_of(table).deals_finished:
        phone.move(table)
    names = [seat["name"] for seat in send(phone, table, "", method="get").json()["seats"]][1:]
    assert names == ["Bot Pixel", "Bot Volt", "Bot Radar"]
    for path in ("", "sheet/", "replay/", "record.json"):
        text = phone.pages.get(table.get_absolute_url() + path).getvalue().decode()
        assert all(name in text or for_a_plate(name) in text for name in names), path


def test_each_level_has_its_effort_and_a_stand_in_is_the_quick_bot(night, monkeypatch):
    efforts = []
    monkeypatch.setattr(job_queue, "EFFORTS", {"medium": 0, "hard": 9})
    monkeypatch.setattr(practice, "strong_move", lambda view, seed, effort: efforts.append(effort) or view.legal[0])
    for level, expected in (("easy", []), ("medium", [0]), ("hard", [9])):
        phone, table = practise(level=level)
        run_bots(table)
        phone.move(table)
        practice.think(table=Table.objects.get(pk=table.pk), seq=(seq := game_of(table).seq))
        assert (efforts, game_of(table).seq) == (expected, seq + 1)
        efforts.clear()
    run_bots(table)
    hand_to_bot(phone, table, 0)
    practice.think(table=Table.objects.get(pk=table.pk), seq=(seq := game_of(table).seq))
    assert (efforts, game_of(table).seq > seq) == ([], True)


@pytest.mark.parametrize(
    ("game", "options"), [("planowanie", {"max_hand": 1}), ("trix", {"complex": True, "doubling": True, "kingdoms": 1})]
)
def test_a_deal_can_be_played_by_following_the_hints(night, game, options):
    phone, table = practise(game, **options)
    while run_bots(table) or not game_of(table).deals_finished:
        advised, page = hint(phone, table).json(), phone.pages.post(f"/g/{table.key}/hint/").text
        assert ("The bot would" in page, 'class="hinted"' in page) == (True, True)
        assert advised["move"].startswith("double") or re.search(f'value="{advised["move"]}" +class="hinted"', page)
        assert send(phone, table, "moves/", advised).status_code == 201
    copy = Table.objects.get(key=send(phone, table, "deals/1/practice/", {"move": 1}).json()["table"]["key"])
    assert hint(phone, copy).json()["move"] in phone.sees(copy).view.legal


def test_a_hint_is_from_the_askers_own_view_on_their_turn(night, monkeypatch):
    asked = []
    monkeypatch.setattr(hints, "strong_move", lambda view, seed, effort: asked.append((view, effort)) or view.legal[0])
    phone, table = practise()
    run_bots(table)
    assert hint(practise()[0], table).status_code == 403
    assert hint(phone, table).status_code == 200
    assert asked == [(phone.sees(table).view, 0)]
    phone.move(table)
    assert hint(phone, table).json()["code"] == "out_of_turn"


def test_friendlies_and_tournaments_have_no_hints(night):
    friends = members(night, 1)
    run_bots(friendly := deal([*friends, None]))
    for table, phones in ((friendly, friends), night.table()):
        phone = phones[game_of(table).turn]
        assert hint(phone, table).json()["code"] == "no_hints"
        assert "hinted" not in phone.pages.post(f"/g/{table.key}/hint/", follow=True).text
        assert "ask-for-hint" not in phone.pages.get(table.get_absolute_url()).text
