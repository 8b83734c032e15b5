"""Reads the totals of a paper sheet, for a first result and for a correction alike."""

from collections.abc import Sequence

from engine.translation import gettext as _
from engine.translation import ngettext
from games.models import Game
from games.services import Writer
from games.state import Totals
from games.totals import side_penalties
from tournaments.common.errors import Refused
from tournaments.models import Table
from tournaments.tables.scorepad.confirming import Signer


def read_totals(writer: Writer, totals: Sequence[int], deals: int | None, penalties_included: bool | None) -> Totals:
    """Turn totals by side into what the log stores: by seat, and without the game's penalties.

    They cover the whole game unless `deals` says otherwise.
    """
    setup = writer.state.setup
    sides = 2 if setup.rules.partners else setup.seats
    if len(totals) != sides:
        wanted = (
            ngettext("Give {count} total, one for each pair.", "Give {count} totals, one for each pair.", sides)
            if setup.rules.partners
            else ngettext(
                "Give {count} total, one for each player.", "Give {count} totals, one for each player.", sides
            )
        )
        raise Refused(wanted.format(count=sides), field="totals")
    penalties = side_penalties(writer.game.penalties, sides)
    if any(penalties) and penalties_included is None:
        raise Refused(
            _("This game has a penalty. Say whether these totals already include it."),
            code="penalties_unclear",
            field="penalties_included",
        )
    played = [total - each * bool(penalties_included) for total, each in zip(totals, penalties, strict=True)]
    return Totals([*played, *[0] * (setup.seats - sides)], writer.state.deal_count if deals is None else deals)


def may_retype(table: Table, game: Game, signer: Signer) -> bool:
    """Whether this person's side typed the game's totals, and can still change them, as they are not confirmed."""
    unsettled = game.totals_only and table.verdict != Table.Confirmation.CONFIRMED and not table.voided_at
    return unsettled and any(map(signer.wrote, table.writers.all()))
