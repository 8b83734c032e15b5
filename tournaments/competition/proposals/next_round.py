"""Drawing a stage's next round, without saving it."""

from random import Random

from tournaments.competition.proposals.field import latecomers, starting_field
from tournaments.competition.proposals.groups import seat_groups
from tournaments.competition.proposals.matches import seat_matches
from tournaments.competition.proposals.proposal import Proposal
from tournaments.competition.results.state import StageState


def propose(stage: StageState, again: bool) -> Proposal:
    """Draw the stage's next round without saving it, or raise ImpossibleDraw.

    The same entrants, results and seed give the same round.
    """
    rng, proposal = Random(f"{stage.stage.seed} {len(stage.tournament_state.rounds)}"), Proposal()
    if stage.rounds:
        proposal.joined = latecomers(stage)
    else:
        proposal.joined, proposal.by_lot = starting_field(stage, rng)
    if stage.plan.knockout:
        seat_matches(stage, proposal, rng)
    else:
        seat_groups(stage, proposal, rng, again)
    return proposal
