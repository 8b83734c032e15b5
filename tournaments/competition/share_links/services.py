"""Services for replacing a share link that has reached the wrong people."""

from django.db import transaction

from games.models import Game
from tournaments.common import live
from tournaments.common.locking import lock_tournament
from tournaments.models import FormerKey, Table, Tournament
from tournaments.tokens import new_key


@transaction.atomic
def replace_tournament_link(*, tournament: Tournament) -> None:
    """Give a tournament a new key, and so a new share link.

    Its tables get new keys too, since each table's page leads to the tournament.
    """
    lock_tournament(tournament)
    # Changing a key blocks rows that refer to it, which a move may be about to add.
    list(Game.objects.filter(pk__in=tournament.tables.values("game")).select_for_update().values_list("pk"))
    FormerKey.objects.create(key=tournament.key, tournament=tournament)
    tournament.key = new_key()
    tournament.save(update_fields=["key"])
    replace_table_links(tables=list(tournament.tables.only("key", "tournament")))
    live.notify(tournament)


@transaction.atomic
def replace_table_links(*, tables: list[Table]) -> None:
    """Give each table a new key, and keep its old one as a `FormerKey`."""
    FormerKey.objects.bulk_create((FormerKey(key=table.key, table=table) for table in tables), ignore_conflicts=True)
    for table in tables:
        table.key = new_key()
    Table.objects.bulk_update(tables, ["key"], batch_size=200)
