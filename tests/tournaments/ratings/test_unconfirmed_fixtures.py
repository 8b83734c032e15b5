"""One player alone can start a fixture and write its result, so ratings wait until it is confirmed."""

from tests.kitchen import verdict
from tests.tournaments.competition.cups import Cup, groups
from tournaments.models import Rating
from tournaments.ratings import job


def test_a_fixture_is_rated_only_once_it_is_confirmed(night):
    def rated():
        job.update_ratings(night.club.pk, cup.tournament.pool)
        assert not job.ratings_differ(night.club.pk, cup.tournament.pool)
        return Rating.objects.count()

    cup = Cup(night, 4, groups(1))
    table = cup.play(cup.match(1, 2), api=cup.phone(1).api)
    assert rated() == 0
    assert verdict(cup.phone(2).api, table, agree=False).status_code == 200
    assert rated() == 0
    assert verdict(night.api, table).status_code == 200
    assert rated() == 4
