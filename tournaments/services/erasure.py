"""Removing a person. Their results stay under no name, so that nobody else's change."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from engine.words import say
from tournaments.errors import Conflict
from tournaments.models import Account, Application, Correction, Entrant, Player, Seat, Tournament
from tournaments.names import name_key, unnumbered
from tournaments.services import attendance, devices, history, members
from tournaments.services.history import Action
from tournaments.services.locking import lock_club
from tournaments.services.waiting import admit_waiting
from tournaments.sights import snapshots
from tournaments.site import live

_ACTIVE = (Entrant.Status.PRESENT, Entrant.Status.EXPECTED, Entrant.Status.WAITING)


@transaction.atomic
def erase(*, player: Player, by: Account | None) -> None:
    """Logs, the history and editions hold ids alone. What needs clearing is their row, and text that people typed."""
    club = player.club
    lock_club(club.pk)
    entries = Entrant.objects.filter(Q(player=player) | Q(partner=player), status__in=_ACTIVE)
    for entrant in entries.filter(tournament__published_at=None, tournament__discarded_at=None):
        attendance.set_status(entrant=entrant, by=by, status=Entrant.Status.WITHDRAWN)
    running = devices.running_seats(player)
    if running.filter(table__tournament__isnull=False, table__tournament__discarded_at=None).exists():
        raise Conflict(
            say("{name} is at a table now. End that game, or give their seat to a substitute, first.", name=player.name)
        )
    running.update(bot=True)
    members.revoke_links(player=player)
    records = list(club.players.filter(Q(pk=player.pk) | Q(merged_into=player)))
    keys, label = {unnumbered(each.name_key) for each in records}, f"Former member {player.pk}"
    # Guests and the players of imported records are names, with no member behind them.
    seats = Seat.objects.filter(Q(table__club=club) | Q(table__setup__imported_by=club.pk)).exclude(label="")
    theirs = [each for each in set(seats.values_list("label", flat=True)) if name_key(each) in keys]
    seats.filter(label__in=theirs).update(label=label)
    for application in Application.objects.filter(tournament__club=club):
        if keys & {name_key(application.name), name_key(application.partner)}:
            application.delete()
            if not (application.tournament.published_at or application.tournament.discarded_at):
                admit_waiting(application.tournament)
    _scrub_texts(player, records)
    for each in records:
        cleared = {"email": "", "device": "", "previous_device": "", "erased": True}
        Player.objects.filter(pk=each.pk).update(name=label, name_key=f"former member {each.pk}", **cleared)
    live.notify(club)


def withdraw_erased(tournament: Tournament) -> None:
    """For one that was closed when they were erased, and is opened again."""
    gone = tournament.entrants.filter(Q(player__erased=True) | Q(partner__erased=True), status__in=_ACTIVE)
    for entrant in gone.set_status(Entrant.Status.WITHDRAWN):
        history.record(tournament, Action.WITHDREW, None, entrant, values=snapshots.of_entrants([entrant], "status"))


def _scrub_texts(player: Player, records: Sequence[Player]) -> None:
    club = player.club
    names = {name for each in records for name in (each.name, unnumbered(each.name), each.email) if name}
    words = {word for each in records for word in unnumbered(each.name).split() if len(word) > 2}
    sought = set(map(name_key, words | names))
    others = [each.name for each in club.members.exclude(pk=player.pk) if any(word in each.name_key for word in sought)]
    corrections = Correction.objects.filter(table__tournament__club=club).exclude(reason="")
    _scrub(club.tournaments.all(), ("name", "announcement"), names, others)
    _scrub(club.seasons.all(), ("name",), names, others)
    _scrub(corrections, ("reason",), names, others)
    # At their own table, a first name or a surname alone means them.
    own = corrections.filter(table__in=Seat.objects.filter(Q(player=player) | Q(left=player)).values("table"))
    _scrub(own, ("reason",), words, others)


def _scrub(rows: QuerySet[Any], fields: Sequence[str], names: Collection[str], others: Collection[str]) -> None:
    """Other members' names are matched too, longest first, so that "Jan" takes nothing from "Jan Kowalski"."""
    spelt = (
        r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in text.split())
        for text in sorted((*names, *others), key=len, reverse=True)
    )
    # Arabic joins "and", "by" and "to" to the name that follows.
    pattern = re.compile(rf"(?<![^\Wوبلفك])(?:{'|'.join(spelt) or '(?!)'})(?!\w)", re.IGNORECASE)
    spared = set(map(name_key, others))
    for pk, *texts in list(rows.values_list("pk", *fields)):
        clean = [pattern.sub(lambda found: found[0] if name_key(found[0]) in spared else "…", text) for text in texts]
        if clean != texts:
            rows.model.objects.filter(pk=pk).update(**dict(zip(fields, clean, strict=True)))
