import os
import tempfile
import time
from collections import defaultdict
from statistics import median

import django
from django.core.management import call_command
from django.utils import timezone


def timed(work, repeats=1):
    """The median in milliseconds, and the last outcome."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        outcome = work()
        times.append(time.perf_counter() - start)
    return median(times) * 1e3, outcome


def tabulate(measure, sizes, unit="Players"):
    """`measure` takes a new data folder and a size, and yields each row's name and time."""
    rows = defaultdict(list)
    for size in sizes:
        with tempfile.TemporaryDirectory() as data:
            for name, took in measure(data, size):
                rows[name].append(took)
    for name, cells in {unit: sizes, **rows}.items():
        print(f"  {name:<30}" + "".join(f"{cell:>9,.0f}" for cell in cells))


def start_django():
    """In this process, on a new data folder."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("upgrade")


def time_requests(requests):
    """Print how long each named request takes with nothing cached, and then again."""
    from django.core.cache import cache

    from tournaments.competition.results import recent

    print(f"  {'':<32}{'First':>8}{'Again':>8}")
    for name, request in requests.items():
        cache.clear()
        recent._kept.cache_clear()
        (first, reply), (again, _) = timed(request), timed(request, 3)
        assert reply.status_code < 300, (name, reply.content[:300])
        print(f"  {name:<32}{first:>8,.0f}{again:>8,.0f}", flush=True)


def finished_games(rng, count):
    """Add finished games of four as the rows that lists read. They have no logs, which only their own pages open."""
    from games.models import Game

    done = {"deal_count": 7, "deals_counted": 7, "totals_only": True, "moved_at": (now := timezone.now())}
    return Game.objects.bulk_create(
        Game(totals=[rng.randrange(60) for _ in range(4)], finished_at=now, **done) for _ in range(count)
    )
