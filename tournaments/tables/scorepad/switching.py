"""Switches a table between real cards and online play."""

from django.db import transaction

from engine.translation import gettext as _
from games import event_types
from games.models import Game
from tournaments.common import history
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.models import Account, Table
from tournaments.tables.play import services as play_services
from tournaments.tables.play.selectors import seats_at
from tournaments.tables.play.table_state import bump_scorepad_revision, lock_table, require_playing, set_fields


@transaction.atomic
def set_real_cards(*, table: Table, by: Account | None, real_cards: bool) -> None:
    """Switch a table to real cards or to online play.

    An online deal in which someone has moved is played out first.
    """
    lock_table(table)
    if real_cards == table.real_cards:
        return
    if table.duplicate:
        raise Conflict(_("A duplicate stage is played online, so that every table gets the same cards."))
    # A leaver's seat is the bot's online, and stays empty at a real table.
    forfeited = Game.objects.filter(pk=table.game_id or 0).values_list("forfeited", flat=True).first() or []
    deserted = table.seats.filter(number__in=forfeited, left=None)
    if real_cards and table.seats.filter(bot=True).exclude(pk__in=deserted).exists():
        raise Conflict(_("The bot cannot hold real cards. Give its seat to a person first."))
    if table.game_id is None:
        set_fields(table, real_cards=real_cards)
        # The history cannot refer to a table that a new draw would delete.
        history.record(table.tournament, Action.CHANGED, by, settings=["real cards at a table"])
        return
    with play_services.playing(table) as (writer, seats):
        require_playing(table)
        set_fields(table, real_cards=real_cards)
        if real_cards and writer.state.open and not play_services.last_move_by_a_person(writer):
            writer.amend(event_types.GATHERED)
        elif not (real_cards or writer.state.open):
            bump_scorepad_revision(table)
            deserted.update(bot=True)
            seats[:] = seats_at(table)
            writer.deal_next(keep_first=False)
    history.record(table.tournament, Action.REAL_CARDS if real_cards else Action.ONLINE, by, table=table)
