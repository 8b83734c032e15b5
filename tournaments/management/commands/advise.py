"""The `advise` command, which prints the strong bot's next move for unfinished game records."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from engine.bots.strong import strong_move
from games.records.checking import Record
from games.records.errors import BadRecord
from games.records.files import MAX_RECORD_CHARS, read_records
from tournaments.management import base


class Command(base.Command):
    help = "Prints the strong bot's next move for each record that stops in the middle of a deal."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a .json or .jsonl file, or - to answer each line of standard input")
        parser.add_argument("--seed", type=int, default=0, help="one seed always gives the same advice")

    def handle(self, **options: Any) -> None:
        unanswered = 0
        try:
            for line, verdict in _arriving() if options["file"] == "-" else _in_file(Path(options["file"])):
                deal_record = verdict.state.open if isinstance(verdict, Record) else None
                if deal_record and deal_record.position:
                    self.stdout.write(
                        strong_move(deal_record.position.view(deal_record.position.turn), options["seed"])
                    )
                else:
                    unanswered += isinstance(verdict, BadRecord)
                    cause = verdict if isinstance(verdict, BadRecord) else "no deal is being played"
                    self.stderr.write(f"Record at line {line}: {cause}")
                    # A program that waits for a line must get one.
                    if options["file"] == "-":
                        self.stdout.write("")
                self.stdout.flush()
        except BadRecord as error:
            raise CommandError(error) from None
        if unanswered:
            raise CommandError(f"Illegal records: {unanswered}")


def _in_file(path: Path) -> Iterator[tuple[int, Record | BadRecord]]:
    with path.open("rb") as file:
        yield from read_records(file)


def _arriving() -> Iterator[tuple[int, Record | BadRecord]]:
    for number, line in enumerate(iter(lambda: sys.stdin.buffer.readline(4 * MAX_RECORD_CHARS), b""), 1):
        try:
            yield from ((number, verdict) for _, verdict in (read_records(io.BytesIO(line)) if line.strip() else ()))
        except BadRecord as error:
            yield number, error
