"""Two records of one person become one."""

from django.db import transaction
from django.db.models import Q

from engine.words import say
from tournaments.errors import Conflict, Refused
from tournaments.models import Correction, Entrant, PastScore, PersonalLink, Player, Pool, Seat, Table
from tournaments.ratings.debts import owe
from tournaments.ratings.job import BEGINNING
from tournaments.services import devices
from tournaments.services.locking import lock_club
from tournaments.site import live

_ROLES = ("player", "partner", "player_for", "partner_for")


@transaction.atomic
def merge(*, player: Player, into: Player) -> None:
    """The other record stays only as a second spelling, so that old files still match and the history still reads."""
    lock_club(into.club_id)
    if len(into.club.members.filter(pk__in=(player.pk, into.pk))) != 2:
        raise Refused(say("Choose two different members of this club."), field="into")
    player.refresh_from_db()
    into.refresh_from_db()
    _require_never_together(player, into)
    if devices.running_seats(player).exists():
        raise Conflict(say("{name} is at a table now. Merge them once that game is over.", name=player.name))
    for role in _ROLES:
        Entrant.objects.filter(**{role: player}).update(**{role: into})
    for model, role in (
        *((Seat, "player"), (Seat, "left"), (Table, "scorer"), (Correction, "player")),
        *((PastScore, "player"), (PersonalLink, "player"), (Player, "merged_into")),
    ):
        model._default_manager.filter(**{role: player}).update(**{role: into})
    if not into.email:
        into.email, player.email = player.email, ""
        into.save(update_fields=["email"])
    player.merged_into, player.device, player.previous_device = into, "", ""
    player.save()
    for pool in Pool:
        owe(into.club_id, pool, since=BEGINNING)
    live.notify(player)


def _require_never_together(one: Player, other: Player) -> None:
    def tournaments(player: Player) -> set[int]:
        roles = Q(*((role, player) for role in _ROLES), _connector=Q.OR)
        return set(Entrant.objects.filter(roles).values_list("tournament", flat=True))

    if shared := tournaments(one) & tournaments(other):
        name = one.club.tournaments.get(pk=min(shared)).name
        raise Conflict(
            say(
                "Both are entered in {tournament}. If one of them never played there, remove that entry first.",
                tournament=name,
            )
        )
    at_tables = Seat.objects.filter(player=one, table__seats__player=other)
    if at_tables.exists() or PastScore.objects.filter(player=one, game__scores__player=other).exists():
        raise Conflict(say("They have played in the same game, so they are two people."))
