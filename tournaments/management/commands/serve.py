"""The `serve` command, which migrates the database and runs the site and its Celery workers."""

import sys
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser

from tournaments.clubs.accounts import services as accounts_services
from tournaments.common import address
from tournaments.common.errors import Refused
from tournaments.maintenance import demo
from tournaments.management import base
from tournaments.models import Account
from tournaments.ops import launcher, web
from tournaments.ops.backups import services as backups_services
from tournaments.ops.connections import limits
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
            host = self._lan_address() if options["lan"] else "127.0.0.1"
            address.remember(f"http://{host}:{listener.getsockname()[1]}")
            self.report(f"Data is kept in {base.data_place()}")
            self.upgrade()
            backups_services.note_which_database()
            downtime.start_counting()
            if options["demo"]:
                demo.add_demo()
            with launcher.other_processes(listener, web_processes - 1, task_workers):
                self._greet(options["lan"])
                web.run(listener)

    def _lan_address(self) -> str:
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
            self.stdout.write(f"Create the first account and club (works once): {accounts_services.invite(club=None)}")
        self.stdout.flush()
        if address.only_this_computer() and not settings.SITE_URL:
            self.report("Only this computer can reach it. To let phones in: make run LAN=1, or serve --lan")
