"""The `simulate` command, which has the quick bot play a tournament of invented people."""

from random import Random
from typing import Any

from django.core.management import CommandParser

from engine.rules import GAMES
from tournaments.common import limits
from tournaments.common.address import absolute
from tournaments.common.errors import Refused
from tournaments.competition.draw.templates import TITLES
from tournaments.maintenance import simulation
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Has the quick bot play a tournament of invented people, and prints its id last."
    starts_a_database = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", choices=GAMES, required=True)
        parser.add_argument("--partners", action="store_true", help="Trix in pairs")
        parser.add_argument("--players", type=int, required=True, help="people, so two for each pair")
        parser.add_argument("--format", choices=TITLES, default="rotation")
        parser.add_argument("--rounds", type=int, default=3, help="where the format leaves their number open")
        parser.add_argument("--seed", type=int, help="the same seed gives the same people, draws and cards")

    def handle(self, **options: Any) -> None:
        most = limits.ENTRANTS * (2 if options["partners"] else 1)
        if not 2 <= options["players"] <= most:
            raise Refused(f"--players must be from 2 to {most:,}.")
        rng = Random(options["seed"])
        tournament = simulation.set_up(
            name=f"Simulated {GAMES[options['game']].title}",
            game=options["game"],
            options={"partners": True} if options["partners"] else {},
            names=simulation.invented_names(options["players"], rng),
            format=options["format"],
            round_count=options["rounds"],
            rng=rng,
        )
        simulation.play_tournament(tournament=tournament, rng=rng, report=self.report)
        self.stdout.write(f"Club: {tournament.club.slug}")
        self.stdout.write(f"Standings: {absolute(tournament.get_absolute_url())}")
        self.stdout.write(str(tournament.pk))
