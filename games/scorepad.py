"""What a scorepad asks for each deal, as data. A page can check it offline with no rules of its own.

Each game's variant words its own questions, and questions.py has their types.
"""

from collections.abc import Mapping
from typing import Any

from engine.errors import BadDeal
from games.questions import Question
from games.records.fields import one
from games.setup import DealPlan, Setup
from games.state import GameState
from games.variants import variant_of


def schedule(setup: Setup) -> list[dict[str, Any]]:
    """List the game's deals. `turn` is how many seats after the first one its dealer or owner sits."""
    variant = variant_of(setup.rules)
    return [
        {
            "number": plan.number,
            "size": plan.size,
            "kingdom": plan.kingdom,
            "turn": (plan.first - setup.first) % setup.seats,
            "form": variant.form_name(plan),
        }
        for plan in _plans(setup)
    ]


def forms(setup: Setup) -> dict[str, list[Question]]:
    """Return the questions for each `form` in the schedule."""
    variant = variant_of(setup.rules)
    plans = {variant.form_name(plan): plan for plan in _plans(setup)}
    return {name: variant.questions(plan) for name, plan in plans.items()}


def read_entry(setup: Setup, deal: int, source: Mapping[str, Any]) -> dict[str, Any]:
    """Parse a scorepad's tally, and return it in a standard form that can be compared.

    The first deal's also says who held the opening card, if the game has one.
    """
    variant = variant_of(setup.rules)
    entry = variant.read_entry(source)
    if deal == 1 and variant.opening_card:
        entry["first"] = _first(setup, source)
    return entry


def read_draft(state: GameState, source: Mapping[str, Any]) -> dict[str, Any]:
    """Check and return what is known of the next deal before it is played."""
    plan = state.next_plan()
    draft = state.variant.read_draft(state.setup.seats, plan, source)
    if "first" in source and plan.number == 1 and state.variant.opening_card:
        draft["first"] = _first(state.setup, source)
    return draft


def _plans(setup: Setup) -> list[DealPlan]:
    variant = variant_of(setup.rules)
    return [variant.plan_deal(setup, number, ()) for number in range(1, len(variant.hand_sizes(setup.seats)) + 1)]


def _first(setup: Setup, source: Mapping[str, Any]) -> int:
    seat = one(source, "first", int)
    if not 0 <= seat < setup.seats:
        raise BadDeal("no_such_seat", last=setup.seats - 1)
    return seat
