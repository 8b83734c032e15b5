"""Arguments that several commands share, and helpers for their input and output."""

import shlex
import sys
from argparse import BooleanOptionalAction
from codecs import iterdecode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.db.models import Q

from engine.rules import GAMES
from games.escaping import escape_controls
from tournaments.clubs.members.services import token_in
from tournaments.common.errors import Refused
from tournaments.common.numbers import whole_number
from tournaments.exchange.exports.spreadsheets import CONTENT_TYPES
from tournaments.exchange.near_names import NEAR, NearNames
from tournaments.exchange.parsers.faults import Question
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.parsers.layout import Layout
from tournaments.models import Club, Tournament

# How to answer the questions that may come with no choices.
_EXAMPLES = {"date": "Add --date YYYY-MM-DD.", "columns": "To say which column is which, add --columns."}


def club_called(slug: str) -> Club:
    """Return the club with this slug, or refuse."""
    club = Club.objects.filter(slug=slug).first()
    if club is None:
        raise Refused(f"There is no club {slug}. Create it with create_club.")
    return club


def tournament_called(id_or_link: str) -> Tournament:
    """Return the tournament with this id, key or link, or refuse."""
    wanted = token_in(id_or_link)
    tournament = Tournament.objects.filter(Q(pk=pk) if (pk := whole_number(wanted)) else Q(key=wanted)).first()
    if tournament is None:
        raise Refused(f"There is no tournament {wanted}.")
    return tournament


def add_pool(parser: CommandParser) -> None:
    """Add the options that choose a club's rating pool: --club, --game and --partners."""
    parser.add_argument("--club", required=True, metavar="SLUG")
    parser.add_argument("--game", required=True, choices=GAMES)
    parser.add_argument("--partners", action="store_true", help="Trix in pairs")


def add_import_options(parser: CommandParser, example: str, roles: Iterable[str]) -> None:
    """Add the options that both importers have. `example` is a value for --columns, made of `roles`."""
    parser.add_argument("--columns", help=f"which is which, like {example}. Each is empty or: {', '.join(roles)}")
    parser.add_argument("--header", action=BooleanOptionalAction, help="whether it has a header row")
    parser.add_argument("--sheet", metavar="NAME", help="which of a workbook's")
    parser.add_argument("--encoding", help="a text file's, such as utf-8 or cp1250. Default: as the file shows")
    parser.add_argument(
        "--same", action="append", metavar="SPELLING=NAME", help="take a name that is nearly another for that person"
    )
    parser.add_argument("--near", choices=NEAR, help="whether all other such names are the same people. Default: not")
    parser.add_argument("--dry-run", action="store_true", help="say what would happen, and store nothing")


@contextmanager
def naming_the_option() -> Iterator[None]:
    """Add to an importer's question the options that answer it."""
    try:
        yield
    except Question as question:
        flag = f"--{question.option.replace('_', '-')}"
        answers = [f"Add {_as_typed(flag, value)} for: {title}" for value, title in question.choices]
        raise Refused("\n".join(filter(None, [str(question), *answers, _EXAMPLES.get(question.option)]))) from None


def _as_typed(flag: str, value: str) -> str:
    if flag == "--header":
        return flag if value == "true" else "--no-header"
    return f"{flag}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"


def remarks(layouts: Sequence[Layout], notes: Iterable[str], near: NearNames) -> str:
    """Return the lines that say how a file was read, what in it looks odd, and which names are nearly others."""
    grid, kind = layouts[0].grid, layouts[0].kind
    how = [f"--layout {kind}"] * bool(kind) + [f"--columns {layouts[0].listed}"]
    how += [f"--encoding {grid.encoding}"] * bool(grid.encoding)
    lines = [f"Read with {' '.join(how)}", *notes]
    for each in near.found:
        hint = f" If they are one, use --same {shlex.quote(f'{each.name}={each.like[0]}')}, or merge them."
        lines.append(each.note + hint * (each.same_as is None))
    return escape_controls("\n".join(lines), lines=True)


def content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return read_file(file)


def add_output(parser: CommandParser) -> None:
    """Add the --format and --output options."""
    parser.add_argument("--format", choices=CONTENT_TYPES, help="default: the output's extension, or csv")
    parser.add_argument("--output", type=Path, help="default: standard output")


def format_in(options: dict[str, Any]) -> str:
    """Return the output format: --format, or else the extension of --output, or else csv."""
    extension = options["output"].suffix.lower().removeprefix(".") if options["output"] else ""
    return str(options["format"] or (extension if extension in CONTENT_TYPES else "csv"))


def write(chunks: Iterable[bytes], output: Path | None, format: str) -> None:
    """Write an export to the output file, or else to standard output. Refuse to print a binary one in a terminal."""
    if output:
        with output.open("wb") as file:
            file.writelines(chunks)
    elif format in ("xlsx", "zip") and sys.stdout.isatty():
        raise Refused("That file cannot be shown in a terminal. Add --output FILE.")
    elif format in ("xlsx", "zip"):
        sys.stdout.buffer.writelines(chunks)
    else:
        sys.stdout.buffer.writelines(escape_controls(each, lines=True).encode() for each in iterdecode(chunks, "utf-8"))
