"""Keeps the tables of a duplicate round in step.

A deal's last move seals it, and it is revealed once every table has got that far. A sealed deal is unfinished to
whatever reads the log, so nothing that shows finished deals, from a replay to a running total, can give it away.
"""

from random import Random

from django.db import transaction
from django.db.models import QuerySet

from games.services import FAIR_SHUFFLE
from tournaments.common.locking import lock_tournament
from tournaments.models import Round, Table
from tournaments.tables.play import services


def shared_seed(rng: Random) -> int:
    """Return a random seed whose shuffles give every table the same cards. It is never stored."""
    return rng.getrandbits(256)


def ready_rounds() -> QuerySet[Round]:
    """Return the duplicate rounds in which every table still playing has sealed its deal."""
    playing = Table.objects.playing().filter(duplicate=True, tournament__discarded_at=None)
    return Round.objects.filter(pk__in=playing.values("round")).exclude(
        pk__in=playing.filter(game__sealed=False).values("round")
    )


@transaction.atomic
def finish_deal(*, round: Round, rng: Random = FAIR_SHUFFLE) -> None:
    """Reveal the sealed deal at every table of a round, and deal the next. Do nothing while any is playing it."""
    lock_tournament(round.tournament)
    if not ready_rounds().filter(pk=round.pk).exists():
        return
    seed = shared_seed(rng)
    for table in round.tables.playing().select_related("tournament"):
        with services.playing(table, Random(seed)) as (writer, _):
            # Its organizer may just have ended it.
            if writer.state.sealed:
                writer.reveal()
