"""Every page, API route and download in tests/routes.txt, by someone entitled to it, in this process. Milliseconds."""

import logging
import tracemalloc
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
    logging.disable()
    rows = defaultdict(list)
    for players, past_games in sizes:
        with transaction.atomic():
            world = World(night := ClubNight(), players, past_games)
            for route in ROUTES:
                visitor = world.seated if route.audience in ("players", "seat") else night
                request = partial(visit, route, world.ids, visitor.pages, visitor.api)
                took, (reply, content) = timed(request, 3 if route.method == "get" and players < 1000 else 1)
                if reply.status_code < 400 and (route.in_api or route.method == "get" or reply.status_code != 200):
                    tracemalloc.start()
                    # Tracing a long download would take minutes.
                    if took < 1000:
                        request()
                    rows[f"{route.method} {route.path}"].append(
                        (took, len(content), tracemalloc.get_traced_memory()[1])
                    )
                    tracemalloc.stop()
            transaction.set_rollback(True)
    print(f"  {'Players':<64}" + "".join(f"{players:>8,}" for players, _ in sizes) + "  At most: KB sent, MB used")
    for name, cells in sorted(rows.items(), key=lambda row: -row[1][-1][0]):
        print(
            f"  {name:<64}"
            + "".join(f"{took:>8,.0f}" for took, *_ in cells)
            + f"{cells[-1][1] / 1e3:>8,.0f}{cells[-1][2] / 1e6:>8,.0f}"
        )
