"""Estimates what each decision in a finished deal cost, judged by what its player could know.

`value_deals` gives the network's figures for a whole game at once. They are too rough to accuse anyone, so a move
becomes a mistake only when `confirm` has played it out beside a better one.
"""

from collections.abc import Mapping, Sequence
from math import hypot
from typing import Final, NamedTuple

import numpy as np
from numpy.random import Generator

from engine.bots.batches.base import Array
from engine.bots.counting import distinct_moves
from engine.bots.outcomes import Happening, happenings
from engine.bots.playouts import Outcome, play_out, try_moves
from engine.bots.search import DOUBT, generator, search
from engine.bots.values import left_for_later, line_of, move_values, stake_in
from engine.moves import Move, doubled_in
from engine.rules import side_scores
from engine.views import View
from games.decisions import Decision, Estimate, Grade, choices_in, least_mistake_in
from games.reasons import Reason
from games.setup import Setup
from games.state import DealRecord, start_deal

# These are multiples of the deal's least mistake. The loss by the network that makes a move a suspect:
_SUSPECT: Final = 0.7
# The loss that should not go unmarked:
_CLEAR: Final = 1.7
_GRADES: Final[Mapping[Grade, float]] = {"blunder": 5, "mistake": 2.5, "slip": 0}

# The effort for picking the better move, and the deals that each round of confirming adds.
_PICKING: Final = 3000
_ROUNDS: Final = (48, 80, 160, 240)
# The playouts that all the other moves share at a mistake.
_ALL_MOVES: Final = 240
_PAR_PLAYOUTS: Final = 24


class DealValues(NamedTuple):
    """The network's figures for one deal."""

    # None is a mistake yet.
    decisions: Sequence[Decision]
    # The numbers of the moves that `confirm` should look at, the likeliest mistake first.
    suspects: Sequence[int]
    # By seat: the points that its side's cards are worth, with the bot in every seat.
    par: Sequence[float]


def value_deals(setup: Setup, deal_records: Sequence[DealRecord]) -> list[DealValues]:
    """Value every decision of these finished deals."""
    choices = [choices_in(setup, each) for each in deal_records]
    if not any(choices):
        return [DealValues([], [], _side_points(setup, each)) for each in deal_records]
    values = iter(move_values([view for deal in choices for _, view in deal]))
    found = []
    for deal_record, deal, par in zip(deal_records, choices, _pars(setup, deal_records), strict=True):
        doubt, least = (DOUBT * stake_in(deal[-1][1]), least_mistake_in(deal[-1][1])) if deal else (0, 0)
        decisions = [
            _decision(number, view, deal_record.moves[number - 1], points, dict.fromkeys(points, doubt))
            for (number, view), points in zip(deal, values, strict=False)
        ]
        worst = sorted(decisions, key=lambda each: -each.loss)
        found.append(DealValues(decisions, [each.number for each in worst if each.loss > _SUSPECT * least], par))
    return found


def _decision(
    number: int, view: View, move: Move, points: Mapping[Move, float], errors: Mapping[Move, float]
) -> Decision:
    assert view.seat is not None
    # Of equal moves, the one that was made comes first.
    ranked = sorted(points, key=lambda each: (-round(points[each], 2), each != move))
    estimates = [Estimate(each, round(points[each], 2), round(errors[each], 2)) for each in ranked]
    estimates[0] = estimates[0]._replace(error=0.0)
    return Decision(number, view.seat, move, estimates, round(estimates[0].points - round(points[move], 2), 2), False)


def _side_points(setup: Setup, deal_record: DealRecord) -> list[float]:
    sides = side_scores(deal_record.points, setup.rules.partners)
    return [sides[seat % len(sides)] for seat in range(setup.seats)]


def _pars(setup: Setup, deal_records: Sequence[DealRecord]) -> list[list[float]]:
    starts = []
    for deal_record in deal_records:
        assert deal_record.cards
        deal = start_deal(setup, deal_record.plan, deal_record.cards)
        start = line_of(deal.view(deal.turn), deal_record.moves[0]).start()
        start.hands[0, : setup.seats] = deal_record.cards.hands
        starts.append(start[np.zeros(_PAR_PLAYOUTS, np.int64)])
    return [
        [round(float(each.deals.outlook(np.full(_PAR_PLAYOUTS, seat)).mean()), 2) for seat in range(setup.seats)]
        for each in play_out(starts, 0, varied=generator(0))
    ]


def confirm(number: int, view: View, move: Move, effort: int = 1) -> Decision:
    """Play a move out beside the best other one, and return its loss and whether it was a mistake, with the reason.

    `effort` multiplies the deals that are tried.
    """
    alike, first_look = distinct_moves(view), move_values([view])[0]
    made, rng, doubt = alike[move], generator(number * effort), DOUBT * stake_in(view)
    rivals = {each: first_look[each] for each in view.legal if alike[each] == each != made}
    if not rivals:
        return _decision(number, view, move, first_look, dict.fromkeys(first_look, 0))
    # The better move is picked in deals of its own, so that its luck there does not count against the move made.
    trial = _trial(view, search(view, rivals, _PICKING * effort, rng), made, effort, rng)
    losses = {each: (first_look[trial.better] - first_look[each], doubt) for each in rivals}
    if trial.mistake and len(rivals) > 1:
        # The player will be asked for a better move, and any of these may be the answer.
        count = min(max(_ALL_MOVES // len(rivals), 16), 64)
        outcomes = try_moves(view, [*rivals], count, rng)
        tried = {each: outcome.points for each, outcome in zip(rivals, outcomes, strict=True)}
        best = max(tried, key=lambda each: tried[each].mean())
        lead, error = _difference(tried[best], tried[trial.better])
        if lead > 2 * error and (again := _trial(view, best, made, effort, rng)).mistake:
            trial = max(trial, again, key=lambda each: each.loss)
        losses = {each: _difference(tried[trial.better], points) for each, points in tried.items()}
    # None of them passes the better move, which has had far more deals.
    losses = {each: (max(loss, 0.01), error) for each, (loss, error) in losses.items()}
    losses |= {trial.better: (0, trial.error), made: (trial.loss, trial.error)}
    points = {each: float(trial.good.points.mean()) - losses[alike[each]][0] for each in view.legal}
    decision = _decision(number, view, move, points, {each: losses[alike[each]][1] for each in view.legal})
    if not trial.mistake:
        return decision
    grade = next(grade for grade, times in _GRADES.items() if trial.loss >= times * least_mistake_in(view))
    return decision._replace(mistake=True, grade=grade, reason=_reason(view, trial.better, made, trial.good, trial.bad))


class _Trial(NamedTuple):
    """The move made and a better one, played out in the same deals."""

    better: Move
    good: Outcome
    bad: Outcome
    loss: float
    error: float
    mistake: bool


def _trial(view: View, better: Move, made: Move, effort: int, rng: Generator) -> _Trial:
    """Play two moves out in more and more deals, until it is clear whether the second is a mistake."""
    least, rounds = least_mistake_in(view), []
    # What the contracts left for later are worth is the network's word alone.
    unplayed = DOUBT * stake_in(view) if view.phase == "contract" else 0
    for count in _ROUNDS:
        rounds.append(try_moves(view, [better, made], count * effort, rng))
        good, bad = map(Outcome.join, zip(*rounds, strict=True))
        loss, error = _difference(good.points, bad.points)
        error = hypot(error, unplayed)
        # Each look is a chance to be misled, so an early one must be surer.
        mistake = loss - (1.8 if count == _ROUNDS[-1] else 2.6) * error > least
        if mistake or loss + 1.5 * error < _CLEAR * least:
            break
    return _Trial(better, good, bad, loss, error, mistake)


def _difference(good: Array, bad: Array) -> tuple[float, float]:
    """Return the mean difference between two moves' figures in the same deals, and its standard error."""
    gaps = good.astype(float) - bad
    return float(gaps.mean()), float(gaps.std(ddof=1) / len(gaps) ** 0.5)


def _reason(view: View, better: Move, made: Move, good: Outcome, bad: Outcome) -> Reason:
    """Find what the playouts of two moves clearly differed in, and that accounts for most of the loss."""
    assert view.seat is not None
    loss = _difference(good.points, bad.points)[0]

    def reason(about: str, after_better: Array, after_made: Array) -> Reason:
        return Reason(
            about, round(float(after_better.mean()), 3), round(float(after_made.mean()), 3), view.rules.partners
        )

    if view.phase == "contract":
        now = good.points - left_for_later(view, better), bad.points - left_for_later(view, made)
        return (
            reason("contract", *now) if _difference(*now)[0] > 0.75 * loss else reason("later", good.points, bad.points)
        )
    ours, theirs = happenings(good.deals, view.seat), happenings(bad.deals, view.seat)
    if view.phase == "double":
        found = _about_doubling(better, made, ours, theirs, view.rules.partners)
        return found or reason("points", good.points, bad.points)
    shares = {}
    for about, (times, worth) in ours.items():
        gap, error = _difference(times, theirs[about].times)
        if abs(gap) > 2.5 * error and gap * worth > 0.4 * loss:
            # A card by name tells more than a count of queens that comes to little more.
            shares[about] = gap * worth * (0.8 if about == "queens" else 1)
    if not shares:
        return reason("points", good.points, bad.points)
    about = max(shares, key=shares.__getitem__)
    return reason(about, ours[about].times, theirs[about].times)


def _about_doubling(
    better: Move, made: Move, ours: Mapping[str, Happening], theirs: Mapping[str, Happening], partners: bool
) -> Reason | None:
    """Give how often the side takes the one card that the answers differ in, if that speaks for the better one."""
    differing = set(doubled_in(better)) ^ set(doubled_in(made))
    if len(differing) != 1:
        return None
    card = differing.pop()
    after_better, after_made = (round(float(each[card].times.mean()), 3) for each in (ours, theirs))
    telling = after_made > 0.5 if card in doubled_in(made) else after_better < 0.5
    return Reason(f"double:{card}", after_better, after_made, partners) if telling else None
