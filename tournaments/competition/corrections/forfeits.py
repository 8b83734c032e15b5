"""Services for forfeits, when someone leaves in the middle of a game or never comes to it."""

from typing import Final

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy

from engine.translation import gettext as _
from tournaments.clubs.members import services as members_services
from tournaments.clubs.members import signing_out
from tournaments.common import history, live, snapshots
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open
from tournaments.common.names import clean_person_name
from tournaments.models import Account, Entrant, Player, Seat, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.table_state import set_fields
from tournaments.tables.seats import handovers

CONTINUATIONS: Final = {
    "bot": gettext_lazy("The bot plays on"),
    "without": gettext_lazy("The others play on without them"),
    "substitute": gettext_lazy("A substitute plays on"),
    "end": gettext_lazy("End the game"),
}


@transaction.atomic
def forfeit(*, table: Table, number: int, by: Account | None, then: str, substitute: str = "") -> Seat:
    """Record a forfeit for seat `number`, continue or end the game as `then` says, and return the seat.

    `then` is a key of `CONTINUATIONS`. The seat's entrant earns what an absence would, whoever plays on.
    Calling it again for the same seat only changes who plays on.
    """
    tournament = table.tournament
    if tournament is None:
        raise Refused(_("Only a tournament game can be forfeited."))
    lock_open(tournament)
    with play_services.playing(table) as (writer, seats):
        seat = play_services.get_seat(seats, number)
        if writer.state.over:
            raise Conflict(_("This table has already finished."), code="game_over")
        if seat.entrant_id is None:
            raise Refused(_("That seat is the bot’s own."))
        if number not in writer.game.forfeited:
            writer.forfeit(number)
            history.record(tournament, Action.FORFEITED, by, seat.player, table=table)
        if then == "end":
            play_services.end_game(table, writer, seats, by)
        elif then == "substitute":
            name = clean_person_name(substitute, "substitute")
            take_over(seat, table, members_services.find_or_add(club=tournament.club, names=[name])[name], by)
        elif (then == "without") != plays_real_cards(table):
            raise Refused(
                _("With real cards the others play on by themselves, and online the bot joins them."), field="then"
            )
        elif then == "bot":
            seat.bot = True
            seat.save(update_fields=["bot"])
            set_fields(table, real_cards=False)
    live.notify(table)
    play_services.call_next(table, writer.game, seats)
    return seat


def plays_real_cards(table: Table) -> bool:
    """Return whether the table is set to real cards and has no online turn pending."""
    return Table.objects.filter(pk=table.pk, real_cards=True, game__turn=None).exists()


def playing_on(table: Table) -> str:
    """Return the key of `CONTINUATIONS` by which this table plays on with nobody in a leaver's place."""
    return "without" if plays_real_cards(table) else "bot"


def take_over(seat: Seat, table: Table, player: Player, by: Account | None) -> None:
    """Put `player` in the seat as a substitute, in place of its player or the bot.

    The substitute gets the hand in progress only if the others agree, as after a change of device.
    """
    if player != seat.player:
        if signing_out.running_seats(player).filter(table__tournament=table.tournament_id).exists():
            raise Refused(_("{name} is playing at a table now.").format(name=player.name), field="substitute")
        entries = Entrant.objects.filter(Q(player=player) | Q(partner=player), tournament=table.tournament_id)
        if entries.filter(status=Entrant.Status.DISQUALIFIED).exists():
            raise Refused(_("{name} is disqualified.").format(name=player.name), field="substitute")
        handovers.hand_to_substitute(table, seat, player)
        leaver, seat.player, seat.left_id = seat.player, player, seat.left_id or seat.player_id
        seat.save(update_fields=["left", "player"])
        values = snapshots.of_tables(Table.objects.filter(pk=table.pk))
        history.record(table.tournament, Action.SEAT_TAKEN, by, leaver, player, table=table, values=values)
    seat.bot = False
    seat.save(update_fields=["bot"])
    live.notify(player)
