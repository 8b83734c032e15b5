"""The `seating` command, which prints a rotation's seating plan without using the database."""

from random import Random
from typing import Any

import orjson
from django.core.management import CommandParser

from engine.rules import GAMES
from games.variants import DEFAULT_GAME
from tournaments.common import limits
from tournaments.common.errors import Refused
from tournaments.competition.draw.past import DrawHistory
from tournaments.competition.draw.rotation import plan_rounds
from tournaments.competition.draw.seating_constraints import SeatingConstraints
from tournaments.competition.draw.sizes import TableSizes
from tournaments.competition.setup.checks import refusing_the_impossible
from tournaments.management import base
from tournaments.tables.rules.checks import checked_rules


class Command(base.Command):
    help = "Plans a rotation in which everyone meets as many different people as possible. Players count from 0."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True)
        parser.add_argument("--rounds", type=int, required=True)
        parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME)
        parser.add_argument("--table-size", type=int, default=4, help="preferred, in Planowanie")
        parser.add_argument("--seed", type=int, help="the same seed gives the same plan")
        parser.add_argument("--json", action="store_true", help="print a list of rounds, each a list of tables")

    def handle(self, **options: Any) -> None:
        players, rounds = options["players"], options["rounds"]
        checked_rules(options["game"], {}, options["table_size"])
        table_sizes = TableSizes.of(options["game"], {}, options["table_size"])
        if not table_sizes.fewest <= players <= limits.ENTRANTS:
            title, fewest = GAMES[options["game"]].title, table_sizes.fewest
            raise Refused(
                f"{title} needs at least {fewest} players: --players must be {fewest} to {limits.ENTRANTS:,}."
            )
        if not 1 <= rounds <= limits.ROUNDS:
            raise Refused(f"--rounds must be from 1 to {limits.ROUNDS}.")
        with refusing_the_impossible():
            draws = plan_rounds(
                range(players), rounds, DrawHistory([], table_sizes), SeatingConstraints(), Random(options["seed"])
            )[:rounds]
        if options["json"]:
            self.stdout.write(orjson.dumps([draw.tables for draw in draws]).decode())
            return
        for number, draw in enumerate(draws, 1):
            rows = [(f"Table {at}", table) for at, table in enumerate(draw.tables, 1)]
            rows += [("Sitting out", draw.sitting_out)] if draw.sitting_out else []
            self.stdout.write(f"Round {number}")
            self.stdout.write("\n".join(f"  {label}: {' '.join(map(str, people))}" for label, people in rows))
        again = sum(
            times - 1
            for others in DrawHistory(draws, table_sizes).meetings().values()
            for times in others.values()
            if times
        )
        self.stdout.write(f"Repeat meetings: {again // 2}")
