"""How long the analysis of a game between quick bots takes, and how its marks stand up to twenty times the effort."""

import time
from collections import Counter
from random import Random
from statistics import mean

from engine.bots.quick import quick_move
from engine.rules import PlanowanieRules, TrixRules
from games.analysis import confirm, value_deals
from games.decisions import choices_in, least_mistake_in
from tests.random_play import random_game


def audit(setup, deal_record, marked, counts):
    """Judges every decision again. One that a doubled effort shows to lose little is not taken further."""
    for number, view in choices_in(setup, deal_record):
        move, least = deal_record.moves[number - 1], least_mistake_in(view)
        if number in marked or confirm(number, view, move, 2).loss > 1.2 * least:
            truth = confirm(number, view, move, 20)
            counts["marks"] += number in marked
            counts["overturned"] += number in marked and not truth.mistake
            counts["no better move"] += number in marked and not truth.loss
            counts["clear mistakes"] += truth.loss >= 2 * least
            counts["of which marked"] += truth.loss >= 2 * least and number in marked


def game(rules, audited, rng):
    state = random_game(rng, rules, choose=lambda deal: quick_move(deal.view(deal.turn)))
    setup, start = state.setup, time.process_time()
    values = value_deals(setup, state.deals)
    valuing, times, counts = time.process_time() - start, [], Counter()
    checked = rng.sample(range(len(values)), min(audited, len(values)))
    for index, (deal_record, found) in enumerate(zip(state.deals, values, strict=True)):
        views, start = dict(choices_in(setup, deal_record)), time.process_time()
        marked = {each for each in found.suspects if confirm(each, views[each], deal_record.moves[each - 1]).mistake}
        times.append(time.process_time() - start)
        if index in checked:
            audit(setup, deal_record, marked, counts)
    decisions = sum(len(each.decisions) for each in values)
    print(f"  {rules.title}: {decisions} decisions in {len(values)} deals valued in {valuing:.2f} s")
    print(f"    confirming takes {mean(times):.2f} s a deal, at most {max(times):.2f}; {dict(counts)}", flush=True)


def run(audited=2):
    for rules in (TrixRules(), PlanowanieRules()):
        game(rules, audited, Random())
