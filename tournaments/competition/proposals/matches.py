"""The tables of a knockout round."""

from random import Random

from engine.translation import gettext as _
from tournaments.competition.draw.knockout import play_through
from tournaments.competition.draw.past import DrawHistory
from tournaments.competition.draw.plans import LineUp
from tournaments.competition.draw.seats import balance_seats
from tournaments.competition.draw.sizes import ImpossibleDraw
from tournaments.competition.proposals.proposal import Proposal
from tournaments.competition.results.state import StageState


def seat_matches(stage: StageState, proposal: Proposal, rng: Random) -> None:
    """Add the matches and tables of the next knockout round to the proposal."""
    state, table_sizes = stage.tournament_state, stage.tournament_state.tournament.table_sizes
    seeds = [each.entrant for each in proposal.joined]
    match_states = stage.match_states or play_through(stage.plan.bracket(len(seeds), table_sizes), seeds, {}, [])
    tables = []
    for match_state in match_states:
        if match_state.match.round != len(stage.rounds) + 1:
            continue
        due = [entrant for entrant in match_state.entrants if entrant is not None]
        here = [entrant for entrant in due if entrant in state.present]
        gone = [entrant for entrant in due if entrant not in here]
        proposal.matches.append(LineUp(match_state.match.number, match_state.entrants, gone))
        # With no more people than places, they go through without a game.
        if len(here) <= match_state.match.advance:
            continue
        if len(here) < table_sizes.fewest:
            raise ImpossibleDraw(too_few_at_match(stage, here, gone))
        tables.append(rng.sample(here, len(here)))
    balance_seats([tables], DrawHistory([round.draw for round in stage.rounds], table_sizes))
    proposal.tables += tables


def too_few_at_match(stage: StageState, here: list[int], gone: list[int]) -> str:
    """Say why a match cannot be played by those who are `here`, and what to do about it."""
    names = _(", ").join(stage.tournament_state.entries[entrant].name for entrant in gone or here)
    sizes = stage.tournament_state.tournament.table_sizes
    fault = (
        _("A table needs {needed}, and the one without {names} has {number}.")
        if gone
        else _("A table needs {needed}, and the one with {names} has {number}.")
    ).format(needed=sizes.counted(sizes.fewest), names=names, number=len(here))
    if stage.rounds:
        return fault + " " + _("Replace whoever has left, or let bots fill up online tables.")
    return fault + " " + _("Let bots fill up online tables.")
