import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import orjson
from django.core.management import CommandError, CommandParser

from games.records.checking import Record
from games.records.errors import BadRecord
from games.records.files import read_records
from games.records.printing import score_sheet
from tournaments.management import base


class Command(base.Command):
    help = "Checks every move of each record in a file, and prints its score sheet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a .json or .jsonl file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each record")

    def handle(self, **options: Any) -> None:
        show = self._show_json if options["json"] else self._show_sheet
        good = bad = 0
        with nullcontext(sys.stdin.buffer) if options["file"] == "-" else Path(options["file"]).open("rb") as file:
            try:
                for line, verdict in read_records(file):
                    show(line, verdict)
                    good, bad = good + isinstance(verdict, Record), bad + isinstance(verdict, BadRecord)
            except BadRecord as error:
                if options["json"]:
                    self._show_json(0, error)
                raise CommandError(error) from None
        if bad:
            raise CommandError(f"Illegal records: {bad} of {good + bad}")

    def _show_json(self, line: int, verdict: Record | BadRecord) -> None:
        answer: dict[str, Any]
        if isinstance(verdict, BadRecord):
            answer = {"ok": False, "deal": verdict.deal, "move": verdict.move, "error": verdict.cause}
        else:
            progress = verdict.progress
            deals = [story.points for story in progress.deals]
            answer = {"ok": True, "finished": progress.over, "totals": progress.totals(), "deals": deals}
        self.stdout.write(orjson.dumps(answer).decode())

    def _show_sheet(self, line: int, verdict: Record | BadRecord) -> None:
        if isinstance(verdict, BadRecord):
            self.stderr.write(f"Record at line {line}: {verdict}")
        else:
            self.stdout.write(f"Record at line {line}: {score_sheet(verdict)}\n\n")
