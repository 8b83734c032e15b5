"""Withdraws an entrant who may be in a game, and says beforehand what can become of that game."""

from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from engine.translation import gettext as _
from games.services import lock_game
from tournaments.common.errors import Refused
from tournaments.common.locking import lock_open
from tournaments.competition.corrections import forfeits
from tournaments.competition.entrants import attendance
from tournaments.models import Account, Entrant, Seat, Table, Tournament

# The entrant plays the game to its end. Every other outcome is a forfeit, and a key of `forfeits.CONTINUATIONS`.
FINISH: Final = "finish"
OUTCOMES: Final = ("bot", "without", "end", FINISH)


class GameInProgress(NamedTuple):
    """A running game that depends on an entrant."""

    table: Table
    seats: list[int]
    # What can become of it if they withdraw, the likeliest first.
    outcomes: list[str]


def game_in_progress(entrant: Entrant) -> GameInProgress | None:
    """Return the game that would be left waiting if the entrant went home now, if there is one."""
    seats = _seats_in_use(entrant.seats.all())
    if not seats:
        return None
    table = seats[0].table
    return GameInProgress(table, [seat.number for seat in seats if seat.table == table], _outcomes(table, entrant))


def withdrawn_but_seated(tournament: Tournament) -> list[Seat]:
    """Return a seat of each withdrawn entrant on whom a running game still depends."""
    seats = Seat.objects.filter(entrant__tournament=tournament, entrant__status=Entrant.Status.WITHDRAWN)
    return list({seat.entrant_id: seat for seat in _seats_in_use(seats)}.values())


@transaction.atomic
def withdraw(*, entrant: Entrant, by: Account | None, then: str) -> None:
    """Withdraw an entrant, and do with any game that they are in as `then` says. It is one of `OUTCOMES`.

    Someone who was withdrawn to finish their game, and leaves before its end, can be withdrawn again.
    """
    lock_open(entrant.tournament)
    if found := game_in_progress(entrant):
        # Its last move may be on its way.
        lock_game(found.table.started_game_id)
    if then != FINISH and (found := game_in_progress(entrant)):
        if then not in found.outcomes:
            fault = _("That cannot be done at their table now. Choose one of: {choices}.")
            raise Refused(fault.format(choices=", ".join(found.outcomes)), field="then")
        *partners, last = found.seats
        for number in partners:
            forfeits.forfeit(table=found.table, number=number, by=by, then=forfeits.playing_on(found.table))
        forfeits.forfeit(table=found.table, number=last, by=by, then=then)
    attendance.set_status(entrant=entrant, by=by, status=Entrant.Status.WITHDRAWN)


def _seats_in_use(seats: QuerySet[Seat]) -> list[Seat]:
    running = seats.filter(table__game__isnull=False, table__game__finished_at=None)
    related = ("entrant__player", "entrant__partner", "table__game", "table__round", "table__tournament")
    return [seat for seat in running.select_related(*related).order_by("table", "number") if _in_use(seat)]


def _in_use(seat: Seat) -> bool:
    """Whether the seat is not forfeited, or is forfeited but an online game waits for its entrant's moves again."""
    game = seat.table.started_game
    if seat.number not in game.forfeited:
        return True
    return game.has_hands and not seat.bot and seat.entrant is not None and seat.player_id in seat.entrant.player_ids


def _outcomes(table: Table, leaver: Entrant) -> list[str]:
    assert table.round, "only a tournament's tables have entrants"
    game, play_on = table.started_game, forfeits.playing_on(table)
    sides = dict(table.seats.exclude(entrant=None).values_list("number", "entrant"))
    staying = len({*sides.values()} - {sides.get(number) for number in game.forfeited} - {leaver.pk})
    if table.match is not None and not game.deals_counted and staying > table.round.stage.bracket[table.match].advance:
        # Nothing would decide who goes on.
        return [play_on, FINISH]
    if play_on == "without" and staying < 2:
        return ["end", FINISH]
    short_handed = play_on == "without" and table.of_tournament.table_sizes.exact
    return ["end", play_on, FINISH] if short_handed or staying < 2 else [play_on, "end", FINISH]
