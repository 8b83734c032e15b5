from typing import Any

from django.core.management import CommandError

from games import audit
from games.events import BrokenLog
from tournaments.management.base import DatabaseCommand
from tournaments.ratings import job


class Command(DatabaseCommand):
    help = "Replays every log and compares it with the stored results and ratings."

    def handle(self, **options: Any) -> None:
        games, faults = 0, []
        for game_id in audit.game_ids():
            games += 1
            try:
                faults += [f"Game {game_id}: {difference}" for difference in audit.differences(game_id)]
            except BrokenLog as error:
                faults.append(f"Game {game_id}: its log is damaged, which rebuild cannot mend: {error}")
        # Ratings follow from results, so they can be judged only once those are right.
        faults = faults or [
            f"Club {club_id}: the {pool.label} ratings differ from a full recomputation"
            for club_id, pool in job.pools_in_use()
            if job.ratings_differ(club_id, pool)
        ]
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"Differences found: {len(faults)}. `rebuild` recreates results from the logs.")
        self.stdout.write(f"Games replayed: {games}. Every stored result agrees with its log.")
