"""Arguments that several commands share, and helpers for their input and output."""

import sys
from codecs import iterdecode
from collections.abc import Iterable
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
from tournaments.models import Club, Tournament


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
