"""Duplicate tables move in step. Each holds back the move that would end its deal, until every table has one.

So the deal is unfinished everywhere until it is finished everywhere, and nothing that shows finished deals, from
a replay to a running total, can give it away."""

from random import Random

from django.db import transaction
from django.db.models import QuerySet

from games import kinds
from games.services import FAIR_SHUFFLE, Writer
from tournaments.models import Round, Table
from tournaments.services import play
from tournaments.services.locking import lock
from tournaments.services.table_state import set_fields


def shared_seed(rng: Random) -> int:
    """Shuffles from it give every table the same cards. It is never stored."""
    return rng.getrandbits(256)


def ready_rounds() -> QuerySet[Round]:
    playing = Table.objects.playing().filter(duplicate=True, tournament__discarded_at=None)
    return Round.objects.filter(pk__in=playing.values("round")).exclude(
        pk__in=playing.filter(held__isnull=True).values("round")
    )


@transaction.atomic
def finish_deal(*, round: Round, rng: Random = FAIR_SHUFFLE) -> None:
    """At every table of the round, and deals the next. Does nothing while any is still playing it."""
    lock(round.tournament)
    if not ready_rounds().filter(pk=round.pk).exists():
        return
    seed = shared_seed(rng)
    for table in round.tables.playing().select_related("tournament"):
        with play.playing(table, Random(seed)) as (writer, _):
            held, deal, writer.hold = table.held, writer.game.deal, None
            # Its director has just ended it.
            if held is None or writer.progress.over:
                continue
            set_fields(table, held=None)
            if held.get("end"):
                writer.between_deals = Writer.end
            writer.play(held["move"], by_bot=held["by_bot"], timeout=held["timeout"], request_id=held["request_id"])
            if held.get("void"):
                writer.amend(kinds.VOIDED, deal)
