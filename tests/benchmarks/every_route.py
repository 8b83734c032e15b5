"""Every page, API list and download in tests/routes.txt, as its director gets it, in this process. Milliseconds."""

from collections import defaultdict
from functools import partial

from django.db import transaction

from tests.benchmarks.timing import start_django, timed

# Players, each in a finished tournament and a running one; and the club's past games.
SIZES = ((32, 2_000), (320, 20_000), (3_200, 200_000))


def run(sizes=SIZES):
    start_django()
    from django.conf import settings

    from tests.club import ClubNight
    from tests.routes import ROUTES, World, visit

    settings.ALLOWED_HOSTS = ["testserver"]
    rows = defaultdict(list)
    for players, past_games in sizes:
        with transaction.atomic():
            world = World(night := ClubNight(), players, past_games)
            for route in ROUTES:
                if route.audience not in ("-", "players", "seat") and (route.in_api or route.method == "get"):
                    repeats = 3 if route.method == "get" else 1
                    took, (reply, content) = timed(partial(visit, route, world.ids, night.pages, night.api), repeats)
                    if reply.status_code < 400:
                        rows[f"{route.method} {route.path}"].append((took, len(content)))
            transaction.set_rollback(True)
    print(f"  {'Players':<64}" + "".join(f"{players:>8,}" for players, _ in sizes) + "  KB at most")
    for name, cells in sorted(rows.items(), key=lambda row: -row[1][-1][0]):
        print(f"  {name:<64}" + "".join(f"{took:>8,.0f}" for took, _ in cells) + f"{cells[-1][1] / 1e3:>8,.0f}")
