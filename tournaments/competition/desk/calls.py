"""Selectors for the tables that are calling the organizer, each with who called and why."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from django.db.models import F, Q, QuerySet

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.models import HistoryEntry, Player, Table, Tournament
from tournaments.tables.selectors import with_seats

Action = HistoryEntry.Action

# For each entry of the history that calls the organizer: the cause's name in the API, and its sentence.
CAUSES: Final[dict[str, tuple[str, str]]] = {
    Action.CALLED: ("player", gettext_noop("{who} asked for you.")),
    Action.CALLED_BY_CODE: ("code", gettext_noop("Someone with the table’s code asked for you.")),
    Action.DEAL_AFTER_END: ("late_deal", gettext_noop("Deal {number} arrived after the game was ended.")),
    Action.DISPUTED: ("dispute", gettext_noop("{who} says that the sheet is wrong.")),
    Action.GAME_STOPPED_BY: ("stopped", gettext_noop("{who} stopped the game, and wants it cancelled.")),
}
_DISPUTES: Final = (Action.DISPUTED, Action.GAME_STOPPED_BY)


class Reason(NamedTuple):
    """One reason why a table is calling."""

    cause: str
    player: int | None
    deal: int | None
    text: str


class Call(NamedTuple):
    table: Table
    # The earliest first. A call from before reasons were kept has none.
    reasons: Sequence[Reason]


def calling_tables(tournament: Tournament) -> QuerySet[Table]:
    """Return the tables that are calling or disputed, the longest waiting first."""
    found = tournament.tables.standing().filter(Q(called_at__isnull=False) | Q(verdict=Table.Confirmation.DISPUTED))
    return with_seats(found.order_by(F("called_at").asc(nulls_first=True), "pk"))


def describe_calls(calling: Iterable[Table]) -> list[Call]:
    """Give each calling table its reasons, from the history, in the reader's language."""
    tables = list(calling)
    entries = list(HistoryEntry.objects.filter(table__in=tables, action__in=CAUSES).defer("values").order_by("pk"))
    players = Player.objects.select_related("merged_into").in_bulk(
        [each.people[0][0] for each in entries if each.people]
    )

    def reason(entry: HistoryEntry) -> Reason:
        cause, sentence = CAUSES[entry.action]
        player = players.get(entry.people[0][0]) if entry.people else None
        player = player and (player.merged_into or player)
        # Isolated, as a name in another script would otherwise reorder the sentence.
        who = f"\u2068{player.name}\u2069" if player else _("Someone")
        return Reason(
            cause, player.pk if player else None, entry.number, _(sentence).format(who=who, number=entry.number)
        )

    return [Call(table, [reason(each) for each in _standing(table, entries)]) for table in tables]


def _standing(table: Table, entries: Sequence[HistoryEntry]) -> list[HistoryEntry]:
    """Return the table's entries that have not been dealt with. A dispute outlasts the answer to its call."""
    own = [each for each in entries if each.table_id == table.pk]
    disputes = [each for each in own if each.action in _DISPUTES and table.verdict == Table.Confirmation.DISPUTED]
    return [
        each
        for each in own
        if each in disputes[-1:] or (each.action not in _DISPUTES and table.called_at and each.at >= table.called_at)
    ]
