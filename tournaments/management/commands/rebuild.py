"""The `rebuild` command, which recreates stored results and ratings from the logs."""

from typing import Any

from django.core.management import CommandError

from games import audit
from games.events import BrokenLog
from tournaments.management.base import DatabaseCommand
from tournaments.ratings import job


class Command(DatabaseCommand):
    help = "Recreates every stored result and rating from the logs."

    def handle(self, **options: Any) -> None:
        rebuilt = broken = 0
        for game_id in audit.game_ids():
            try:
                audit.rebuild(game_id)
                rebuilt += 1
            except BrokenLog as error:
                self.stderr.write(f"Game {game_id}: {error}")
                broken += 1
        for club_id, pool in job.pools_in_use():
            job.forget_ratings(club_id, pool)
            job.update_ratings(club_id, pool)
        self.stdout.write(f"Games rebuilt: {rebuilt}.")
        if broken:
            raise CommandError(f"Games left as they were, because their logs are damaged: {broken}")
