"""Which job the worker takes next, when a round has just ended."""

import random
from collections import Counter
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from tests.club import Phone, game_of
from tests.reviews import do_one_job, review_of
from tests.tournaments.tables.review.games import played, practised
from tests.tournaments.tables.test_sharing_the_worker import CROWD, MEMBER, VISITOR
from tournaments.common import limits
from tournaments.models import Analysis, Club, Valuation
from tournaments.tables.analysis import job_queue, judging
from tournaments.tables.analysis.job_queue import BotTurn, SuspectMove, ValuedGame
from tournaments.tables.friendlies import practice

pytestmark = pytest.mark.usefixtures("judge")


@pytest.fixture(autouse=True)
def repeatable(monkeypatch, settings):
    settings.BOT_PAUSE = 0
    monkeypatch.setattr(job_queue, "random", random.Random(1))


def person_waiting_for_the_bot(by):
    phone = Phone()
    table = practice.start_practice(device=phone.visitor.device, game="planowanie", options={}, level="hard", by=by)
    if game_of(table).turn == 0:
        phone.move(table)
    return table


def picks(count=100):
    return Counter(type(job_queue.next_job()) for _ in range(count))


def test_a_bots_move_goes_before_valuing_and_valuing_before_confirming_even_for_a_stranger(night):
    played(night)
    do_one_job()
    assert picks(20) == {SuspectMove: 20}
    practised(by=VISITOR)
    assert picks(20) == {ValuedGame: 20}
    person_waiting_for_the_bot(VISITOR)
    found = picks()
    assert (found[BotTurn] > 80, found[ValuedGame] > 0, found[SuspectMove]) == (True, True, 0)


def test_a_flood_of_strangers_moves_leaves_members_their_share(night):
    played(night)
    do_one_job()
    for _ in range(5):
        person_waiting_for_the_bot(CROWD)
    assert picks()[SuspectMove] > 60


def test_a_review_that_is_open_does_not_wait_behind_a_whole_round(night, django_assert_num_queries):
    (first, _), (last, _) = played(night), practised(by=MEMBER)
    do_one_job(), do_one_job()
    earlier = {"pending": [1], "lane": Analysis.Lane.AUTOMATIC, "moved_at": timezone.now() - timedelta(minutes=1)}
    Analysis.objects.bulk_create(Analysis(table=first, deal=deal, **earlier) for deal in range(2, 500))
    own = SuspectMove(last.analyses.get().pk)
    with django_assert_num_queries(4):
        assert job_queue.next_job() != own
    review_of(night.api, last)
    assert 10 < [job_queue.next_job() for _ in range(40)].count(own) < 30


def test_a_games_end_is_never_refused_and_takes_no_room_from_requests(night, monkeypatch):
    monkeypatch.setattr(limits, "ANALYSES", 1)
    tables = [practised(by=MEMBER)[0] for _ in range(3)]
    for _ in tables:
        do_one_job()
    assert Analysis.objects.filter(lane=Analysis.Lane.AUTOMATIC).count() == 3
    assert [night.api.post(f"/api/tables/{table.key}/analysis/").status_code for table in tables[:2]] == [202, 429]


def test_a_club_on_trial_has_a_strangers_share(night):
    Club.objects.update(status=Club.Status.TRIAL)
    played(night)
    do_one_job()
    assert Analysis.objects.get().stranger != ""


def test_a_game_that_cannot_be_valued_does_not_hold_up_the_others(night):
    (broken, _), (sound, _) = practised(), practised()
    with patch.object(judging, "value_deals", side_effect=RuntimeError), pytest.raises(RuntimeError):
        do_one_job()
    assert do_one_job() == ValuedGame(sound.pk)
    Valuation.objects.update(taken_at=timezone.now() - timedelta(minutes=1))
    assert do_one_job() == ValuedGame(broken.pk)
