"""The `replay` command. It is apart from Django, which takes longer to start than a thousand games take to check."""

import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

import orjson

from games.escaping import escape_controls
from games.records.checking import Record
from games.records.errors import BadRecord
from games.records.files import read_records
from games.records.printing import score_sheet
from tournaments.common.errors import Refused

HELP = "Checks every move of each record in a file, and prints its score sheet."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a .json or .jsonl file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each record")


def main(arguments: list[str]) -> None:
    parser = ArgumentParser("trickbook replay", description=HELP)
    add_arguments(parser)
    replay(**vars(parser.parse_args(arguments)))


def replay(file: str, json: bool) -> None:
    """Check and print each game record in a file, and raise `Refused` if any is illegal."""
    show = _show_json if json else _show_sheet
    count = bad = 0
    with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as source:  # noqa: PTH123
        try:
            for line, verdict in read_records(source):
                show(line, verdict)
                count, bad = count + 1, bad + isinstance(verdict, BadRecord)
        except BadRecord as error:
            if json:
                _show_json(0, error)
            raise Refused(str(error)) from None
    sys.stdout.flush()
    if bad:
        raise Refused(f"Illegal records: {bad} of {count}")


def _show_json(line: int, verdict: Record | BadRecord) -> None:
    answer: dict[str, Any]
    if isinstance(verdict, BadRecord):
        answer = {"ok": False, "deal": verdict.deal, "move": verdict.move, "error": verdict.cause}
    else:
        state = verdict.state
        deals = [deal_record.points for deal_record in state.deals]
        answer = {"ok": True, "finished": state.over, "totals": state.totals(), "deals": deals}
        if numbers := state.scored_by_side():
            answer["by_side"] = numbers
    print(escape_controls(orjson.dumps(answer).decode()))


def _show_sheet(line: int, verdict: Record | BadRecord) -> None:
    if isinstance(verdict, BadRecord):
        print(f"Record at line {line}: {verdict}", file=sys.stderr)
    else:
        print(f"Record at line {line}: {score_sheet(verdict)}\n")
