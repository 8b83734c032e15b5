import pytest
from openskill.models import PlackettLuce

from tests.club import NAMES, Phone, game_of, recompute_ratings
from tournaments.competition.setup import services as setup_services
from tournaments.models import RatedGame, Rating, StalePool
from tournaments.ratings import job
from tournaments.tables.friendlies.practice import start_practice
from tournaments.tables.play import bots
from tournaments.tables.play import services as play_services


def stored(night, pool):
    job.update_ratings(night.club.pk, pool)
    return {each.player_id: (each.mu, each.sigma) for each in Rating.objects.filter(pool=pool)}


def by_openskill(tables, partners=False):
    """Straight from the library, with nothing of the product's."""
    model, ratings = PlackettLuce(), {}
    for table in tables:
        players, totals = [seat.player_id for seat in table.seats.all()], game_of(table).totals
        sides = [(0, 2), (1, 3)] if partners else [(seat,) for seat in range(len(players))]
        scores = [sum(totals[seat] for seat in side) for side in sides]
        teams = [[ratings.get(players[seat]) or model.rating() for seat in side] for side in sides]
        rated = model.rate(teams, ranks=[sum(other > score for other in scores) for score in scores])
        for side, team in zip(sides, rated, strict=True):
            ratings.update((players[seat], rating) for seat, rating in zip(side, team, strict=True))
    return {player: (rating.mu, rating.sigma) for player, rating in ratings.items()}


def test_rating_round_by_round_equals_openskill_over_the_whole_history(night):
    tournament, tables = night.tournament(names=NAMES[:9], round_count=6, max_hand=1), []
    for _ in range(6):
        tables += night.play_round(tournament)
        assert stored(night, "planowanie") == by_openskill(tables)
    assert any(len(set(game_of(table).totals)) < table.seats.count() for table in tables), "no tie was covered"
    assert not StalePool.objects.exists()


def test_games_count_in_the_order_finished_not_started(night):
    (first,), (second,) = (night.start(night.tournament(max_hand=3)) for _ in range(2))
    for table in (second, first):
        play_services.play_out(table=table, rng=night.rng)
    assert stored(night, "planowanie") == by_openskill([second, first]) != by_openskill([first, second])


def test_partners_are_rated_as_individuals_on_a_team_in_a_pool_of_their_own(night):
    pairs = night.play_round(night.tournament("trix", ["Ala / Omar", "Ruth / Sam"], partners=True, kingdoms=1))
    solo = night.play_round(night.tournament("trix", kingdoms=1))
    assert stored(night, "trix_partners") == by_openskill(pairs, partners=True)
    assert stored(night, "trix") == by_openskill(solo)


def test_discarding_and_restoring_resume_from_the_earliest_changed_game(night):
    before, trial, after = (night.tournament(names=names, max_hand=2) for names in (NAMES[:4], NAMES[2:6], NAMES[:4]))
    tables = [night.play_round(each)[0] for each in (before, trial, after)]
    everything = stored(night, "planowanie")
    RatedGame.objects.filter(table=tables[0]).update(skills="never read again")
    setup_services.set_discarded(tournament=trial, by=None, discarded=True)
    assert stored(night, "planowanie") == by_openskill([tables[0], tables[2]])
    assert game_of(tables[1]).events.exists()
    setup_services.set_discarded(tournament=trial, by=None, discarded=False)
    assert stored(night, "planowanie") == everything


def test_an_older_run_does_not_overwrite_a_newer_one(night, monkeypatch):
    tournament, rate = night.tournament(max_hand=2), job.Ladder.rate
    tables = night.play_round(tournament)

    def overtaken(*arguments):
        monkeypatch.undo()
        tables.extend(night.play_round(tournament))
        job.update_ratings(night.club.pk, "planowanie")
        return rate(*arguments)

    monkeypatch.setattr(job.Ladder, "rate", overtaken)
    assert stored(night, "planowanie") == by_openskill(tables)
    assert len(tables) == 2


def test_practice_and_a_game_with_a_bot_of_its_own_are_unrated_but_a_stand_in_is_rated(night):
    play_services.play_out(
        table=start_practice(device=Phone().visitor.device, game="planowanie", options={"max_hand": 1})
    )
    with_bot, _ = night.table(max_hand=1)
    night.tampered = True
    with_bot.seats.filter(number=0).update(player=None, bot=True)
    play_services.play_out(table=with_bot)
    assert stored(night, "planowanie") == {}
    (stood_in,) = night.start(night.tournament(max_hand=1))
    bots.set_bot(table=stood_in, number=0, visitor=night.visitor, bot=True)
    play_services.play_out(table=stood_in)
    assert stored(night, "planowanie") == by_openskill([stood_in])


def test_the_leaderboard_is_by_ordinal(night):
    tournament = night.tournament(names=NAMES[:7], max_hand=2)
    for _ in range(3):
        night.play_round(tournament)
    ordinals = sorted((mu - 3 * sigma for mu, sigma in stored(night, "planowanie").values()), reverse=True)
    rows = night.api.get("/api/clubs/cafe/ratings/?pool=planowanie").json()["results"]
    assert [row["ordinal"] for row in rows] == pytest.approx(ordinals)


def test_damaged_ratings_are_found_and_recomputed(night):
    tables = night.play_round(night.tournament(max_hand=2))
    stored(night, "planowanie")
    assert not job.ratings_differ(night.club.pk, "planowanie")
    Rating.objects.update(mu=1)
    assert job.ratings_differ(night.club.pk, "planowanie")
    recompute_ratings(night.club.pk, "planowanie")
    assert stored(night, "planowanie") == by_openskill(tables)
