"""Creating a tournament as a copy of another."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from engine.translation import gettext as _
from tournaments.common.errors import Refused
from tournaments.competition.entrants.services import add_entrants
from tournaments.competition.formats.descriptions import duplicate_only
from tournaments.competition.setup.details import DATES
from tournaments.competition.setup.services import create_tournament, setup_of
from tournaments.competition.standings.points import Scoring
from tournaments.models import Account, Entrant, Tournament


@transaction.atomic
def copy_tournament(
    *, original: Tournament, by: Account | None, same_entrants: bool = False, **changes: Any
) -> Tournament:
    """Create a tournament with the original's set-up, apart from `changes`, and optionally with its entrants.

    No date or start time is copied. A `round_count` among the changes applies to the first stage.
    """
    setup = {**setup_of(original), "starts_at": None, **dict.fromkeys(DATES), **changes}
    setup["stages"] = [replace(plan, starts=None, ends=None) for plan in setup["stages"]]
    if (round_count := setup.pop("round_count", None)) is not None:
        setup["stages"][0] = replace(setup["stages"][0], round_count=round_count)
    if duplicate_only(setup["stages"]):
        setup |= {"ranking": Scoring.ranking, "place_points": []}
    setup["fill_with_bots"] = setup["fill_with_bots"] and setup["game"] == original.game
    tournament = create_tournament(club=original.club, by=by, **setup)
    if same_entrants:
        if tournament.partners != original.partners:
            raise Refused(_("Pairs and single players cannot be carried over into each other."), field="same_entrants")
        add_entrants(tournament, by, _same_people(original))
    return tournament


def _same_people(original: Tournament) -> list[Entrant]:
    """Build unsaved copies of the original's entrants as they were first entered, without substitutes.

    Someone who was in two entries keeps the first. Entries with an erased or merged record are left out.
    """
    new, seen = [], set[int | None]()
    gone = set(original.club.players.exclude(erased=False, merged_into=None).values_list("pk", flat=True))
    for each in original.entrants.all():
        player, partner = each.player_for_id or each.player_id, each.partner_for_id or each.partner_id
        if gone.isdisjoint((player, partner)) and player not in seen and (partner is None or partner not in seen):
            new.append(Entrant(player_id=player, partner_id=partner, team=each.team, fixed_table=each.fixed_table))
            seen |= {player, partner}
    return new
