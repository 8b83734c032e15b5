from collections.abc import Mapping

from django.db import transaction

from games.services import FAIR_SHUFFLE, start_game
from tournaments.models import Seat, Table
from tournaments.services import play
from tournaments.services.setups import checked_rules


@transaction.atomic
def start_practice(*, device: str, game: str, options: Mapping[str, object], seats: int = 4) -> Table:
    """An unrated game for this device against bots."""
    rules = checked_rules(game, options, seats)
    started = start_game(rules=rules, seats=seats, dealer=FAIR_SHUFFLE.randrange(seats))
    table = Table.objects.create(game=started)
    bots = [Seat(table=table, number=number, bot_since=0) for number in range(1, seats)]
    seated = Seat.objects.bulk_create([Seat(table=table, number=0, guest=device), *bots])
    play.wake_bot(table, started, seated)
    return table
