"""The `ratings` command, which updates and exports a club's ratings."""

from typing import Any

from django.core.management import CommandParser

from tournaments.exchange.exports.club import ratings_report
from tournaments.exchange.exports.spreadsheets import render
from tournaments.management.arguments import add_output, add_pool, club_called, format_in, write
from tournaments.management.base import DatabaseCommand
from tournaments.models import Pool
from tournaments.ratings.job import update_ratings


class Command(DatabaseCommand):
    help = "Brings a club's ratings up to date, and exports them, best first."

    def add_arguments(self, parser: CommandParser) -> None:
        add_pool(parser)
        add_output(parser)

    def handle(self, **options: Any) -> None:
        club, format = club_called(options["club"]), format_in(options)
        pool = Pool.of(options["game"], options["partners"])
        update_ratings(club.pk, pool)
        write(render(ratings_report(club, pool), format), options["output"], format)
