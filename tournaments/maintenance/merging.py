"""Merging two records of one person."""

from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.timezone import localdate

from engine.translation import gettext as _
from tournaments.clubs.devices.services import move_devices
from tournaments.clubs.members import services as members_services
from tournaments.clubs.members import signing_out
from tournaments.common import history, live, snapshots
from tournaments.common.dates import day
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_club
from tournaments.common.stale_ratings import mark_ratings_stale
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.rounds.stale_previews import drop_preview
from tournaments.competition.selectors import drawn_in, entrants_of
from tournaments.models import (
    Accuracy,
    Correction,
    Entrant,
    Mistake,
    PastGame,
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
from tournaments.tables.daily.services import move_plays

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
    running = signing_out.running_seats(player).filter(table__tournament__discarded_at=None)
    if running.exclude(table__in=Table.objects.kitchen()).exists():
        raise Conflict(_("{name} is at a table now. Merge them once that game is over.").format(name=player.name))
    move_plays(player, into)
    apart = _settle_discarded(player, into)
    entrants, seats = Entrant.objects.exclude(tournament__in=apart), Seat.objects.exclude(table__tournament__in=apart)
    entries = list(entrants.filter(_entered(player)).values_list("pk", flat=True))
    seated = seats.filter(Q(player=player) | Q(left=player), table__round__started_at__isnull=False)
    tables = list(seated.filter(table__round__withdrawn_at=None).values_list("table", flat=True))
    for role in _ROLES:
        entrants.filter(**{role: player}).update(**{role: into})
    for role in ("player", "left"):
        seats.filter(**{role: player}).update(**{role: into})
    for model in (Accuracy, Correction, Mistake, PastScore, PersonalLink, SignInRequest):
        model._default_manager.filter(player=player).update(player=into)
    player.spellings.update(merged_into=into)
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


def _shared_tournaments(one: Player, other: Player) -> list[Tournament]:
    """Return the tournaments in which both are entered, or at one of whose tables both sat."""
    ones, others = (Entrant.objects.filter(_entered(each)).values("tournament") for each in (one, other))
    together = _shared_tables(one, other).values("tournament")
    return list(Tournament.objects.filter(Q(pk__in=ones) & Q(pk__in=others) | Q(pk__in=together)).order_by("pk"))


def _shared_tables(one: Player, other: Player) -> QuerySet[Table]:
    return Table.objects.standing().filter(seats__player=one).filter(seats__player=other)


def _spare_entry(tournament: Tournament, one: Player, other: Player) -> Entrant | None:
    """Return an entry that was never drawn, and without which one of the two would not be in the tournament."""
    if _shared_tables(one, other).filter(tournament=tournament, game__isnull=False).exists():
        return None
    drawn = drawn_in(tournament)
    for each in (one, other):
        entries = list(entrants_of(tournament).filter(_entered(each)))
        if entries and drawn.isdisjoint(entry.pk for entry in entries):
            return entries[0]
    return None


def _refusal(tournament: Tournament, spare: Entrant | None) -> Conflict:
    if spare is None and tournament.published_at:
        text = _("Both were drawn in {tournament}, whose standings are published, so they count as two people.")
    elif spare is None:
        text = _(
            "Both have been in the draw of {tournament}, so they count as two people. "
            "If it was only a trial, discard it first."
        )
    elif tournament.published_at:
        text = _(
            "Both are entered in {tournament}, where {entry} never played. Its standings are published: "
            "reopen it, remove that entry, and publish again. Then merge them."
        )
    else:
        text = _("Both are entered in {tournament}, where {entry} has not played. Remove that entry first.")
    return Conflict(text.format(tournament=tournament.name, entry=spare and spare.name))


def _require_never_together(one: Player, other: Player) -> None:
    """Refuse if both are in one tournament or game, unless that has been discarded, withdrawn or voided."""
    for tournament in _shared_tournaments(one, other):
        if not tournament.discarded_at:
            raise _refusal(tournament, _spare_entry(tournament, one, other))
    table = _shared_tables(one, other).filter(tournament=None, voided_at=None).select_related("game").first()
    if table and table.game is None:
        raise Conflict(_("Both have a seat in a game that has not been dealt. One of them must leave it first."))
    if table:
        text = _(
            "They have played in the same game, on {date}, so they are two people. "
            "If that game is a mistake, void it first."
        )
        at = table.started_game.finished_at or table.started_game.moved_at
        raise Conflict(text.format(date=day(localdate(at, ZoneInfo(one.club.time_zone)))))
    if past := PastGame.objects.filter(scores__player=one).filter(scores__player=other).first():
        text = _(
            "They have played in the same game, on {date}, so they are two people. "
            "If that past result is a mistake, withdraw its import first."
        )
        raise Conflict(text.format(date=day(past.day)))


def _settle_discarded(one: Player, other: Player) -> list[Tournament]:
    """Remove the second entry from each discarded tournament that has both, and return those where it was drawn.

    Those keep the two records apart, since one person cannot play twice in a round, and cannot be restored.
    """
    for tournament in _shared_tournaments(one, other):
        while tournament in _shared_tournaments(one, other) and (spare := _spare_entry(tournament, one, other)):
            drop_preview(tournament)
            entrants_services.delete_undrawn(spare, None)
    return _shared_tournaments(one, other)
