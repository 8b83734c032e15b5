"""Services for adding entrants to a tournament and removing them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from engine.translation import gettext as _
from games.services import FAIR_SHUFFLE
from tournaments.clubs.members import services as members_services
from tournaments.common import history, live, snapshots
from tournaments.common.errors import Conflict, Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open
from tournaments.common.names import read_entrants, require_room_for
from tournaments.competition.entrants.teams import name_teams, require_free
from tournaments.competition.registration.waitlist import admit_waiting, status_on_entry
from tournaments.competition.rounds.stale_previews import checking_preview, drop_preview
from tournaments.competition.selectors import has_been_drawn
from tournaments.exchange.parsers.headings import without_header
from tournaments.models import Account, Entrant, Player, Tournament


class Side(NamedTuple):
    """The player or pair to be entered, and the pair's team name, if it has one."""

    players: Sequence[Player]
    team: str = ""


@transaction.atomic
def enter(*, tournament: Tournament, by: Account | None, names: str, rng: Random = FAIR_SHUFFLE) -> list[Entrant]:
    """Enter pasted names, matching them to club members, and return the new entrants.

    Names that match nobody become new members. Those already entered are skipped.
    """
    lock_open(tournament)
    lines = read_entrants(without_header(names), tournament.partners)
    if not lines:
        raise Refused(_("Type or paste at least one name."), field="names")
    players = members_services.find_or_add(club=tournament.club, names=[name for line in lines for name in line.names])
    sides = [Side([players[name] for name in line.names], line.team) for line in lines]
    return enter_sides(tournament=tournament, by=by, sides=sides, rng=rng)


def enter_sides(
    *, tournament: Tournament, by: Account | None, sides: Sequence[Side], rng: Random = FAIR_SHUFFLE
) -> list[Entrant]:
    """Enter each side (a player or a pair) that is not entered yet, and return the new entrants.

    A pair that is entered already takes the team name given. Call it with the tournament locked.
    """
    _rename(tournament, by, sides)
    new = [
        Entrant(player=side[0], partner=side[1] if side[1:] else None, team=team, lot=rng.getrandbits(62))
        for side, team in not_yet_entered(tournament, sides)
    ]
    require_free(tournament, [entrant.team for entrant in new], field="names")
    if new:
        members_services.make_members(players=[player for entrant in new for player in entrant.players])
        add_entrants(tournament, by, new)
    return new


def not_yet_entered(tournament: Tournament, sides: Sequence[Side]) -> list[Side]:
    """Return the sides that would be new entrants. Refuse one that cannot enter, or too many."""
    entered = list(tournament.entrants.values_list("status", "player", "partner", "player_for", "partner_for"))
    known = {frozenset(ids[:2]) - {None} for __, *ids in entered}
    # Those whose pair has withdrawn may start again with another partner.
    taken = {each for status, *ids in entered if status != Entrant.Status.WITHDRAWN for each in ids if each}
    named = {each.named_after for each in tournament.entrants.exclude(player_for=None, partner_for=None)}
    new = []
    for side, team in sides:
        # In a preview, a new member has no id yet.
        if (ids := frozenset(player.pk or -id(player) for player in side)) in known:
            continue
        if len(ids) < len(side):
            raise Refused(_("Both names in a pair are {name}’s.").format(name=side[0].name), field="names")
        if already := next((player for player in side if player.pk in taken), None):
            if tournament.partners:
                raise Refused(
                    _("{name} is already entered with another partner.").format(name=already.name), field="names"
                )
            raise Refused(_("{name} is already entered and has a substitute.").format(name=already.name), field="names")
        if ids in named:
            name = " / ".join(player.name for player in side)
            raise Refused(_("{name} is already entered and has a substitute.").format(name=name), field="names")
        known.add(ids)
        taken |= ids
        new.append(Side(side, team))
    require_room_for(len(entered) + len(new))
    return new


def _rename(tournament: Tournament, by: Account | None, sides: Sequence[Side]) -> None:
    if teams := {frozenset(player.pk for player in players): team for players, team in sides if team}:
        found = {each: teams.get(frozenset(each.player_ids), each.team) for each in tournament.entrants.all()}
        name_teams(tournament, by, found, "names")


def add_entrants(tournament: Tournament, by: Account | None, new: list[Entrant]) -> None:
    """Save new entrants with their initial status, and record them in the history.

    The cap is not checked: it limits those who register themselves, and not the organizer.
    """
    status = status_on_entry(tournament)
    for entrant in new:
        entrant.tournament = tournament
        entrant.status = status
    with checking_preview(tournament):
        Entrant.objects.bulk_create(new)
    history.record(tournament, Action.ENTERED, by, number=len(new), values=snapshots.of_entrants(new))
    live.notify(tournament.club)


@transaction.atomic
def remove(*, entrant: Entrant, by: Account | None) -> None:
    """Delete an entrant who has not been in a round, and admit people from the waiting list if there is room."""
    tournament = entrant.tournament
    lock_open(tournament)
    if has_been_drawn(entrant):
        raise Conflict(
            _("{name} has been in a round, so must stay in the standings. Withdraw them instead.").format(
                name=entrant.name
            )
        )
    if tournament.rounds.preview().filter(Q(tables__seats__entrant=entrant) | Q(sitting_out=entrant)).exists():
        drop_preview(tournament)
    with checking_preview(tournament):
        delete_undrawn(entrant, by)
    admit_waiting(tournament)


def delete_undrawn(entrant: Entrant, by: Account | None) -> None:
    """Delete an entrant who is in no round and no preview. Call it with the club locked."""
    removal = snapshots.of_removal("entrant", [entrant.pk])
    history.record(entrant.tournament, Action.REMOVED, by, entrant, values=removal)
    # Any seats that are left are in withdrawn rounds.
    entrant.seats.update(entrant=None)
    entrant.delete()
