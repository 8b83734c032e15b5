"""The `replay` command as Django lists it. The work is in `management/replaying.py`."""

from typing import Any

from django.core.management import CommandParser

from tournaments.management import base, replaying


class Command(base.Command):
    help = replaying.HELP

    def add_arguments(self, parser: CommandParser) -> None:
        replaying.add_arguments(parser)

    def handle(self, **options: Any) -> None:
        replaying.replay(options["file"], options["json"])
