"""A game's analysis: when it starts, whose moves it judges, and what its review says."""

import json
from unittest.mock import patch

import pytest

from tests.club import Phone, correct, finish_deal, game_of, play_moves
from tests.reviews import do_all_jobs, do_one_job, review_of
from tests.tournaments.tables.review.games import end, play_against_bots, played, practised
from tests.tournaments.tables.test_analysis import imported
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import Analysis, Table, Valuation
from tournaments.tables.analysis import judging
from tournaments.tables.play import duplicate
from tournaments.tables.play import services as play_services


def test_the_real_bot_names_a_blunder_with_its_grade_and_reason(night):
    path = f"/api/tables/{imported(night)}/analysis/"
    before, asked = night.api.get(path).json(), night.api.post(path)
    assert (before["finished"], before["running"]) == (False, False)
    assert (asked.status_code, asked.json()["finished"], asked.json()["running"]) == (202, False, True)
    do_all_jobs()
    review = night.api.get(path).json()
    (blunder,) = review["mistakes"]
    assert [blunder[name] for name in ("deal", "number", "seat", "move", "better")] == [1, 1, 1, "0", "3"]
    assert (review["finished"], blunder["grade"], blunder["loss"] > 10) == (True, "blunder", True)
    assert min(review["players"], key=lambda each: each["accuracy"])["seat"] == 1
    assert (
        blunder["reason"]
        in night.pages.get(path.replace("/api/tables", "/g").replace("analysis", "review") + "?seat=1").text
    )


@pytest.mark.usefixtures("judge")
class TestWithKnownVerdicts:
    def test_it_starts_at_the_end_values_all_deals_at_once_and_then_marks_one_by_one(self, night):
        table, phones = played(night, deals=2)
        with patch.object(judging, "value_deals", wraps=judging.value_deals) as valuing:
            do_one_job()
        review, deal = review_of(night.api, table), night.api.get(f"/api/tables/{table.key}/deals/2/analysis/").json()
        assert [len(call.args[1]) for call in valuing.call_args_list] == [2]
        assert (review["finished"], review["mistakes"], review["deals"]) == (False, [], [1, 2])
        assert all(0 < each["accuracy"] < 100 for each in review["players"])
        assert (deal["finished"], len(deal["decisions"])) == (False, deal["total"])
        counts = [len(review_of(night.api, table)["mistakes"]) for _ in iter(do_one_job, None)]
        assert (counts, review_of(night.api, table)["finished"]) == ([*range(1, 9)], True)
        page = phones[0].pages.get(f"/g/{table.key}/review/").text
        first = next(each for each in review_of(night.api, table)["mistakes"] if each["seat"] == 0)
        assert f'class="button primary" href="/g/{table.key}/replay/1/{first["number"] - 1}/"' in page
        assert f'class="button primary" href="/g/{table.key}/review/"' in phones[0].pages.get(f"/g/{table.key}/").text

    def test_a_score_is_the_average_cards_plus_luck_plus_play_and_follows_corrections(self, night):
        table, _ = played(night, deals=2)
        do_all_jobs()
        for deals in ([1, 2], [2]):
            review = review_of(night.api, table)
            assert (review["deals"], review["average"]) == (deals, 1.5 * len(deals))
            assert [each["luck"] / len(deals) for each in review["players"]] == [-1.5, -0.5, 0.5, 1.5]
            totals = [review["average"] + each["luck"] + each["play"] for each in review["players"]]
            assert totals == [each["score"] for each in review["players"]] == game_of(table).totals
            assert {each["deal"] for each in review["mistakes"]} == set(deals)
            correct(night, table, "void", deal=1)

    def test_partners_share_a_score(self, night):
        table, _ = played(night, game="trix", partners=True, names=["A / B", "C / D"])
        do_all_jobs()
        totals = game_of(table).totals
        scores = [each["score"] for each in review_of(night.api, table)["players"]]
        assert scores == [totals[0] + totals[2], totals[1] + totals[3]] * 2

    def test_nothing_starts_for_bots_alone_or_without_a_finished_deal(self, night):
        night.play_round(night.tournament(max_hand=1))
        assert not Valuation.objects.exists()
        table, phones = night.table(max_hand=4)
        play_moves(table, phones, 3)
        end(night.api, table)
        do_all_jobs()
        assert not (Analysis.objects.exists() or Valuation.objects.exists())
        assert night.api.post(f"/api/tables/{table.key}/analysis/").status_code == 404
        assert "no moves to analyse" in night.pages.get(f"/g/{table.key}/review/").text

    def test_real_cards_are_never_analysed(self, night):
        (table,) = night.start(night.tournament(max_hand=1, settings={"real_cards": True}))
        tally = {"bids": [1, 1, 1, 1], "tricks": [1, 0, 0, 0]}
        assert night.api.post(f"/api/tables/{table.key}/scorepad/", {"deal": 1, "tally": tally}).status_code < 300
        end(night.api, table)
        assert (do_all_jobs(), night.api.post(f"/api/tables/{table.key}/analysis/").status_code) == ([], 400)

    def test_bots_moves_are_confirmed_only_on_request_and_after_peoples(self, night):
        table, phone = practised(deals=2)
        assert len(do_all_jobs()) == 3
        review = review_of(phone.api, table)
        assert (review["finished"], {each["seat"] for each in review["mistakes"]}) == (True, {0})
        assert [each["bot"] for each in review["players"]] == [False, True, True, True]
        assert [each["approximate"] for each in review["players"]] == [False, True, True, True]
        assert "≈" in phone.pages.get(f"/g/{table.key}/review/").text
        assert "only if you ask" in phone.pages.get(f"/g/{table.key}/review/?seat=1").text
        assert not phone.api.post(f"/api/tables/{table.key}/deals/1/analysis/").json()["finished"]
        assert len(do_all_jobs()) == 3

        table, phone = practised(deals=2)
        phone.api.post(f"/api/tables/{table.key}/analysis/")
        with patch.object(judging, "confirm", wraps=judging.confirm) as confirming:
            do_all_jobs()
        assert [call.args[1].seat == 0 for call in confirming.call_args_list] == [True] * 2 + [False] * 6
        assert not any(each["approximate"] for each in review_of(phone.api, table)["players"])
        assert "≈" not in phone.pages.get(f"/g/{table.key}/review/").text

    def test_a_move_that_the_bot_made_for_a_person_is_not_theirs(self, night):
        table, phones = night.table(max_hand=4)
        absent = game_of(table).turn
        with play_services.playing(table) as (writer, _):
            writer.bot_move("0", timeout=True)
        for _ in range(2):
            finish_deal(table, phones)
        night.api.post(f"/api/tables/{table.key}/analysis/")
        do_all_jobs()
        review = review_of(night.api, table)
        deals = [night.api.get(f"/api/tables/{table.key}/deals/{deal}/analysis/").json() for deal in (1, 2)]
        in_seat = [each for deal in deals for each in deal["decisions"] if each["seat"] == absent]
        assert (in_seat[0]["mistake"], review["players"][absent]["decisions"]) == (True, len(in_seat) - 1)
        assert [each["deal"] for each in review["mistakes"] if each["seat"] == absent] == [2]

    def test_a_deal_that_was_dealt_again_is_judged_by_the_moves_that_stand(self, night):
        table, phones = night.table(max_hand=4)
        for _ in range(4):
            with play_services.playing(table) as (writer, _):
                writer.bot_move()
        assert correct(night, table, "redeal", deal=1).status_code == 201
        finish_deal(table, phones)
        end(night.api, table)
        do_all_jobs()
        assert sorted(each["seat"] for each in review_of(night.api, table)["mistakes"]) == [0, 1, 2, 3]

    def test_moves_copied_by_playing_on_are_nobodys(self, night):
        source, _ = played(night, deals=2)
        reply = night.api.post(f"/api/tables/{source.key}/deals/2/practice/", {"move": 2, "level": "easy"}).json()
        copy, phone = Table.objects.get(key=reply["table"]["key"]), Phone(token=reply["token"])
        play_against_bots(phone, copy)
        phone.api.post(f"/api/tables/{copy.key}/analysis/")
        do_all_jobs()
        review = review_of(phone.api, copy)
        assert (review["finished"], review["deals"]) == (True, [2])
        assert min((each["deal"], each["number"]) for each in review["mistakes"]) == (2, 3)

    def test_a_duplicate_deal_waits_for_every_table_and_its_given_contract_is_no_decision(self, night):
        names = [f"P{number}" for number in range(8)]
        table, other = night.start(
            night.tournament("trix", names=names, settings={"stages": [StagePlan(round_count=1, duplicate=True)]})
        )
        phones = [Phone(seat.player) for seat in table.seats.all()]
        while not game_of(table).sealed:
            play_moves(table, phones, 1)
        end(night.api, table)
        assert (do_all_jobs(), night.api.post(f"/api/tables/{table.key}/analysis/").status_code) == ([], 404)
        play_services.play_out(table=other)
        duplicate.finish_deal(round=table.round)
        do_all_jobs()
        (analysis,) = Analysis.objects.all()
        assert (analysis.table, min(each[0] for each in analysis.decisions)) == (table, 2)
        assert review_of(night.api, table)["finished"]

    def test_a_game_asked_for_midway_gets_its_later_deals_when_it_ends(self, night):
        table, phones = night.table(max_hand=4)
        finish_deal(table, phones)
        night.api.post(f"/api/tables/{table.key}/analysis/")
        do_all_jobs()
        assert review_of(night.api, table)["finished"]
        finish_deal(table, phones)
        assert not review_of(night.api, table)["finished"]
        end(night.api, table)
        assert len(do_all_jobs()) == 5
        assert len(review_of(night.api, table)["mistakes"]) == 8

    @pytest.mark.parametrize("pending", [[], [2, 3, 4]], ids=["whole", "half-done"])
    def test_an_analysis_from_before_grades_keeps_its_verdicts(self, night, pending):
        table = Table.objects.get(key=imported(night))
        old = json.loads('[1, 1, "0", [["3", 13, 0], ["0", 0, 0]], 13, true]')
        queued = {"asked": "deal", "lane": 1, "moved_at": game_of(table).moved_at} if pending else {}
        table.analyses.create(deal=1, decisions=[old], pending=pending, **queued)
        do_all_jobs()
        deal = night.api.get(f"/api/tables/{table.key}/deals/1/analysis/").json()
        assert (deal["finished"], deal["total"], deal["decisions"][0]["grade"]) == (True, 1 + len(pending), "")
        night.api.post(f"/api/tables/{table.key}/analysis/")
        do_all_jobs()
        review = review_of(night.api, table)
        assert (review["finished"], review["mistakes"][0]["loss"]) == (True, 13)
        assert review["mistakes"][0]["reason"] == "The better move scores 13 more on average."

    def test_a_job_done_twice_stores_once(self, night):
        table, _ = played(night)
        for _ in range(2):
            judging.value(table.pk)
        (analysis,), confirm = Analysis.objects.all(), judging.confirm

        def overtaken(*move):
            with patch.object(judging, "confirm", confirm):
                judging.confirm_next(analysis.pk)
            return confirm(*move)

        with patch.object(judging, "confirm", overtaken):
            judging.confirm_next(analysis.pk)
        assert (Analysis.objects.get().pending, len(review_of(night.api, table)["mistakes"])) == ([2, 3, 4], 1)
