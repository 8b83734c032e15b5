"""Ratings of 100,000 games among 200 players, read from SQLite and stored, beside a bare openskill loop."""

from collections import defaultdict
from datetime import date, timedelta
from random import randrange, sample
from statistics import median

from openskill.models import PlackettLuce

from tests.benchmarks.timing import start_django, timed

GAMES, REPEATS = 100_000, 3


def bare_openskill(games):
    model = PlackettLuce()
    ratings = defaultdict(model.rating)
    for game in games:
        ranks = [sum(other > score for other in game.values()) for score in game.values()]
        for name, (rating,) in zip(game, model.rate([[ratings[name]] for name in game], ranks=ranks), strict=True):
            ratings[name] = rating
    return ratings


def as_csv(games, first):
    lines = (
        f"{date(1990, 1, 1) + timedelta(number // 10)},{number},{name},{score}"
        for number, game in enumerate(games, first)
        for name, score in game.items()
    )
    return "\n".join(["date,game,player,score", *lines]).encode()


def run():
    start_django()
    from tournaments.clubs import services as clubs_services
    from tournaments.exchange.past_results import services as past_results_services
    from tournaments.models import Rating
    from tournaments.ratings import job

    club = clubs_services.create_club(name="Bench")
    games = [{f"Player {each}": randrange(-300, 300) for each in sample(range(200), 4)} for _ in range(GAMES + 1)]
    for first in range(0, GAMES, 25_000):
        past_results_services.import_results(club=club, data=as_csv(games[first : first + 25_000], first), game="trix")
    times = []
    for _ in range(REPEATS):
        job.forget_ratings(club.pk, "trix")
        own, _ = timed(lambda: job.update_ratings(club.pk, "trix"))
        peer, expected = timed(lambda: bare_openskill(games[:-1]))
        times.append((own, peer))
    assert dict(Rating.objects.values_list("player__name", "mu")) == {name: each.mu for name, each in expected.items()}
    own, peer = map(median, zip(*times, strict=True))
    past_results_services.import_results(club=club, data=as_csv(games[-1:], GAMES), game="trix")
    print(f"  Trickbook {own:,.0f} ms, a bare loop {peer:,.0f} ms: {own / peer:.2f}x its time")
    print(f"  One more game: {timed(lambda: job.update_ratings(club.pk, 'trix'))[0]:.1f} ms")
