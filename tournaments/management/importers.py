"""What the two spreadsheet importers share as commands: their options, and the wording of questions and reports."""

import gc
import shlex
from argparse import BooleanOptionalAction
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from django.core.management import CommandParser

from games.escaping import escape_controls
from tournaments.common.errors import Refused
from tournaments.exchange.forms import ChoicesForm
from tournaments.exchange.near_names import NEAR, NearNames
from tournaments.exchange.parsers.faults import Question
from tournaments.exchange.parsers.grids import read_file
from tournaments.exchange.parsers.layout import Layout

# How to answer the questions that may come with no choices.
_EXAMPLES: Final = {"date": "Add --date YYYY-MM-DD.", "columns": "To say which column is which, add --columns."}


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
        answers = [f"Add {_as_typed(question.option, value)} for: {title}" for value, title in question.choices]
        raise Refused("\n".join(filter(None, [str(question), *answers, _EXAMPLES.get(question.option)]))) from None


@contextmanager
def without_collecting() -> Iterator[None]:
    """Pause the garbage collector. A large file's rows all stay in use, and scanning them takes a fifth of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _as_typed(option: str, value: object) -> str:
    flag, text = f"--{option.replace('_', '-')}", str(value)
    if option == "header":
        return flag if text.lower() == "true" else "--no-header"
    return f"{flag}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def _in_force(layouts: Sequence[Layout], options: Mapping[str, Any]) -> Iterator[str]:
    """Yield the options that would read the file in the same way: what was understood, and all that was given."""
    first = layouts[0]
    chosen: dict[str, object] = {
        "layout": first.kind if all(each.kind == first.kind for each in layouts) else "",
        "columns": first.listed,
        "encoding": first.grid.encoding,
        "sheet": "" if layouts[1:] else first.grid.name,
    }
    chosen |= {option: options[option] for option in ChoicesForm.base_fields if options.get(option) is not None}
    yield from (_as_typed(option, value) for option, value in chosen.items() if value != "")
    yield from (_as_typed(option, value) for option in ("same", "new_email") for value in options.get(option) or ())


def remarks(layouts: Sequence[Layout], options: Mapping[str, Any], notes: Iterable[str], near: NearNames) -> str:
    """Return the lines that say how a file was read, what in it looks odd, and which names are nearly others."""
    lines = [f"Read with {' '.join(_in_force(layouts, options))}", *notes]
    for each in near.found:
        hint = f" If they are one, use {_as_typed('same', f'{each.name}={each.like[0]}')}, or merge them."
        lines.append(each.note + hint * (each.same_as is None))
    return escape_controls("\n".join(lines), lines=True)


def content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return read_file(file)
