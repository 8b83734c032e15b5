"""Services for publishing a tournament's final standings, which closes it, and for reopening it."""

from django.db import transaction
from django.utils import timezone, translation

from engine.translation import gettext as _
from tournaments.common import history
from tournaments.common.errors import Conflict
from tournaments.common.history import Action
from tournaments.common.locking import lock_open, lock_tournament, pause_schedule, require_round_over
from tournaments.competition.corrections.conflict_selectors import open_conflicts
from tournaments.competition.entrants.attendance import withdraw_erased
from tournaments.competition.formats.services import require_finalists_played
from tournaments.competition.results.selectors import figures_of
from tournaments.competition.results.state import TournamentState
from tournaments.models import Account, Edition, Tournament


@transaction.atomic
def publish(*, tournament: Tournament, by: Account | None) -> Edition:
    """Close the tournament and publish its standings as a new edition.

    Not every planned round needs to have been played.
    """
    lock_open(tournament)
    require_settled(tournament)
    require_finalists_played(tournament)
    tournament.rounds.preview().delete()
    tournament.published_at, tournament.paused = timezone.now(), False
    tournament.save(update_fields=["published_at", "paused"])
    return add_edition(TournamentState.of(tournament), by)


def require_settled(tournament: Tournament) -> None:
    """Refuse unless a round has been played, the latest round is over, and no advancement conflict is open."""
    if not tournament.rounds.started().exists():
        raise Conflict(_("No round has been played yet."))
    require_round_over(tournament)
    if conflicts := open_conflicts(tournament):
        raise Conflict(
            _("A correction changed who should have gone through to round {number}. Decide that first.").format(
                number=conflicts[0].round
            )
        )


def add_edition(state: TournamentState, by: Account | None) -> Edition:
    """Store the current standings as the tournament's next numbered edition, and return it."""
    tournament = state.tournament
    number = tournament.history.filter(action=Action.PUBLISHED).count() + 1
    history.record(tournament, Action.PUBLISHED, by, number=number)
    # The rows name groups and matches, and must not depend on who publishes them.
    with translation.override("en"):
        return tournament.editions.create(number=number, rows=figures_of(state))


@transaction.atomic
def reopen(*, tournament: Tournament, by: Account | None) -> None:
    """Reopen a published tournament. Its editions stay, and publishing again adds another."""
    lock_tournament(tournament)
    if tournament.published_at:
        tournament.published_at = None
        tournament.save(update_fields=["published_at"])
        withdraw_erased(tournament)
        pause_schedule(tournament)
        history.record(tournament, Action.REOPENED, by)
