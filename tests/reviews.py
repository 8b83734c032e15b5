"""Runs the worker's analyses, with the real bot or with a judge whose verdicts are known beforehand."""

from contextlib import contextmanager
from unittest.mock import patch

from games.analysis import DealValues
from games.decisions import Decision, Estimate, choices_in, least_mistake_in
from tournaments.tables.analysis import job_queue, judging


def _valued(number, view, move):
    """The last legal move is best. Any between the first and the last is nearly as good, and the first is bad."""
    least, (first, *between, last) = least_mistake_in(view), view.legal
    losses = {last: 0, **dict.fromkeys(between, least / 2), first: 5 * least}
    estimates = [Estimate(each, -loss, 0) for each, loss in losses.items()]
    return Decision(number, view.seat, move, estimates, losses[move], False)


def _value_deals(setup, deal_records):
    """It suspects each seat's first decision in a deal, and finds the cards of seat n to be worth n."""
    found = []
    for record in deal_records:
        decisions = [_valued(number, view, record.moves[number - 1]) for number, view in choices_in(setup, record)]
        suspects = sorted({each.seat: each.number for each in reversed(decisions)}.values())
        found.append(DealValues(decisions, suspects, list(range(setup.seats))))
    return found


def _confirm(number, view, move):
    decision = _valued(number, view, move)
    return decision._replace(mistake=True, grade="blunder") if move == view.legal[0] else decision


@contextmanager
def known_verdicts():
    """Replaces the bot's judgement: a suspect is a blunder if it was the first legal move, which `Phone.move` makes."""
    with patch.object(judging, "value_deals", _value_deals), patch.object(judging, "confirm", _confirm):
        yield


def do_one_job():
    """Returns the job that it did, or None. No practice bot may be waiting to move."""
    match job := job_queue.next_job():
        case job_queue.ValuedGame(table):
            judging.value(table)
        case job_queue.SuspectMove(analysis):
            judging.confirm_next(analysis)
        case _:
            assert job is None
    return job


def do_all_jobs():
    return list(iter(do_one_job, None))


def review_of(api, table):
    return api.get(f"/api/tables/{table.key}/analysis/").json()
