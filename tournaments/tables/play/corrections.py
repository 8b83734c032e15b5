"""Reads corrections for display: what was corrected, by whom and why."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from engine.translation import gettext as _
from tournaments.models import Club, Correction, Player, Seat, Table, Tournament


class TotalChange(NamedTuple):
    name: str
    # None for someone who was not at the table until now.
    before: int | None
    after: int


class CorrectionDetail(NamedTuple):
    table: Table
    kind: str
    deal: int | None
    text: str
    author: str
    reason: str
    changes: Sequence[TotalChange]
    at: datetime


def corrections_of(of: Club | Tournament | Table) -> QuerySet[Correction]:
    """Return the corrections made at a table, in a tournament, or in a club's games outside tournaments.

    A tournament's and a club's are only their organizers'. A table's also include its players' own mends.
    """
    found = Correction.objects.select_related("by", "player", "table__round")
    if isinstance(of, Table):
        return found.filter(table=of)
    where = {"table__club" if isinstance(of, Club) else "table__tournament": of}
    return found.filter(**where).exclude(kind=Correction.Kind.MEND)


def get_corrections(found: Iterable[Correction]) -> list[CorrectionDetail]:
    """Describe these corrections for display, with the names of the people involved."""
    rows = list(found)
    ids = {player for row in rows for player in (*row.people, *(change[0] for change in row.changes))}
    names = dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))
    if guests := [-each for each in ids if each and each < 0]:
        names |= {
            -pk: label for pk, label in Seat.objects.filter(pk__in=guests, label__gt="").values_list("pk", "label")
        }
    someone = _("Someone")

    def see(row: Correction) -> CorrectionDetail:
        who, other, *__ = *(names.get(player, someone) for player in row.people), someone, someone
        text = Correction.Kind(row.kind).label.format(deal=row.deal, who=who, other=other)
        if row.kind == Correction.Kind.MEND and row.deal is None:
            text = _("Totals mended")
        # Translators: who made a correction, in place of a name.
        author = row.player.name if row.player else row.by.public_name if row.by else _("the organizer")
        if row.kind == Correction.Kind.MEND and row.table.tournament_id and not (row.player or row.by):
            # Translators: who mended a sheet without signing in, in place of a name.
            author = _("someone with the table’s code")
        if not (row.table.tournament_id or row.table.club_id):
            # Translators: who mended a sheet that belongs to no club, in place of a name.
            author = _("the scorekeeper")
        changes = [TotalChange(names.get(player, someone), before, after) for player, before, after in row.changes]
        return CorrectionDetail(row.table, row.kind, row.deal, text, author, row.reason, changes, row.at)

    return [see(row) for row in rows]
