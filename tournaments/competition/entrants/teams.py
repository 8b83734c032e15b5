"""Services for the team names of pairs."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from engine.translation import gettext as _
from tournaments.common import history
from tournaments.common.errors import Refused
from tournaments.common.history import Action
from tournaments.common.locking import lock_open
from tournaments.common.names import clean_team_name, name_key
from tournaments.models import Account, Entrant, Tournament


@transaction.atomic
def set_team(*, entrant: Entrant, by: Account | None, team: str) -> None:
    """Give a pair a team name, or with an empty one take it away."""
    lock_open(entrant.tournament)
    name_teams(entrant.tournament, by, {entrant: clean_team_name(team)})


def name_teams(tournament: Tournament, by: Account | None, teams: Mapping[Entrant, str], field: str = "team") -> None:
    """Change the team names of entrants who are already saved. Call it with the tournament locked."""
    changed = [entrant for entrant, team in teams.items() if team != entrant.team]
    require_free(tournament, [teams[entrant] for entrant in changed], changed, field)
    for entrant in changed:
        entrant.team = teams[entrant]
        entrant.save(update_fields=["team"])
        history.record(tournament, Action.TEAM_NAMED, by, entrant)


def require_free(
    tournament: Tournament, teams: Sequence[str], own: Sequence[Entrant] = (), field: str = "team"
) -> None:
    """Refuse team names that repeat each other or another pair's, and any in a tournament of single players.

    The names of the entrants in `own` are free, and so are those of pairs that have withdrawn.
    """
    if not any(teams):
        return
    if not tournament.partners:
        raise Refused(_("Only a pair can have a team name."), field=field)
    named = tournament.entrants.exclude(team="").exclude(status=Entrant.Status.WITHDRAWN)
    ours = {entrant.pk for entrant in own}
    taken = {name_key(team) for pk, team in named.values_list("pk", "team") if pk not in ours}
    for team in filter(None, teams):
        if name_key(team) in taken:
            raise Refused(_("Another pair is already called {team}.").format(team=team), field=field)
        taken.add(name_key(team))
