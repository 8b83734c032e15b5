import sys
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser, call_command

from tournaments.errors import Refused
from tournaments.management import base
from tournaments.models import Account
from tournaments.services import accounts, demo
from tournaments.site import address, launcher


class Command(base.Command):
    help = "Migrates the database, then runs the site and its Celery workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add the sample club, once")
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
        parser.add_argument("--lan", action="store_true", help="let in other devices on the network")
        parser.add_argument("--workers", type=int, default=1, help="web processes; only 1 is supported")

    def handle(self, **options: Any) -> None:
        if options["workers"] != 1:
            raise Refused("Only one web process can run: several would need Redis to share live updates.")
        with launcher.sole_use_of_data(), launcher.listen(options["port"], options["lan"]) as listener:
            host = self._open_to_lan() if options["lan"] else "127.0.0.1"
            address.remember(f"http://{host}:{listener.getsockname()[1]}")
            self.report(f"Data is kept in {settings.DATA_FOLDER}")
            call_command("migrate", verbosity=0)
            if options["demo"]:
                demo.add_demo()
            with launcher.workers():
                self._greet(options["lan"])
                launcher.run_site(listener)

    def _open_to_lan(self) -> str:
        settings.ALLOWED_HOSTS = ["*"]
        found = address.lan_addresses()
        if settings.SITE_URL:
            return "127.0.0.1"
        if not found:
            raise Refused("This computer is not on a network. Join the wifi, or set TRICKBOOK_URL.")
        if found[1:]:
            self.report(f"If phones cannot reach {found[0]}, set TRICKBOOK_URL to use {' or '.join(found[1:])}.")
        return found[0]

    def _greet(self, lan: bool) -> None:
        self.stdout.write(f"Trickbook is at {address.site_url()}/")
        if lan:
            segno.make_qr(f"{address.site_url()}/").terminal(out=sys.stdout, compact=True)
        if not Account.objects.exists():
            self.stdout.write(f"Create the first account and club (works once): {accounts.invite(club=None)}")
        self.stdout.flush()
        if address.only_this_computer():
            self.report("Only this computer can reach it. To let phones in: make run LAN=1, or serve --lan")
