"""Loading a whole Trix game from SQLite and replaying it, beside as many trivial events in `eventsourcing`."""

import tempfile
from statistics import median

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from engine.rules import TrixRules
from tests.benchmarks.timing import start_django, timed

GAMES = 15


class Counter(Aggregate):
    def __init__(self):
        self.total = 0

    @event("Added")
    def add(self, amount):
        self.total += amount


def run():
    start_django()
    from games import log, services
    from games.models import Game

    times = []
    with tempfile.TemporaryDirectory() as folder:
        store = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/events"})
        for _ in range(GAMES):
            game, counter = services.start_game(rules=TrixRules(), seats=4), Counter()
            with services.writing(game.pk) as writer:
                while not writer.state.over:
                    writer.bot_move()
            for _ in range(writer.seq - 1):
                counter.add(1)
            store.save(counter)
            own, state = timed(lambda pk=game.pk: log.load(Game.objects.get(pk=pk)), 5)
            peer, loaded = timed(lambda id=counter.id: store.repository.get(id), 5)
            assert (state.totals(), loaded.total) == (writer.game.totals, writer.seq - 1)
            times.append((own, peer, writer.seq))
    own, peer, events = map(median, zip(*times, strict=True))
    print(f"  {events} events: Trickbook {own:.1f} ms, eventsourcing {peer:.1f} ms: {peer / own:.2f}x its speed")
