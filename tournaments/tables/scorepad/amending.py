"""Helpers for changing a score sheet, shared by a table's own mends and an organizer's corrections."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from engine.errors import GameError
from engine.rules import by_side
from engine.translation import gettext as _
from engine.translation import ngettext
from games import event_types
from games.records.errors import BadRecord
from games.services import Writer
from games.sides import SIDES
from tournaments.common import history, limits, snapshots
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.models import Correction, Round, Seat, Table
from tournaments.tables.play.selectors import seats_at


@contextmanager
def refusing_bad_tallies(seats: Sequence[Seat]) -> Iterator[None]:
    """Turn a GameError or BadRecord raised in the block into Refused, naming the player at fault if known."""
    try:
        yield
    except GameError as error:
        raise Refused(f"{error.describe([seat.name for seat in seats])}.", code=error.code) from None
    except BadRecord as error:
        raise Refused(f"{error}.", code="bad_tally") from None


def follow_first(writer: Writer, entry: Mapping[str, Any]) -> None:
    """Change the first Kingdom's owner if the entry names a different one.

    In Trix, the first deal's entry says who held the seven of hearts.
    """
    if entry.get("first", writer.state.setup.first) != writer.state.setup.first:
        if writer.was_dealt_online():
            raise Refused(_("Deals have been dealt online, so who owned the first Kingdom cannot change."))
        writer.amend(event_types.FIRST, seat=entry["first"])


def amend_tally(writer: Writer, deal: int, entry: Mapping[str, Any], request_id: str) -> None:
    """Replace a finished deal's tally with a scorepad entry."""
    follow_first(writer, entry)
    tally = {name: value for name, value in entry.items() if name != "first"}
    writer.amend(event_types.CORRECTED, deal, data=tally, request_id=request_id)


def totals_by_player(table: Table, writer: Writer) -> dict[int, int]:
    """Save the writer's pending events, and return each player's total by `Seat.person`."""
    writer.save()
    return {seat.person: writer.game.totals[seat.number] for seat in seats_at(table) if seat.person}


def record_correction(table: Table, writer: Writer, before: Mapping[int, int], row: Correction) -> None:
    """Save the Correction that explains the latest event, with the totals that it changed.

    `before` is each player's total until then. Raises Conflict if the game has had too many corrections.
    """
    # Each one makes the game's log longer to replay.
    if table.corrections.count() >= limits.CORRECTIONS + (100 if row.by else 0):
        raise Conflict(
            ngettext(
                "This game has had {count} correction, which is the most allowed.",
                "This game has had {count} corrections, which is the most allowed.",
                limits.CORRECTIONS,
            ).format(count=limits.CORRECTIONS)
        )
    after = totals_by_player(table, writer)
    if writer.state.setup.rules.partners and writer.game.events.filter(data__has_key=SIDES).exists():
        before, after = _for_pairs(table, before, after)
    row.table, row.seq = table, writer.seq
    row.changes = [
        [player, before.get(player), total] for player, total in after.items() if total != before.get(player)
    ]
    row.save()
    if row.kind != Correction.Kind.MEND or writer.game.finished_at:
        values = _seating(table) if row.kind == Correction.Kind.RESEAT else None
        history.record(table.tournament, Action.CORRECTED, row.by, table=table, values=values)


def _for_pairs(
    table: Table, before: Mapping[int, int], after: Mapping[int, int]
) -> tuple[dict[int, int], dict[int, int]]:
    """Give each player their pair's totals, for a game in which a partner's own share is not known."""
    pairs = [[seat.person for seat in side if seat.person] for side in by_side(seats_at(table), True)]

    def added(totals: Mapping[int, int]) -> dict[int, int]:
        return {
            player: sum(totals.get(each, 0) for each in pair) for pair in pairs for player in pair if player in totals
        }

    return added(before), added(after)


def _seating(table: Table) -> snapshots.Snapshot:
    round = Round.objects.filter(tables=table)
    return snapshots.of_tables(Table.objects.filter(pk=table.pk)) | snapshots.of_rounds(round, "sitting_out", "matches")
