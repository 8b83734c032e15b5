"""Removing the other spellings of a member's name, which merging and imports leave."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from engine.translation import gettext as _
from tournaments.common.errors import Conflict
from tournaments.common.locking import lock_club
from tournaments.models import Club, Correction, Entrant, HistoryEntry, Player, Seat


def removable(club: Club, spellings: QuerySet[Player]) -> list[int]:
    """Return the ids of those that are only spellings, and not merged records that any history refers to."""
    ids = set(spellings.exclude(merged_into=None).values_list("pk", flat=True))
    return sorted(ids.difference(_referred_to(club)) if ids else ())


def _referred_to(club: Club) -> Iterable[int | None]:
    for sides in HistoryEntry.objects.filter(tournament__club=club).order_by().values_list("people", flat=True):
        yield from (pk for side in sides for pk in side)
    corrections = Correction.objects.filter(Q(table__club=club) | Q(table__tournament__club=club))
    for people, changes in corrections.order_by().values_list("people", "changes"):
        yield from (*people, *(change[0] for change in changes))
    # A discarded tournament may keep both records of one person.
    merged = club.players.exclude(merged_into=None)
    for model, roles in ((Entrant, ("player", "partner", "player_for", "partner_for")), (Seat, ("player", "left"))):
        rows = model._default_manager.filter(Q(*((f"{role}__in", merged) for role in roles), _connector=Q.OR))
        yield from (pk for row in rows.values_list(*roles) for pk in row)


@transaction.atomic
def remove(*, spelling: Player) -> None:
    """Delete a spelling, so that the name no longer stands for its member. Their games stay theirs."""
    lock_club(spelling.club_id)
    found = Player.objects.filter(pk=spelling.pk)
    if found.exists() and not removable(spelling.club, found):
        raise Conflict(
            _("{name} is in the history of a tournament or game, so that spelling stays.").format(name=spelling.name)
        )
    found.delete()
