"""The `reset_password` command, which prints a password reset link for an organizer."""

from typing import Any

from django.core.management import CommandParser

from tournaments.clubs.accounts import passwords
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Prints a one-time link with which an organizer chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their sign-in name")

    def handle(self, **options: Any) -> None:
        link = passwords.reset_link(username=options["name"])
        self.report("Send them this link. It works once, for three days:")
        self.stdout.write(link)
