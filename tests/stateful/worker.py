"""All that the stateful test knows of the product's insides: its worker, its clock and its source of chance."""

from datetime import UTC, datetime, timedelta
from random import Random

from tournaments.config.celery import app
from tournaments.ops import tasks


class Worker:
    """Makes time and chance repeat for a seed, and runs the background tasks only when it is asked to."""

    def __init__(self, monkeypatch, seed):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        worker = self

        class Clock(datetime):
            @classmethod
            def now(cls, tz=None):
                worker.now += timedelta(microseconds=1)
                return worker.now

        monkeypatch.setattr("django.utils.timezone.datetime", Clock)
        # Every `SystemRandom` reads this, so it decides the cards, the lots and the draws.
        monkeypatch.setattr("random._urandom", Random(f"chance {seed}").randbytes)
        monkeypatch.setitem(app.conf, "task_always_eager", True)
        monkeypatch.setitem(app.conf, "task_eager_propagates", True)

    def work(self):
        """Lets five seconds pass, and runs the clocks, the automatic rounds, the bots and duplicate's next deal."""
        # A longer gap between ticks would count as downtime.
        for _ in range(2):
            self.now += timedelta(seconds=2.45)
            tasks.tick()
        tasks.sweep_tables()

    def rate(self):
        tasks.sweep_batch()
