"""The `serve` command, which migrates the database and runs the site and its Celery workers."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.urls import reverse

from tournaments.clubs.accounts import services as accounts_services
from tournaments.common import address
from tournaments.common.address import AddressChange
from tournaments.common.errors import Refused
from tournaments.common.web.qr import qr_code_as_text
from tournaments.maintenance import demo
from tournaments.management import base
from tournaments.models import Account
from tournaments.ops import launcher, web
from tournaments.ops.backups import services as backups_services
from tournaments.ops.connections import limits
from tournaments.ops.lan import watching, wsl
from tournaments.ops.lan.adapters import Adapter, find_adapters
from tournaments.tables.clocks import downtime

_MOST_PROCESSES = 64


def _check_processes(web: int, workers: int) -> None:
    if not (1 <= web <= _MOST_PROCESSES and 0 <= workers <= _MOST_PROCESSES):
        raise Refused(f"--workers must be from 1, and --task-workers from 0, to {_MOST_PROCESSES}.")
    if web > 1 and not settings.REDIS_URL:
        raise Refused("Several web processes need Redis to share live updates. Set REDIS_URL, or use one.")
    if workers != 1 and not settings.REDIS_URL:
        raise Refused("Without Redis, each queue is a folder with exactly one worker. Set REDIS_URL.")


class Command(base.Command):
    help = "Migrates the database, then runs the site and its Celery workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add the sample club, once")
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
        parser.add_argument("--lan", action="store_true", help="let in other devices on the network")
        parser.add_argument("--workers", type=int, default=1, help="web processes; more than 1 needs REDIS_URL")
        parser.add_argument(
            "--task-workers", type=int, default=1, help="Celery workers for each queue; other than 1 needs REDIS_URL"
        )

    def handle(self, **options: Any) -> None:
        web_processes, task_workers = options["workers"], options["task_workers"]
        _check_processes(web_processes, task_workers)
        limits.raise_open_files_limit()
        with launcher.sole_use_of_data(), launcher.listen(options["port"], options["lan"]) as listener:
            lan, port = options["lan"], listener.getsockname()[1]
            adapters = find_adapters() if lan else []
            host = self._lan_address(adapters) if lan else "127.0.0.1"
            change = watching.remember(host, port, adapters)
            self.report(f"Data is kept in {base.data_place()}")
            self.upgrade()
            backups_services.note_which_database()
            downtime.start_counting()
            if options["demo"]:
                demo.add_demo()
            with launcher.other_processes(listener, web_processes - 1, task_workers), ExitStack() as stack:
                self._greet(lan, change)
                if lan and self._advise(adapters, port):
                    moved = partial(self._announce, lan)
                    stack.enter_context(watching.Watcher(host, port, moved, self.report).running())
                web.run(listener)

    def _lan_address(self, adapters: Sequence[Adapter]) -> str:
        found = [each.ip for each in adapters]
        if settings.SITE_URL:
            return "127.0.0.1"
        if not found:
            raise Refused("This computer is not on a network. Join the wifi, or set TRICKBOOK_URL.")
        if found[1:]:
            self.report(f"If phones cannot reach {found[0]}, set TRICKBOOK_URL to use {' or '.join(found[1:])}.")
        return found[0]

    def _greet(self, lan: bool, change: AddressChange | None) -> None:
        self._announce(lan, change)
        if not Account.objects.exists():
            self.stdout.write(f"Create the first account and club (works once): {accounts_services.invite(club=None)}")
        self.stdout.flush()
        if address.only_this_computer() and not settings.SITE_URL:
            self.report("Only this computer can reach it. To let phones in: make run LAN=1, or serve --lan")

    def _announce(self, lan: bool, change: AddressChange | None) -> None:
        """Print the site's address, and what to do if it has changed."""
        self.stdout.write(f"Trickbook is at {address.site_url()}/")
        if lan:
            self.stdout.write(qr_code_as_text(f"{address.site_url()}/"), ending="")
        if change:
            self.stdout.write(
                f"The address has changed: it was {change.old}/. Earlier links and printed QR codes no longer work.\n"
                f"To get the room back in, sign in at {address.absolute(reverse('sign_in'))}, open the tournament's "
                "desk, and press “Show the link for everyone”."
            )
        self.stdout.flush()

    def _advise(self, adapters: Sequence[Adapter], port: int) -> bool:
        """Say what else it takes for phones to get in. Return whether the address that they use can be followed."""
        if not settings.SITE_URL:
            self.report(f"Open the desk at http://127.0.0.1:{port}/ on this computer: that address never changes.")
        if mode := wsl.networking_mode():
            self.report(wsl.advice(mode, adapters[0].ip if adapters else "WSL_ADDRESS", port))
        # Behind WSL's own router, phones use an address of Windows, which cannot be seen from here.
        return mode in ("", "mirrored")
