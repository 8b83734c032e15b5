"""A club of 1,000 invented members and 20,000 rated games of their own: pages and API routes. Milliseconds."""

from random import Random

from django.db import transaction

from tests.benchmarks.timing import finished_games, start_django, time_requests, timed


def fill(kitchen, games):
    """Add confirmed games. The first member plays in one of every twenty."""
    from tournaments.models import Seat, Table

    rng, others = Random(1), list(kitchen.club.members.exclude(pk=kitchen.ids[0]).values_list("pk", flat=True))
    place = {"club": kitchen.club, "real_cards": True, "rated": True, "verdict": "confirmed"}
    setup = {"game": "planowanie", "options": {"max_hand": 7}}
    tables = Table.objects.bulk_create(Table(game=game, setup=setup, **place) for game in finished_games(rng, games))
    Seat.objects.bulk_create(
        Seat(table=table, number=number, player_id=player if number or at % 20 else kitchen.ids[0])
        for at, table in enumerate(tables)
        for number, player in enumerate(rng.sample(others, 4))
    )


def requests_in(kitchen):
    """Return each request to time, by name."""
    from tests.kitchen import verdict

    phone, desk, table = kitchen.phones[0], kitchen.night.pages, kitchen.finished()
    verdict(kitchen.phones[1].api, table)
    page, player = f"/c/{kitchen.club.slug}/", f"/players/{kitchen.ids[0]}/"
    return {
        "Open, score and confirm a game": lambda: verdict(kitchen.phones[1].api, kitchen.finished()),
        "Home": lambda: phone.pages.get("/"),
        "An organizer's home": lambda: desk.get("/"),
        "Keep score": lambda: phone.pages.get(page + "keep-score/"),
        "A finished sheet": lambda: phone.pages.get(f"/g/{table.key}/pad/"),
        "The club's games": lambda: phone.pages.get(page + "games/"),
        "To settle": lambda: desk.get(page + "games/unsettled/"),
        "Type in a past game": lambda: desk.get(page + "games/past/"),
        "Your games": lambda: phone.pages.get("/games/"),
        "A player's page": lambda: phone.pages.get(player),
        "Head to head": lambda: phone.pages.get(player + "head-to-head/"),
        "The club's games, API": lambda: phone.api.get(f"/api/clubs/{kitchen.club.slug}/tables/"),
    }


def run(players=1_000, games=20_000):
    start_django()
    from django.conf import settings

    from tests.club import ClubNight, numbered
    from tests.kitchen import Kitchen
    from tournaments.clubs.members.services import find_or_add
    from tournaments.common.stale_ratings import mark_ratings_stale
    from tournaments.ratings.job import BEGINNING, update_ratings

    settings.ALLOWED_HOSTS = ["testserver"]
    with transaction.atomic():
        kitchen = Kitchen(ClubNight())
        find_or_add(club=kitchen.club, names=numbered(players - 4))
        fill(kitchen, games)
        mark_ratings_stale(kitchen.club.pk, "planowanie", since=BEGINNING)
        took, _ = timed(lambda: update_ratings(kitchen.club.pk, "planowanie"))
        print(f"  {'Rating them all':<32}{took:>8,.0f}", flush=True)
        time_requests(requests_in(kitchen))
        transaction.set_rollback(True)
