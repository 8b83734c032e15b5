"""The `create_club` command, which creates a club and prints an invitation for its organizer."""

from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from tournaments.clubs import services as clubs_services
from tournaments.clubs.accounts import services as accounts_services
from tournaments.management.base import DatabaseCommand
from tournaments.models import Club


class Command(DatabaseCommand):
    help = "Creates a club, and prints a one-time link for its organizer."
    starts_a_database = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the club's part of its address, like cafe-trix")
        parser.add_argument("--name", help="default: the slug; the organizer can change it")

    @transaction.atomic
    def handle(self, **options: Any) -> None:
        slug = options["slug"]
        # A link can be lost before it is used, and the club would then be nobody's for good.
        club = Club.objects.filter(slug=slug, organizers=None, invented=False).first()
        if club:
            self.report(f"{slug} has no organizer yet. This link replaces the earlier one:")
        else:
            club = clubs_services.create_club(slug=slug, name=options["name"] or slug.replace("-", " ").title())
            self.report(f"Created {club.name}. Send its organizer this link, which works once:")
        self.stdout.write(accounts_services.invite(club=club))
