"""The `verify` command, which checks stored results, seating and ratings against the logs and histories."""

from typing import Any

from django.core.management import CommandError
from django.db import transaction

from games import audit
from games.batches import in_batches
from games.events import BrokenLog
from tournaments.common import snapshots
from tournaments.common.locking import lock_tournament
from tournaments.management.base import DatabaseCommand
from tournaments.models import Tournament
from tournaments.ratings import job


class Command(DatabaseCommand):
    help = "Replays every log and history, and compares them with the stored results, seating and ratings."

    def handle(self, **options: Any) -> None:
        games, faults = 0, []
        for game_id in audit.game_ids():
            games += 1
            try:
                faults += [f"Game {game_id}: {difference}" for difference in audit.differences(game_id)]
            except BrokenLog as error:
                faults.append(f"Game {game_id}: its log is damaged, which rebuild cannot mend: {error}")
        for tournament in in_batches(Tournament.objects.all(), 100):
            faults += [f"Tournament {tournament.pk}: {difference}" for difference in _differences(tournament)]
        # Ratings follow from results, so they can be judged only once those are right.
        faults = faults or [
            f"Club {club_id}: the {pool.label} ratings differ from a full recomputation"
            for club_id, pool in job.pools_in_use()
            if job.ratings_differ(club_id, pool)
        ]
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(
                f"Differences found: {len(faults)}. `rebuild` recreates results and ratings from the logs. "
                "A tournament's rows must be put back as its history gives them, or restored from a backup."
            )
        self.stdout.write(
            f"Games replayed: {games}. Every stored result agrees with its log, and every tournament with its history."
        )


def _differences(tournament: Tournament) -> list[str]:
    if not any(snapshots.differences(tournament)):
        return []
    # An organizer may have changed something between the reads, so look again while nobody can.
    with transaction.atomic():
        lock_tournament(tournament)
        return list(snapshots.differences(tournament))
