import json
from random import Random

import pytest

from engine.errors import GameError
from engine.planowanie import PlanowanieTally
from engine.rules import PlanowanieRules, TrixRules
from engine.trix.scoring import Double, TrixTally
from games import audit, event_types, log
from games.amendments import effective
from games.models import Event, Game
from games.records.checking import check_record
from games.records.errors import BadRecord
from games.records.writing import write_record
from games.review import public_events
from games.services import start_game, transcribe, writing
from games.variants.trix import Trix
from tests.random_play import random_rules

pytestmark = pytest.mark.django_db
DIAMONDS, QUEENS = TrixTally("diamonds", ((5, 0, 8, 0),)), TrixTally("queens", ((1, 1, 1, 1),))


def paper(rules, *tallies):
    game = start_game(rules=rules, seats=4, real_cards=True)
    with writing(game.pk) as writer:
        for tally in tallies:
            writer.tally(tally)
    return writer.game


def amend(game, *arguments, **keywords):
    with writing(game.pk) as writer:
        writer.amend(*arguments, **keywords)
    assert audit.differences(game.pk) == []
    return writer.game


def test_a_corrected_contract_frees_the_old_one_and_cannot_take_a_later_deals():
    game = paper(TrixRules(), DIAMONDS, QUEENS)
    with pytest.raises(GameError, match="already been played"):
        amend(game, event_types.CORRECTED, 1, data=Trix(TrixRules()).write_tally(QUEENS))
    amend(game, event_types.CORRECTED, 2, data={"contract": "king", "taken": [0, 1, 0, 0]})
    game = amend(game, event_types.CORRECTED, 1, data=Trix(TrixRules()).write_tally(QUEENS))
    assert (game.totals, log.load(game).next_plan().contracts) == (
        [-25, -100, -25, -25],
        ("diamonds", "tricks", "trix"),
    )
    assert [event.data["contract"] for event in game.events.filter(type="tally")] == ["diamonds", "queens"]


def test_a_voided_deal_scores_nothing_keeps_its_contract_spent_and_counts_again_once_corrected():
    game = amend(paper(TrixRules(), DIAMONDS, QUEENS), event_types.VOIDED, 1)
    assert (game.totals, game.deals_counted) == ([-25] * 4, 1)
    assert "diamonds" not in log.load(game).next_plan().contracts
    assert amend(game, event_types.CORRECTED, 1, data=Trix(TrixRules()).write_tally(DIAMONDS)).totals == [
        -75,
        -25,
        -105,
        -25,
    ]


@pytest.mark.parametrize("seed", range(4))
def test_trixs_first_deal_is_redealt_for_the_same_owner_and_its_old_cards_stay_hidden(seed):
    game = start_game(rules=TrixRules(), seats=4, rng=Random(seed))
    with writing(game.pk, Random(seed + 9)) as writer:
        owner, hand = writer.state.turn, writer.state.open.position.view(0).hand
        writer.bot_move()
        writer.amend(event_types.GATHERED)
        writer.deal_next()
    view = log.load_recent(writer.game).open.position.view(0)
    assert (view.turn, len(view.contracts), view.contract) == (owner, 5, None)
    assert view.hand != hand
    assert [event.type for event in public_events(writer.game.pk)] == ["created", "gathered"]


def test_a_correction_leaves_the_finish_time_and_resuming_clears_it():
    game = paper(PlanowanieRules(max_hand=2), PlanowanieTally((0, 0, 0, 0), (2, 0, 0, 0)))
    with writing(game.pk) as writer:
        writer.end()
    finished_at = writer.game.finished_at
    game = amend(game, event_types.PENALTY, seat=1, data={"points": -7})
    assert (game.totals, game.finished_at) == ([0, 3, 10, 10], finished_at)
    assert amend(game, event_types.TOTALS, data={"totals": [1, 2, 3, 4], "deals": 2}).finished_at == finished_at
    game = amend(game, event_types.RESUMED)
    assert (game.totals, game.finished_at) == ([0, 3, 10, 10], None)


def test_scores_can_follow_people_to_their_real_seats():
    doubled = TrixTally("queens", ((4, 0, 0, 0),), (Double("QS", 0, 0, 2),))
    game = paper(TrixRules(doubling=True), doubled, TrixTally("trix", out=(1, 0, 3, 2)))
    before = amend(game, event_types.PENALTY, seat=0, data={"points": -5}).totals
    game = amend(game, event_types.RESEATED, data={"order": [2, 1, 0, 3]})
    assert (game.totals, log.load(game).setup.first) == ([before[seat] for seat in (2, 1, 0, 3)], 2)


@pytest.mark.parametrize(
    ("rules", "totals", "deals", "cause"),
    [
        (TrixRules(), [100, -50, -50, 5], 20, "add up to 0, not 5"),
        (TrixRules(), [101, -51, -50, 0], 20, "multiple of 5"),
        (TrixRules(), [900, -300, -300, -300], 20, "give -1800 to 800"),
        (TrixRules(), [0, 0, 0, 0], 7, "whole Kingdoms"),
        (TrixRules(diamond_penalty=15), [0, 0, 0, 0], 10, "add up to -130"),
        (PlanowanieRules(), [156, 0, 0, 0], 10, "give -55 to 155"),
        (PlanowanieRules(), [1, 2, 3], 10, "each of 4 seats"),
    ],
)
def test_totals_alone_are_checked_where_the_rules_allow(rules, totals, deals, cause):
    with pytest.raises(GameError, match=cause):
        amend(paper(rules), event_types.TOTALS, data={"totals": totals, "deals": deals})
    assert Event.objects.count() == 1


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_amendments_verifies_and_survives_as_a_record(seed):
    rng = Random(seed)
    rules, seats = random_rules(rng, rng.choice(["trix", "planowanie"]))
    game = start_game(rules=rules, seats=seats, rng=rng)
    for _ in range(14):
        with writing(game.pk, rng) as writer:
            for _ in range(rng.randrange(40)):
                if not writer.state.over:
                    writer.bot_move()
            deal_record, done = writer.state.open, writer.state.finished_count
            match rng.randrange(4):
                case 0 if deal_record and deal_record.moves:
                    made = len(deal_record.moves)
                    writer.amend(
                        event_types.TAKEN_BACK,
                        data={"from": max(each.seq for each in effective(writer.entries()) if each.move)},
                    )
                    assert len(writer.state.open.moves) == made - 1
                case 1 if deal_record:
                    writer.amend(event_types.GATHERED)
                    writer.deal_next()
                case 2 if done:
                    writer.amend(event_types.VOIDED, rng.randint(1, done))
                case _:
                    writer.amend(event_types.PENALTY, seat=rng.randrange(seats), data={"points": -5})
        assert audit.differences(game.pk) == []
    names = [f"P{seat}" for seat in range(seats)]
    record = write_record(names, log.load(game))
    copy = transcribe(check_record(json.loads(record)).state)
    copy.save()
    assert copy.game.totals == Game.objects.get(pk=game.pk).totals
    assert write_record(names, log.load(copy.game)) == record


def test_an_online_deal_that_was_corrected_is_recorded_as_its_tally():
    game = start_game(rules=PlanowanieRules(max_hand=1), seats=2)
    with writing(game.pk) as writer:
        while not writer.state.over:
            writer.bot_move()
    tally = {"bids": [1, 1], "tricks": list(reversed(writer.state.deals[0].tally.tricks))}
    game = amend(game, event_types.CORRECTED, 1, data=tally)
    assert json.loads(write_record("ab", log.load(game)))["deals"] == [tally]


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"forfeited": [4]}, '"forfeited": This table has seats 0 to 3'),
        ({"penalties": [{"seat": 0}]}, '"points" is missing'),
        ({"totals_only": {"totals": [5, 0, 0, 0]}}, "add up to 0"),
        ({"deals": [{"contract": "king", "taken": [1, 0, 0, 0], "void": "yes"}]}, "true or false"),
    ],
)
def test_a_records_rulings_are_checked(extra, cause):
    with pytest.raises(BadRecord, match=cause):
        check_record(
            {"format": "trickbook/1", "game": "trix", "players": list("abcd"), "first": 0, "deals": [], **extra}
        )
