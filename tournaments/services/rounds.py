"""Drawing a round as a preview, and starting it."""

import secrets
from collections.abc import Mapping, Sequence
from random import Random

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from games.services import FAIR_SHUFFLE, start_game
from tournaments.draw import rotation
from tournaments.draw.past import Draw, Past
from tournaments.errors import Conflict
from tournaments.models import Account, Entrant, Round, Seat, Table, Tournament
from tournaments.services import history
from tournaments.services.history import Action
from tournaments.services.setups import checked_rules, table_sizes
from tournaments.services.tournaments import lock_open, require_no_table_playing, require_open
from tournaments.sights.results import rounds_of
from tournaments.site import live


def draw_round(*, tournament: Tournament) -> Round:
    """Previews the next round. Asked again, it draws afresh."""
    require_open(tournament)
    require_no_table_playing(tournament)
    # Every change that could outdate the draw adds to the history.
    version = tournament.latest_change()
    tournament.refresh_from_db()
    stage, played = tournament.stages.get(), rounds_of(tournament)
    if len(played) >= stage.round_count:
        raise Conflict("Every round has been played. Publish the standings, or add a round in the settings.")
    # A round robin of pairs depends on keeping the seed of its first round.
    if tournament.rounds.preview().exists() and not (played and tournament.partners):
        stage.seed = secrets.randbits(62)
    entrants = {entrant.pk: entrant for entrant in tournament.entrants.all()}
    preferred = 2 if tournament.partners else tournament.table_size
    past = Past([Draw([table.entrants for table in each.tables], each.sitting_out) for each in played], preferred)
    # The search is slow enough to stall moves, so it runs before the lock is taken.
    draw = rotation.draw_round(list(entrants), table_sizes(tournament, len(entrants)), past, preferred, stage.seed)
    with transaction.atomic():
        lock_open(tournament)
        require_no_table_playing(tournament)
        if tournament.latest_change() != version:
            raise Conflict("The tournament changed while the round was being drawn. Draw it again.")
        stage.save(update_fields=["seed"])
        round = Round(tournament=tournament, stage=stage, number=len(played) + 1, repeats=past.repeats(draw.tables))
        _store_preview(round, draw, entrants)
    return round


def _store_preview(round: Round, draw: Draw, entrants: Mapping[int, Entrant]) -> None:
    tournament = round.tournament
    tournament.rounds.preview().delete()
    round.save()
    round.sitting_out.set(draw.sitting_out)
    tables = Table.objects.bulk_create(
        Table(tournament=tournament, round=round, number=number) for number in range(1, len(draw.tables) + 1)
    )
    Seat.objects.bulk_create(
        seat
        for table, seated in zip(tables, draw.tables, strict=True)
        for seat in _seats(table, [entrants[entrant] for entrant in seated])
    )
    live.notify(tournament)


@transaction.atomic
def start_round(
    *, tournament: Tournament, number: int, by: Account | None, draw: int | None = None, rng: Random = FAIR_SHUFFLE
) -> Round:
    """Deals at every table of the preview. Starting a round twice starts it once.

    `draw` is the id of the preview that the organizer was looking at, if they say."""
    lock_open(tournament)
    round = tournament.rounds.filter(number=number).first()
    if round is None:
        raise Conflict(f"Round {number} has no draw, or the entrants have changed since. Draw it first.")
    if round.started_at:
        return round
    if draw not in (None, round.pk):
        raise Conflict("Someone has drawn this round again. Look at the new preview, then start it.")
    tables = round.tables.annotate(size=Count("seats")).order_by("number")
    # The largest table sets the hand size, so that every table plays the same deals.
    rules = checked_rules(tournament.game, tournament.options, max(table.size for table in tables))
    for table in tables:
        table.game = start_game(rules=rules, seats=table.size, rng=rng)
        table.save(update_fields=["game"])
    round.started_at = timezone.now()
    round.save(update_fields=["started_at"])
    history.record(tournament, Action.ROUND_STARTED, by, number=number)
    live.notify(tournament.club)
    for finished in tournament.tables.filter(round__number=number - 1):
        live.notify(finished)
    return round


def _seats(table: Table, entrants: Sequence[Entrant]) -> list[Seat]:
    """Partners sit opposite each other."""
    people = [(entrant, entrant.player_id) for entrant in entrants]
    people += [(entrant, entrant.partner_id) for entrant in entrants if entrant.partner_id]
    return [
        Seat(table=table, number=number, entrant=entrant, player_id=player_id)
        for number, (entrant, player_id) in enumerate(people)
    ]
