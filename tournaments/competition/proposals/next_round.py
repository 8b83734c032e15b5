"""Drawing a stage's next round, without saving it."""

from random import Random

from tournaments.competition.draw.plans import Newcomer
from tournaments.competition.draw.snake import snake
from tournaments.competition.proposals.field import first_field, latecomers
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
        seeds, proposal.by_lot = first_field(stage, rng)
        group_of = {each: group for group, members in enumerate(snake(seeds, stage.plan.groups)) for each in members}
        proposal.joined = [Newcomer(entrant, group_of[entrant]) for entrant in seeds]
    if stage.plan.knockout:
        seat_matches(stage, proposal, rng)
    else:
        seat_groups(stage, proposal, rng, again)
    return proposal
