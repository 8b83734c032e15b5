"""A real-cards table's QR code, with which anyone writes on its scorepad: making it, and whether it writes now.

It gives no seat, so it shows no hand and has no say in the result.
"""

from collections.abc import Iterable, Sequence
from typing import Final

from django.db import transaction
from django.db.models import Q

from engine.translation import gettext as _
from games.models import Game
from games.services import lock_game
from tournaments.clubs import access
from tournaments.common import history, live
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.common.locking import lock_club, lock_open
from tournaments.common.not_found import NotFound
from tournaments.common.visitors import Visitor
from tournaments.models import Account, Fixture, Round, Seat, Table, TableCode, Tournament

CLOSED: Final = "code_closed"
# A table's number, and its entrants in seat order.
Seating = tuple[int, tuple[int | None, ...]]


def find_code(key: str) -> TableCode:
    """Return the code with this key, whether or not it still writes, or raise 404."""
    found = TableCode.objects.select_related("table", "fixture__table").filter(key=key).first()
    if found is None:
        raise NotFound(_("No table has this code. Ask the organizer for the table’s score sheet."))
    return found


def code_held(visitor: Visitor, table: Table) -> TableCode | None:
    """Return the code of this table that the visitor has, the present one if they have several."""
    if not visitor.table_codes:
        return None
    return TableCode.objects.of_table(table).filter(key__in=visitor.table_codes).order_by("replaced").first()


def code_in_use(visitor: Visitor, table: Table, mine: Seat | None) -> TableCode | None:
    """Return the code by which the visitor writes. A player at the table, or an organizer, writes as themselves."""
    code = None if mine else code_held(visitor, table)
    return code if code and not access.manages_table(visitor, table) else None


def why_closed(code: TableCode) -> Conflict | None:
    """Return the refusal that this code gets now, or None if it writes. It reads the table afresh."""
    at = code.present_table
    table = at and Table.objects.select_related("game", "round", "tournament").filter(pk=at.pk).first()
    if code.replaced:
        cause = _("The organizer has replaced this table’s code. Ask for the new one.")
    elif table is None and code.fixture:
        cause = _("This match has not been started. A player or the organizer starts it.")
    elif table is None:
        cause = _("The draw has changed since this code was printed. Ask the organizer for the new one.")
    elif table.game is None:
        cause = _("This round has not started yet.")
    else:
        cause = _why_over(table, table.game)
    return Conflict(cause, code=CLOSED) if cause else None


def start_awaited(code: TableCode) -> Tournament | None:
    """Return the code's tournament, if the code only waits for its round or match to start."""
    owner, table = code.fixture or code.table, code.present_table
    tournament = owner.tournament if owner and not (code.replaced or (table and table.game_id)) else None
    return tournament if tournament and not (tournament.discarded_at or tournament.published_at) else None


def _why_over(table: Table, game: Game) -> str:
    if table.of_tournament.discarded_at:
        return _("This tournament has been discarded.")
    if table.round and table.round.withdrawn_at and table.league:
        return _("This game was cancelled, so its code no longer writes.")
    if table.round and table.round.withdrawn_at:
        return _("This round was withdrawn, so its codes no longer write. Ask the organizer for the new one.")
    if table.verdict == Table.Confirmation.CONFIRMED:
        return _("This table’s result is confirmed, so its code no longer writes. Only the organizer can change it.")
    if game.finished_at and not table.verdict:
        return _("This game is over, so its code no longer writes.")
    if not table.real_cards or game.turn is not None:
        return _("This table is playing online, and its code writes only while it plays with real cards.")
    return ""


def require_writing(code: TableCode | None) -> None:
    """Refuse if the visitor is writing with this code, and it does not write now. Call it with the game locked."""
    if code and (refusal := why_closed(code)):
        raise refusal


def writes(visitor: Visitor, table: Table) -> bool:
    """Return whether the visitor has a code that writes on this table's scorepad now."""
    code = code_held(visitor, table)
    return code is not None and why_closed(code) is None


def has_code(owner: Table | Fixture, tournament: Tournament) -> bool:
    """Return whether this table or match is played with real cards, and still to be settled."""
    table = owner.table if isinstance(owner, Fixture) else owner
    if table is None:
        return tournament.real_cards
    return table.real_cards and table.verdict != Table.Confirmation.CONFIRMED


def codes_for(tournament: Tournament, owners: Sequence[Table | Fixture]) -> dict[Table | Fixture, TableCode]:
    """Return the code of each of these that has one, making any that is missing. A match must be given as its fixture.

    Only an organizer may be shown them.
    """
    wanted = [each for each in owners if has_code(each, tournament)]
    found = _present(wanted)
    if len(found) < len(wanted):
        with transaction.atomic():
            lock_club(tournament.club_id)
            # Looked up again, in case the draw has changed or another organizer has printed meanwhile.
            found, ids = _present(wanted), [each.pk for each in wanted]
            there = {
                *tournament.tables.filter(pk__in=ids).only("pk", "tournament"),
                *tournament.fixtures.filter(pk__in=ids),
            }
            new = {each: _new_code(each) for each in wanted if each in there and each not in found}
            TableCode.objects.bulk_create(new.values())
        found |= new
    return found


def _present(owners: Sequence[Table | Fixture]) -> dict[Table | Fixture, TableCode]:
    tables, fixtures = ([each for each in owners if isinstance(each, kind)] for kind in (Table, Fixture))
    rows = TableCode.objects.filter(Q(table__in=tables) | Q(fixture__in=fixtures), replaced=False)
    return {Fixture(pk=row.fixture_id) if row.fixture_id else Table(pk=row.table_id): row for row in rows}


def _new_code(owner: Table | Fixture) -> TableCode:
    return TableCode(fixture=owner) if isinstance(owner, Fixture) else TableCode(table=owner)


def code_of(*, tournament: Tournament, owner: Table | Fixture) -> TableCode:
    """Return one table's or match's code, refusing if it has none."""
    owner = getattr(owner, "fixture", owner)
    if code := codes_for(tournament, [owner]).get(owner):
        return code
    raise Conflict(_("Only a table that plays with real cards has a code, until its result is confirmed."))


@transaction.atomic
def replace_code(*, tournament: Tournament, code: TableCode, by: Account | None) -> TableCode:
    """Stop a code from writing, and return the one that takes its place."""
    lock_open(tournament)
    code.refresh_from_db()
    owner, table = code.fixture or code.table, code.present_table
    if code.replaced or owner is None:
        raise Conflict(_("That code has already been replaced. Print the new one."))
    if table and table.game_id:
        lock_game(table.game_id)
        live.notify(table)
    code.replaced = True
    code.save(update_fields=["replaced"])
    (new := _new_code(owner)).save()
    # The history cannot refer to a table that a new draw would delete, so it names none.
    history.record(tournament, Action.CHANGED, by, settings=["table code"])
    return new


def preview_codes(tournament: Tournament) -> dict[Seating, TableCode]:
    """Return the codes that have been made for the previewed round, by the seating that was printed with each."""
    found = TableCode.objects.filter(table__tournament=tournament, table__game=None, replaced=False)
    codes = {code.table_id: code for code in found}
    seatings = _seatings(Seat.objects.filter(table__in=codes).select_related("table"))
    return {seating: codes[table] for table, seating in seatings.items()}


def keep_codes(round: Round, earlier: dict[Seating, TableCode]) -> None:
    """Give a new preview's tables the codes of those with the same number and seating, whose sheets are still right."""
    if earlier:
        for table, seating in _seatings(Seat.objects.filter(table__round=round).select_related("table")).items():
            if seating in earlier:
                earlier[seating].table_id = table
        tables = set(round.tables.values_list("pk", flat=True))
        TableCode.objects.bulk_update([each for each in earlier.values() if each.table_id in tables], ["table"], 200)


def _seatings(seats: Iterable[Seat]) -> dict[int, Seating]:
    found: dict[int, Seating] = {}
    for seat in seats:
        number, entrants = found.get(seat.table_id, (seat.table.number, ()))
        found[seat.table_id] = number, (*entrants, seat.entrant_id)
    return found
