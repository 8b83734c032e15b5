"""Erasing a person. Their results stay under no name, so that nobody else's results change."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from engine.translation import gettext as _
from tournaments.clubs.devices.services import forget_devices
from tournaments.clubs.members import services as members_services
from tournaments.clubs.members import signing_out
from tournaments.common import live
from tournaments.common.errors import Conflict
from tournaments.common.former_members import former_name
from tournaments.common.locking import lock_club
from tournaments.common.names import name_key, unnumbered
from tournaments.competition.entrants import attendance
from tournaments.competition.registration.waitlist import admit_waiting
from tournaments.exchange.past_results import services as past_results_services
from tournaments.maintenance.mentions import Mention, mentions_of
from tournaments.models import Account, Application, Entrant, Player, Seat, Table
from tournaments.tables.daily.services import drop_unfinished
from tournaments.tables.friendlies.services import leave_lobbies
from tournaments.tables.retries.services import forget_retries


class SharedEntry(NamedTuple):
    """The names of an entry that someone else is part of, and of its tournament."""

    entry: str
    tournament: str


class Effects(NamedTuple):
    """What erasing someone changes besides their own record."""

    mentions: list[Mention]
    # The entries and applications that end although someone else is part of them.
    shared: list[SharedEntry]


def effects_of(player: Player) -> Effects:
    """Return what erasing this player would change besides their own record."""
    entries = [each for each in _open_entries(player) if each.partner_id or each.player_for_id]
    shared = [SharedEntry(each.name, each.tournament.name) for each in entries]
    shared += [
        SharedEntry(" / ".join(each.names), each.tournament.name) for each in _applications(player) if each.partner
    ]
    return Effects(mentions_of(player), shared)


@transaction.atomic
def erase(
    *, player: Player, by: Account | None, means_them: Mapping[str, bool] | None = None, withdraw_others: bool = False
) -> None:
    """Clears a person's row, and their name in what people typed. Logs, the history and editions hold ids alone.

    `means_them` answers for each doubtful mention by its id, and `withdraw_others` agrees to end shared entries."""
    club = player.club
    lock_club(club.pk)
    effects, means_them = effects_of(player), means_them or {}
    for entrant in _open_entries(player):
        attendance.set_status(entrant=entrant, by=by, status=Entrant.Status.WITHDRAWN)
    running = signing_out.running_seats(player)
    if running.filter(table__tournament__isnull=False, table__tournament__discarded_at=None).exists():
        raise Conflict(
            _("{name} is at a table now. End that game, or give their seat to a substitute, first.").format(
                name=player.name
            )
        )
    _require_answers(effects, means_them, withdraw_others)
    running.exclude(table__in=Table.objects.kitchen()).update(bot=True)
    leave_lobbies(player)
    drop_unfinished(player)
    forget_retries(players=_records(player))
    members_services.revoke_links(player=player)
    player.sign_in_requests.all().delete()
    keys, label = _keys(player), former_name(player.pk)
    # Guests and the players of imported records are names, with no member behind them.
    seats = Seat.objects.filter(Q(table__club=club) | Q(table__setup__imported_by=club.pk)).exclude(label="")
    theirs = [each for each in set(seats.values_list("label", flat=True)) if name_key(each) in keys]
    seats.filter(label__in=theirs).update(label=label)
    for application in _applications(player):
        application.delete()
        if not (application.tournament.published_at or application.tournament.discarded_at):
            admit_waiting(application.tournament)
    for mention in effects.mentions:
        mention.clear(wholly=means_them.get(mention.id, False))
    past_results_services.forget_name(player)
    for each in _records(player):
        forget_devices(each)
        # Their records share one name, but each needs a key of its own.
        key = name_key(former_name(each.pk))
        Player.objects.filter(pk=each.pk).update(name=label, name_key=key, email="", erased=True)
    live.notify(club)


def _require_answers(effects: Effects, means_them: Mapping[str, bool], withdraw_others: bool) -> None:
    if effects.shared and not withdraw_others:
        entry, tournament = effects.shared[0]
        raise Conflict(
            _(
                "Nothing was erased. It would withdraw {entry} from {tournament}. "
                "Give the entry a substitute first, or agree to withdraw it."
            ).format(entry=entry, tournament=tournament),
            code="shared_entries",
        )
    if asked := next((each for each in effects.mentions if each.doubtful and each.id not in means_them), None):
        raise Conflict(
            _("Nothing was erased. First say whether “{text}” means this person.").format(text=asked.text),
            code="doubtful_mentions",
        )


def _records(player: Player) -> list[Player]:
    return list(player.club.players.filter(Q(pk=player.pk) | Q(merged_into=player)))


def _keys(player: Player) -> set[str]:
    return {unnumbered(each.name_key) for each in _records(player)}


def _open_entries(player: Player) -> QuerySet[Entrant]:
    entries = Entrant.objects.filter(Q(player=player) | Q(partner=player), status__in=attendance.ACTIVE_STATUSES)
    return entries.filter(tournament__published_at=None, tournament__discarded_at=None)


def _applications(player: Player) -> list[Application]:
    keys = _keys(player)
    found = Application.objects.filter(tournament__club=player.club_id)
    return [each for each in found if keys.intersection(map(name_key, each.names))]
