"""Selectors for a tournament's planned stages, and for the ready-made formats that it could use."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from engine.rules import resolve
from games.length import length_of
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.draw.templates import templates_for
from tournaments.competition.formats.descriptions import stage_sentences, stage_title
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import HistoryEntry, Tournament

# Between one round's last card and the next one's first. An assumption, like the pace of play.
BREAK_MINUTES: Final = 10
USUAL_MINUTES: Final = 240
USUAL_ROUNDS: Final = 3


class StageDetail(NamedTuple):
    """A stage prepared for display, with its description, field size and number of rounds."""

    number: int
    plan: StagePlan
    title: str
    sentences: Sequence[str]
    # Both None if the entrants as they are cannot play it.
    field: int | None
    rounds: int | None
    played: int


class Offer(NamedTuple):
    """A ready-made format, with its estimated length and whether that fits the time available."""

    name: str
    title: str
    stages: Sequence[StagePlan]
    sentences: Sequence[str]
    rounds: int
    minutes: int
    fits: bool


def get_stages(schedule: Schedule) -> list[StageDetail]:
    table_sizes, outlines = schedule.tournament.table_sizes, schedule.forecast().stages
    found = []
    for stage in schedule.stages:
        plan, number = stage.plan, stage.number
        field, rounds = outlines[number - 1] if number <= len(outlines) else (None, None)
        said = stage_sentences(plan, table_sizes, number == 1)
        found.append(
            StageDetail(number, plan, stage_title(plan, table_sizes), said, field, rounds, schedule.played[number])
        )
    return found


def minutes_for(tournament: Tournament, rounds: int) -> int:
    """Estimate how many minutes this many rounds take, with the breaks between them."""
    game = length_of(resolve(tournament.game, tournament.options, tournament.table_size), tournament.table_size)
    return rounds * (game.minutes + BREAK_MINUTES) - BREAK_MINUTES


def offers(tournament: Tournament, field: int, minutes: int) -> list[Offer]:
    """Return the ready-made formats for `field` entrants and `minutes` of time, the suggested one first."""
    table_sizes = tournament.table_sizes
    time_for = max(1, (minutes + BREAK_MINUTES) // (minutes_for(tournament, 1) + BREAK_MINUTES))
    found = []
    for name, title, plans, rounds in templates_for(field, table_sizes, time_for):
        said = [
            stage_sentences(plans[0], table_sizes, True)[0],
            *(stage_sentences(plan, table_sizes, False)[0] for plan in plans[1:]),
        ]
        needed = minutes_for(tournament, rounds)
        fits = needed <= minutes or plans[0].league or plans[0].fixtures
        found.append(Offer(name, title, plans, said, rounds, needed, fits))
    return found


def open_suggestion(tournament: Tournament, found: Sequence[Offer]) -> Offer | None:
    """Return the suggested offer if the organizer has yet to choose a format, and it is not the one in use.

    A new tournament is a rotation until then. Its number of rounds counts as chosen against another rotation only.
    """
    plans, suggested = tournament.plans, next(iter(found), None)
    if suggested is None or not suggested.fits or plans != [StagePlan(round_count=plans[0].round_count)]:
        return None
    if suggested.stages == plans or (suggested.name == "rotation" and plans[0].round_count != USUAL_ROUNDS):
        return None
    return None if tournament.history.filter(action=HistoryEntry.Action.STAGES_SET).exists() else suggested
