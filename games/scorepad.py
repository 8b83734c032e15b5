"""What a scorepad asks for each deal, as data. A page can check it offline with no rules of its own.

Each game's variant words its own questions, and questions.py has their types.
"""

from collections.abc import Mapping
from typing import Any

from engine.errors import BadDeal
from games.questions import Question
from games.records.fields import one
from games.setup import DealPlan, Setup
from games.sides import is_by_side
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
    return {name: variant_of(setup.rules).questions(plan) for name, plan in _plans_by_form(setup).items()}


def side_forms(setup: Setup) -> dict[str, list[Question]]:
    """Return the questions for tallies by side, as `forms` does. It is empty if the game has no such tallies."""
    variant = variant_of(setup.rules)
    return {name: asked for name, plan in _plans_by_form(setup).items() if (asked := variant.side_questions(plan))}


def for_sides(setup: Setup, entry: Mapping[str, Any]) -> dict[str, Any]:
    """Return a possible tally or entry by side, if the game has such tallies, and otherwise as it is."""
    variant = variant_of(setup.rules)
    first = {"first": entry["first"]} if "first" in entry else {}
    return variant.write_tally(variant.for_sides(variant.read_tally(entry))) | first


def agrees(setup: Setup, stored: Mapping[str, Any], entry: Mapping[str, Any]) -> bool:
    """Whether an entry tells the same story as a finished deal's. One by seat can agree with one by side."""
    if is_by_side(stored) == is_by_side(entry):
        return stored == entry
    if not is_by_side(entry):
        # Only a possible tally can be added up by side.
        variant = variant_of(setup.rules)
        variant.score(setup.seats, variant.plan_deal(setup, 1, ()), variant.read_tally(entry))
    return for_sides(setup, stored) == for_sides(setup, entry)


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


def _plans_by_form(setup: Setup) -> dict[str, DealPlan]:
    return {variant_of(setup.rules).form_name(plan): plan for plan in _plans(setup)}


def _first(setup: Setup, source: Mapping[str, Any]) -> int:
    seat = one(source, "first", int)
    if not 0 <= seat < setup.seats:
        raise BadDeal("no_such_seat", last=setup.seats - 1)
    return seat
