"""Removing a person. Their results stay under no name, so that nobody else's change."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from tournaments.errors import Conflict
from tournaments.models import Account, Application, Correction, Entrant, Player, Seat
from tournaments.names import name_key, unnumbered
from tournaments.services import attendance, devices, members
from tournaments.site import live

_ACTIVE = (Entrant.Status.PRESENT, Entrant.Status.EXPECTED, Entrant.Status.WAITING)


@transaction.atomic
def erase(*, player: Player, by: Account | None) -> None:
    """Logs, the history and editions hold ids alone. What needs clearing is their row, and text that people typed."""
    club = player.club
    entries = Entrant.objects.filter(Q(player=player) | Q(partner=player), status__in=_ACTIVE)
    for entrant in entries.filter(tournament__published_at=None, tournament__discarded_at=None):
        attendance.set_status(entrant=entrant, by=by, status=Entrant.Status.WITHDRAWN)
    members.lock_club(club)
    if (
        devices.running_seats(player)
        .filter(table__tournament__isnull=False, table__tournament__discarded_at=None)
        .exists()
    ):
        raise Conflict(
            f"{player.name} is at a table now. End that game, or record their forfeit with a substitute, first."
        )
    members.revoke_links(player=player)
    records = list(club.players.filter(Q(pk=player.pk) | Q(merged_into=player)))
    names = [unnumbered(each.name) for each in records]
    whole = _pattern([*(each.name for each in records), *names, *(each.email for each in records if each.email)])
    label = f"Former member {player.pk}"
    _relabel(
        Seat.objects.filter(Q(table__club=club) | Q(table__club=None, table__fingerprint__isnull=False)), names, label
    )
    for application in Application.objects.filter(tournament__club=club):
        if whole.search(f"{application.name}\n{application.partner}") or application.device == player.device:
            application.delete()
    _scrub(club.tournaments.all(), ("name", "announcement"), whole)
    _scrub(club.seasons.all(), ("name",), whole)
    corrections = Correction.objects.filter(table__tournament__club=club).exclude(reason="")
    _scrub(corrections, ("reason",), whole)
    # At their own table, a first name or a surname alone means them.
    own = corrections.filter(table__in=Seat.objects.filter(Q(player=player) | Q(left=player)).values("table"))
    _scrub(own, ("reason",), _pattern(word for name in names for word in name.split() if len(word) > 2))
    for each in records:
        Player.objects.filter(pk=each.pk).update(
            name=label,
            name_key=name_key(f"former member {each.pk}"),
            email="",
            device="",
            previous_device="",
            erased=True,
        )
    live.notify(club)


def _pattern(texts: Iterable[str]) -> re.Pattern[str]:
    spelt = (r"\s+".join(map(re.escape, text.split())) for text in sorted(texts, key=len, reverse=True))
    return re.compile(rf"(?<!\w)(?:{'|'.join(spelt) or '(?!)'})(?!\w)", re.IGNORECASE)


def _scrub(rows: QuerySet[Any], fields: Sequence[str], pattern: re.Pattern[str]) -> None:
    for pk, *texts in list(rows.values_list("pk", *fields)):
        if (clean := [pattern.sub("…", text) for text in texts]) != texts:
            rows.model.objects.filter(pk=pk).update(**dict(zip(fields, clean, strict=True)))


def _relabel(seats: QuerySet[Seat], names: Sequence[str], label: str) -> None:
    """Guests and the players of imported records are names, with no member behind them."""
    keys, named = set(map(name_key, names)), seats.exclude(label="")
    theirs = [each for each in set(named.values_list("label", flat=True)) if name_key(each) in keys]
    Seat.objects.filter(pk__in=named.filter(label__in=theirs).values("pk")).update(label=label, guest="")
