"""Each shared picture, for 16 and for 1,024 invented players: the whole request, in this process. Milliseconds."""

from random import Random

from django.db import transaction

from tests.benchmarks.timing import start_django, timed


def pictures_for(night, players):
    """Set up events for this many players, and return the path of each picture, by name."""
    from tests.club import finish_tables
    from tests.tournaments.competition.cups import PAIRS, groups, knockout
    from tournaments.competition.draw.stages import StagePlan
    from tournaments.competition.fixtures.publishing import publish_fixtures
    from tournaments.competition.results.publishing import publish
    from tournaments.maintenance.simulation import invented_names
    from tournaments.models import Season

    names = invented_names(players, rng := Random(1))
    pairs = [f"{one} / {other}" for one, other in zip(names[::2], names[1::2], strict=True)]
    evening = night.tournament(names=names, max_hand=1, settings={"stages": [StagePlan("swiss", 3)]})
    for _ in range(3):
        finish_tables(night.start(evening), lambda seat: rng.randrange(60))
    publish(tournament=evening, by=night.account)
    season = Season.objects.create(club=night.club, name="Season")
    season.tournaments.add(evening)
    cup = night.tournament(names=pairs, settings={"stages": [groups(players // 8), knockout()]}, **PAIRS)
    publish_fixtures(tournament=cup, by=night.account)
    bracket = night.tournament(names=pairs, settings={"stages": [StagePlan("knockout")]}, **PAIRS)
    finish_tables(night.start(bracket), lambda seat: rng.randrange(60))
    (table,) = night.play_round(night.tournament(names=pairs[:2], **PAIRS))
    return {
        "Standings": f"tournaments/{evening.key}/standings.png",
        "Standings, as a link's preview": f"tournaments/{evening.key}/standings.png?preview=true",
        "Standings, as text": f"tournaments/{evening.key}/standings.txt",
        "Standings of groups": f"tournaments/{cup.key}/standings.png",
        "The draw": f"tournaments/{evening.key}/rounds/3/seating.png",
        "Fixtures": f"tournaments/{cup.key}/fixtures.png",
        "Bracket": f"tournaments/{bracket.key}/bracket.png",
        "Season": f"clubs/{night.club.slug}/seasons/{season.pk}/standings.png",
        "Result": f"tables/{table.key}/result.png",
        "Position": f"tables/{table.key}/deals/1/6/position.png",
    }


def run(sizes=(16, 1_024)):
    start_django()
    from django.conf import settings
    from django.core.cache import cache, caches

    from tests.club import ClubNight

    def fetch(path, cached):
        if not cached:
            cache.clear()
            caches["pictures"].clear()
        assert night.api.get(f"/api/{path}", headers={"Accept-Language": "ar"}).status_code == 200

    settings.ALLOWED_HOSTS = ["testserver"]
    for players in sizes:
        with transaction.atomic():
            print(f"  {f'{players:,} players':<32}{'Drawn':>8}{'Cached':>8}")
            for name, path in pictures_for(night := ClubNight(), players).items():
                drawn, again = (timed(lambda: fetch(path, each), 5)[0] for each in (False, True))  # noqa: B023
                print(f"  {name:<32}{drawn:>8,.0f}{again:>8,.0f}", flush=True)
            transaction.set_rollback(True)
