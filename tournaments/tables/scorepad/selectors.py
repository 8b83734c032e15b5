"""Reads a table's score sheet, with all that a scorepad needs to go on offline. It holds no cards."""

from collections.abc import Sequence
from typing import Any

from games import log, scorepad
from games.event_types import FORFEIT, TALLY
from games.models import DealResult, Game
from games.setup import Setup
from games.variants import variant_of
from tournaments.clubs import access
from tournaments.common.names import short_names
from tournaments.common.visitors import Visitor
from tournaments.models import Correction, Seat, Table
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.sheet import SheetLine, sheet_of
from tournaments.tables.scorepad import codes
from tournaments.tables.scorepad.confirming import written_by_code


def entries_on(table: Table, setup: Setup) -> list[dict[str, Any]]:
    """Return the tallies of a table's finished deals, in the scorepad's standard form."""
    tallies = DealResult.objects.filter(game=table.game_id).values_list("number", "tally")
    return [_entry(setup, number, tally) for number, tally in tallies]


def _entry(setup: Setup, number: int, tally: dict[str, Any]) -> dict[str, Any]:
    return scorepad.read_entry(setup, number, {**tally, "first": setup.first})


def mendable(table: Table, at_the_table: bool) -> set[int]:
    """Return the numbers of the deals that can be changed on the scorepad without giving a reason.

    These are the deals that the table wrote itself, until it confirms the result or the organizer rules on them. An
    organizer with no seat can mend only a sheet that nobody at the table has written on or disputed.
    """
    if table.verdict == Table.Confirmation.CONFIRMED or table.voided_at:
        return set()
    if not at_the_table and (table.verdict == Table.Confirmation.DISPUTED or table.writers.at_the_table().exists()):
        return set()
    ruled = table.corrections.filter(kind__in=(Correction.Kind.TALLY, Correction.Kind.VOID)).values("deal")
    return set(table.started_game.events.filter(type=TALLY).exclude(deal__in=ruled).values_list("deal", flat=True))


def _left_in(game: Game, seats: Sequence[Seat]) -> dict[int, int]:
    """Return, by seat, the deal in which a player left and was not replaced."""
    gone = [seat.number for seat in seats if seat.number in game.forfeited and not seat.left_id]
    deals = dict(game.events.filter(type=FORFEIT).order_by("seq").values_list("seat", "deal")) if gone else {}
    # After a swap of seats, the log may have the forfeit under another number.
    return {number: deals.get(number, game.deals_finished + 1) for number in gone}


def get_pad(visitor: Visitor, table: Table, by_side: bool = False) -> dict[str, Any]:
    """Return the scorepad's data for this visitor: the seats, the sheet, the deals' questions and what is allowed.

    With `by_side`, a partners' game has its questions and all its tallies by side.
    """
    game = table.game = Game.objects.get(pk=table.started_game_id)
    setup, seats = log.load_recent(game).setup, seats_at(table)
    variant = variant_of(setup.rules)
    mine, manages_table = visitor.seat_among(seats), access.manages_table(visitor, table)
    at_the_table = bool(mine) or (not manages_table and codes.writes(visitor, table))
    own = mendable(table, at_the_table) if at_the_table or manages_table else set()
    draft = table.draft if table.draft and table.draft["deal"] == game.deals_finished + 1 else None
    confirmed = set(table.writers.filter(confirmed_seq=game.seq).values_list("side", flat=True))
    if by_code := written_by_code(table):
        confirmed = set(table.signatures.filter(seq=game.seq).values_list("side", flat=True))
    side_forms = scorepad.side_forms(setup)
    by_side = by_side and bool(side_forms)
    left_in = _left_in(game, seats)

    def tally(line: SheetLine) -> dict[str, Any]:
        entry = _entry(setup, line.number, line.tally)
        return scorepad.for_sides(setup, entry) if by_side else entry

    def may(deal: int) -> str:
        if game.totals_only or table.voided_at:
            return ""
        return "mend" if deal in own else "correct" if manages_table else ""

    return {
        "key": table.key,
        "seq": game.seq,
        "revision": table.revision,
        "seat_swaps": list(table.seat_swaps.values("revision", "order", "scores_follow")),
        "seats": [
            {"name": seat.name, "short": short, "total": total, "forfeited": seat.number in game.forfeited}
            | {"empty": seat.number in left_in and not variant.fixed_seats(), "left_in": left_in.get(seat.number)}
            for seat, short, total in zip(seats, short_names([each.name for each in seats]), game.totals, strict=True)
        ],
        "me": mine.number if mine else None,
        "partners": setup.rules.partners,
        "first": setup.first if game.deals_finished or not variant.opening_card else None,
        "deals": scorepad.schedule(setup),
        "forms": side_forms if by_side else scorepad.forms(setup),
        "side_forms": side_forms,
        "sheet": [
            {
                "deal": line.number,
                "tally": tally(line),
                "points": line.points,
                "by_side": line.by_side,
                "voided": line.voided,
                "may": may(line.number),
            }
            for line in sheet_of(game.pk)[: game.deals_finished]
        ],
        "penalties": [{"seat": seat, "points": points} for seat, points in game.penalties],
        "totals_only": game.totals_only,
        "draft": draft,
        "over": game.finished_at is not None,
        "verdict": table.verdict,
        "rated": bool(table.tournament_id or table.rated),
        "voided": table.voided_at is not None,
        "confirmed_by": [seat.number for seat in seats if table.side_of(seat) in confirmed],
        "written_by_code": by_code,
        "late_deals": list(table.deal_times.filter(late=True).values("deal", "finished_at", "received_at")),
        "writable": (at_the_table or manages_table) and table.real_cards and game.turn is None and not game.finished_at,
    }
