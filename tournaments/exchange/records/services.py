"""Stores a file of game records as a club's games: all of them, or none."""

import io
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from django.db import IntegrityError, transaction

from engine.rules import changed_options
from engine.translation import gettext as _
from games.records.checking import Record
from games.records.errors import BadRecord
from games.records.files import MAX_FILE_BYTES, read_records
from games.records.writing import fingerprint
from games.services import transcribe
from tournaments.clubs import access
from tournaments.clubs.hosting import trials
from tournaments.common.errors import Refused
from tournaments.common.names import clean_name, has_email, is_blank
from tournaments.common.visitors import Visitor
from tournaments.exchange.records.own_games import RecordIndex
from tournaments.models import Club, Seat, Table
from tournaments.tokens import digest


class Imported(NamedTuple):
    """The outcome of importing a file of game records."""

    added: list[Table]
    # Records of games that the club already had, or that the file repeats.
    known: int
    # Added games that stop in the middle of a deal. That deal is kept, but has no replay.
    cut_short: int
    # Those of the known ones that are of games played in the club.
    played_here: int

    @property
    def summary(self) -> str:
        said = [_("Games added: {number:,}.").format(number=len(self.added))]
        if again := self.known - self.played_here:
            said.append(_("Already imported: {number:,}.").format(number=again))
        if self.played_here:
            said.append(_("Played in this club, so not added: {number:,}.").format(number=self.played_here))
        if self.cut_short:
            said.append(
                _("Stopping in mid-deal, with only their finished deals to replay: {number:,}.").format(
                    number=self.cut_short
                )
            )
        return " ".join(said)


def import_games(*, club: Club, file: IO[bytes], report: Callable[[str], None] = lambda _: None) -> Imported:
    """Import a file of game records into a club: all of them, or none. Games that it has already are passed over.

    One long transaction would stall every live table. So the whole file is checked first, each game is then stored
    where nobody can reach it, and all join the club at once. A retry picks up what a crash left.
    """
    trials.require_approved(club)
    content = file.read(MAX_FILE_BYTES + 1)
    imported_before = set(club.tables.exclude(fingerprint=None).values_list("fingerprint", flat=True))
    index, total = RecordIndex(), 0
    for total, record in enumerate(_checked(content), 1):
        if _mark(record, club) not in imported_before:
            index.add(total, record)
    own = index.find_in(club)
    tables: dict[str, Table] = {}
    cut_short = 0
    for number, record in enumerate(_checked(content), 1):
        if number in own.played or number in own.imported:
            continue
        mark = _mark(record, club)
        table = Table.objects.filter(fingerprint=mark).first() or _store(record, mark, club)
        if table.club_id is None and mark not in tables:
            tables[mark] = table
            cut_short += record.state.open is not None
        if number % 200 == 0:
            report(f"{number:,} of {total:,} records stored")
    for table in tables.values():
        table.club = club
    Table.objects.bulk_update(tables.values(), ["club"], batch_size=200)
    return Imported(list(tables.values()), total - len(tables), cut_short, len(own.played))


def remove_import(*, table: Table, visitor: Visitor) -> None:
    """Remove an imported game from its club.

    Its events stay, and importing it again brings it back.
    """
    if table.kind != Table.Kind.IMPORTED or table.club_id is None:
        raise Refused(_("Only an imported game can be removed."))
    access.require_organizer(visitor, table.club_id)
    Table.objects.filter(pk=table.pk).update(club=None)


def _mark(record: Record, club: Club) -> str:
    return digest(f"{club.pk} {fingerprint(*record)}")


def _checked(content: bytes) -> Iterator[Record]:
    try:
        for line, verdict in read_records(io.BytesIO(content)):
            if isinstance(verdict, BadRecord):
                raise _refusal(_("Record at line {line}: {cause}.").format(line=line, cause=verdict))
            try:
                names = tuple(_label(name, seat) for seat, name in enumerate(verdict.players))
            except Refused as error:
                cause = _("Record at line {line}: {key}: {cause}").format(line=line, key='"players"', cause=error)
                raise _refusal(cause) from None
            yield Record(names, verdict.state)
    except BadRecord as error:
        raise _refusal(f"{error}.") from None


def _label(name: str, seat: int) -> str:
    """Return the name to show for a seat of an imported game.

    A name that has an email address, or nothing visible, does not spoil the record. It is replaced by "Player N".
    """
    unfit = has_email(name[:500]) or (name.strip() and is_blank(name))
    return f"Player {seat + 1}" if unfit else clean_name(name)


def _refusal(cause: str) -> Refused:
    return Refused(_("{cause} Nothing was imported.").format(cause=cause), code="bad_record", field="file")


def _store(record: Record, mark: str, club: Club) -> Table:
    writer, rules = transcribe(record.state), record.state.setup.rules
    setup = {"game": rules.game, "options": changed_options(rules, len(record.players))}
    try:
        with transaction.atomic():
            writer.save()
            table = Table.objects.create(game=writer.game, fingerprint=mark, setup={**setup, "imported_by": club.pk})
            Seat.objects.bulk_create(
                Seat(table=table, number=number, label=name) for number, name in enumerate(record.players)
            )
    except IntegrityError:
        # The same file is being imported twice at once.
        return Table.objects.get(fingerprint=mark)
    return table
