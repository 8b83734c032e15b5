"""Merging two records of one person."""

from django.db import transaction
from django.db.models import Q, QuerySet

from engine.translation import gettext as _
from tournaments.clubs.devices.services import move_devices
from tournaments.clubs.members import services as members_services
from tournaments.clubs.members import signing_out
from tournaments.common import history, live, snapshots
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_club
from tournaments.common.stale_ratings import mark_ratings_stale
from tournaments.models import (
    Correction,
    Entrant,
    PastScore,
    PersonalLink,
    Player,
    Pool,
    Seat,
    SignInRequest,
    Table,
    Tournament,
)
from tournaments.ratings.job import BEGINNING

_ROLES = ("player", "partner", "player_for", "partner_for")


@transaction.atomic
def merge(*, player: Player, into: Player) -> None:
    """Move a player's entries, games, links and devices to `into`, another record of the same person.

    The merged record stays only as a second spelling, so that old files still match and the history still reads.
    """
    lock_club(into.club_id)
    if len(into.club.members.filter(pk__in=(player.pk, into.pk))) != 2:
        raise Refused(_("Choose two different members of this club."), field="into")
    player.refresh_from_db()
    into.refresh_from_db()
    _require_never_together(player, into)
    if signing_out.running_seats(player).exclude(table__in=Table.objects.kitchen()).exists():
        raise Conflict(_("{name} is at a table now. Merge them once that game is over.").format(name=player.name))
    entries = list(Entrant.objects.filter(_entered(player)).values_list("pk", flat=True))
    seated = Seat.objects.filter(Q(player=player) | Q(left=player), table__round__started_at__isnull=False)
    tables = list(seated.filter(table__round__withdrawn_at=None).values_list("table", flat=True))
    for role in _ROLES:
        Entrant.objects.filter(**{role: player}).update(**{role: into})
    for model, role in (
        *((Seat, "player"), (Seat, "left"), (Correction, "player")),
        *((PastScore, "player"), (PersonalLink, "player"), (SignInRequest, "player"), (Player, "merged_into")),
    ):
        model._default_manager.filter(**{role: player}).update(**{role: into})
    _record(into, Entrant.objects.filter(pk__in=entries), Table.objects.filter(pk__in=tables))
    if not into.email:
        into.email, player.email = player.email, ""
        into.save(update_fields=["email"])
    if not player.registrant:
        members_services.make_members(players=[into])
    move_devices(player, into)
    player.merged_into = into
    player.save()
    for pool in Pool:
        mark_ratings_stale(into.club_id, pool, since=BEGINNING)
    live.notify(player)


def _entered(player: Player) -> Q:
    return Q(*((role, player) for role in _ROLES), _connector=Q.OR)


def _record(into: Player, entries: QuerySet[Entrant], tables: QuerySet[Table]) -> None:
    """Tells each tournament's history of the entries and seats that have changed hands."""
    touched = Q(pk__in=entries.values("tournament")) | Q(pk__in=tables.values("tournament"))
    for tournament in Tournament.objects.filter(touched):
        values = snapshots.of_entrants(entries.filter(tournament=tournament), *_ROLES)
        values |= snapshots.of_tables(tables.filter(tournament=tournament))
        history.record(tournament, Action.MERGED, None, into, values=values)


def _require_never_together(one: Player, other: Player) -> None:
    def tournaments(player: Player) -> set[int]:
        return set(Entrant.objects.filter(_entered(player)).values_list("tournament", flat=True))

    if shared := tournaments(one) & tournaments(other):
        name = one.club.tournaments.get(pk=min(shared)).name
        raise Conflict(
            _("Both are entered in {tournament}. If one of them never played there, remove that entry first.").format(
                tournament=name
            )
        )
    at_tables = Seat.objects.filter(player=one, table__seats__player=other)
    if at_tables.exists() or PastScore.objects.filter(player=one, game__scores__player=other).exists():
        raise Conflict(_("They have played in the same game, so they are two people."))
