"""Every page, API route and download in tests/routes.txt, by someone entitled to it, in this process. Milliseconds."""

import logging
import tracemalloc
from collections import defaultdict
from functools import partial
from math import nan

from django.contrib.messages import get_messages
from django.db import transaction

from tests.benchmarks.timing import start_django, timed

# Players, each in a finished tournament and a running one; and the club's past games.
SIZES = ((32, 2_000), (320, 20_000), (3_200, 200_000))


def measure(request, repeats):
    """Milliseconds, KB sent and peak MB; or nothing if it is refused as things stand."""
    took, (reply, content) = timed(request, repeats)
    assert reply.status_code < 500, reply
    flashes = get_messages(reply.wsgi_request)
    if reply.status_code >= 400 or any(each.level_tag == "error" for each in flashes) or 'class="error"' in content:
        return None
    # Tracing a long download would take minutes.
    if took > 1000:
        return took, len(content) / 1e3, nan
    tracemalloc.start()
    request()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return took, len(content) / 1e3, peak / 1e6


def run(sizes=SIZES):
    start_django()
    from django.conf import settings

    from tests.club import ClubNight
    from tests.routes import ROUTES, World, visit

    settings.ALLOWED_HOSTS = ["testserver"]
    logging.disable()
    routes = [each for each in ROUTES if each.audience != "-" and each.path != "/health/"]
    rows = defaultdict(dict)
    for players, past_games in sizes:
        with transaction.atomic():
            world = World(night := ClubNight(), players, past_games)
            for route in routes:
                visitor = world.seated if route.audience in ("players", "seat") else night
                request = partial(visit, route, world.ids, visitor.pages, visitor.api)
                if figures := measure(request, 3 if route.method == "get" and players < 1000 else 1):
                    rows[f"{route.method} {route.path}"][players] = figures
            transaction.set_rollback(True)
    print(f"  {'Players':<64}" + "".join(f"{players:>8,}" for players, _ in sizes) + "  At most: KB sent, MB used")
    for name, cells in sorted(rows.items(), key=lambda row: -max(row[1].values())[0]):
        figures = (*(cells.get(players, [nan])[0] for players, _ in sizes), *cells[max(cells)][1:])
        print(f"  {name:<64}" + "".join(f"{each:>8,.0f}" for each in figures).replace("nan", "  –"))
    refused = sorted({f"{each.method} {each.path}" for each in routes} - rows.keys())
    print(f"  Refused in the middle of a round or with an empty form, so not timed: {', '.join(refused)}")
