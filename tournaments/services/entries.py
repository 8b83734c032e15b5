"""Who is in a tournament."""

from dataclasses import replace
from random import Random
from typing import Any

from django.db import transaction

from games.services import FAIR_SHUFFLE
from tournaments import limits
from tournaments.errors import Conflict, Refused
from tournaments.models import Account, Entrant, Tournament
from tournaments.names import read_entrants
from tournaments.services import history, members
from tournaments.services.history import Action
from tournaments.services.locking import drop_preview, lock_open
from tournaments.services.tournaments import create_tournament, setup_of
from tournaments.sights.lists import has_been_drawn
from tournaments.site import live


@transaction.atomic
def enter(*, tournament: Tournament, by: Account | None, names: str, rng: Random = FAIR_SHUFFLE) -> list[Entrant]:
    """Enters pasted names, matching them to club members. Those already entered are passed over."""
    lock_open(tournament)
    lines = read_entrants(names, tournament.partners)
    if not lines:
        raise Refused("Type or paste at least one name.", field="names")
    players = members.find_or_add(club=tournament.club, names=[name for line in lines for name in line])
    entered = list(tournament.entrants.values_list("status", "player", "partner", "player_for", "partner_for"))
    sides = {frozenset(ids[:2]) - {None} for _, *ids in entered}
    # Those whose pair has withdrawn may start again with another partner.
    taken = {each for status, *ids in entered if status != Entrant.Status.WITHDRAWN for each in ids}
    new = []
    for line in lines:
        side = [players[name] for name in line]
        if {player.pk for player in side} in sides:
            continue
        if already := next((player for player in side if player.pk in taken), None):
            cause = "with another partner" if tournament.partners else "and has a substitute"
            raise Refused(f"{already.name} is already entered {cause}.", field="names")
        new.append(Entrant(player=side[0], partner=side[1] if side[1:] else None, lot=rng.getrandbits(62)))
    if len(entered) + len(new) > limits.ENTRANTS:
        raise Refused(f"A tournament takes at most {limits.ENTRANTS:,} entrants.", field="names")
    if new:
        _add(tournament, by, new)
    return new


def _add(tournament: Tournament, by: Account | None, new: list[Entrant]) -> None:
    """A name that is added once play has begun belongs to someone who has just walked in."""
    expected = tournament.check_in and not tournament.rounds.started().exists()
    for entrant in new:
        entrant.tournament = tournament
        entrant.status = Entrant.Status.EXPECTED if expected else Entrant.Status.PRESENT
    Entrant.objects.bulk_create(new)
    drop_preview(tournament)
    history.record(tournament, Action.ENTERED, by, number=len(new))
    live.notify(tournament.club)


@transaction.atomic
def copy_tournament(
    *, original: Tournament, by: Account | None, same_entrants: bool = False, **changes: Any
) -> Tournament:
    """Another with the same set-up, apart from these changes. New `round_count` rounds go to its first stage."""
    setup = {**setup_of(original), **changes}
    if (round_count := setup.pop("round_count", None)) is not None:
        setup["stages"][0] = replace(setup["stages"][0], round_count=round_count)
    setup["fill_with_bots"] = setup["fill_with_bots"] and setup["game"] == original.game
    tournament = create_tournament(club=original.club, by=by, **setup)
    if same_entrants:
        if tournament.partners != original.partners:
            raise Refused("Pairs and single players cannot be carried over into each other.", field="same_entrants")
        _add(tournament, by, _same_people(original))
    return tournament


def _same_people(original: Tournament) -> list[Entrant]:
    """As they were entered, without the substitutes. Someone who was in two entries keeps the first."""
    new, seen = [], set[int | None]()
    for each in original.entrants.all():
        player, partner = each.player_for_id or each.player_id, each.partner_for_id or each.partner_id
        if player not in seen and (partner is None or partner not in seen):
            new.append(Entrant(player_id=player, partner_id=partner, fixed_table=each.fixed_table))
            seen |= {player, partner}
    return new


@transaction.atomic
def remove(*, entrant: Entrant, by: Account | None) -> None:
    tournament = entrant.tournament
    lock_open(tournament)
    drop_preview(tournament)
    if has_been_drawn(entrant):
        raise Conflict(f"{entrant.name} has been in a round, so must stay in the standings. Withdraw them instead.")
    history.record(tournament, Action.REMOVED, by, entrant)
    # Any seats that are left are in withdrawn rounds.
    entrant.seats.update(entrant=None)
    entrant.delete()
