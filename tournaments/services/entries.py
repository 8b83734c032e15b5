"""Who is in a tournament."""

from typing import Any

from django.db import transaction

from tournaments import limits
from tournaments.errors import Conflict, Refused
from tournaments.models import Account, Entrant, Tournament
from tournaments.names import read_entrants
from tournaments.services import history, members
from tournaments.services.history import Action
from tournaments.services.tournaments import create_tournament, lock_open, seating_changed, setup_of
from tournaments.site import live


@transaction.atomic
def enter(*, tournament: Tournament, by: Account | None, names: str) -> list[Entrant]:
    """Enters pasted names, matching them to club members. Those already entered are passed over."""
    lock_open(tournament)
    lines = read_entrants(names, tournament.partners)
    if not lines:
        raise Refused("Type or paste at least one name.", field="names")
    players = members.find_or_add(club=tournament.club, names=[name for line in lines for name in line])
    entered = [frozenset(ids) - {None} for ids in tournament.entrants.values_list("player", "partner")]
    side_of = {player_id: side for side in entered for player_id in side}
    new = []
    for line in lines:
        side = [players[name] for name in line]
        already = next((player for player in side if player.pk in side_of), None)
        if already is None:
            new.append(Entrant(tournament=tournament, player=side[0], partner=side[1] if side[1:] else None))
        elif side_of[already.pk] != {player.pk for player in side}:
            raise Refused(f"{already.name} is already entered with another partner.", field="names")
    if len(entered) + len(new) > limits.ENTRANTS:
        raise Refused(f"A tournament takes at most {limits.ENTRANTS:,} entrants.", field="names")
    if new:
        Entrant.objects.bulk_create(new)
        seating_changed(tournament)
        history.record(tournament, Action.ENTERED, by, number=len(new))
        live.notify(tournament.club)
    return new


@transaction.atomic
def copy_tournament(
    *, original: Tournament, by: Account | None, same_entrants: bool = False, **changes: Any
) -> Tournament:
    """Another with the same set-up, apart from these changes."""
    tournament = create_tournament(club=original.club, by=by, **{**setup_of(original), **changes})
    if same_entrants:
        if tournament.partners != original.partners:
            raise Refused("Pairs and single players cannot be carried over into each other.", field="same_entrants")
        new = Entrant.objects.bulk_create(
            Entrant(tournament=tournament, player_id=player, partner_id=partner)
            for player, partner in original.entrants.values_list("player", "partner")
        )
        history.record(tournament, Action.ENTERED, by, number=len(new))
        live.notify(tournament.club)
    return tournament


@transaction.atomic
def remove(*, entrant: Entrant, by: Account | None) -> None:
    tournament = entrant.tournament
    lock_open(tournament)
    tournament.rounds.preview().delete()
    if entrant.seats.exists() or entrant.sit_outs.exists():
        raise Conflict(f"{entrant.name} has been in a round, so must stay in the standings.")
    history.record(tournament, Action.REMOVED, by, player=entrant.player)
    entrant.delete()
    seating_changed(tournament)
