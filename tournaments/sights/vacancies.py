"""Qualifiers who have gone home, and who is next in line for their places."""

from typing import NamedTuple

from tournaments.sights.course import StageCourse


class Vacancy(NamedTuple):
    leaver: int
    # Their next match, in a knockout.
    match: int | None
    next_in_line: int | None


def places_held(stage: StageCourse) -> dict[int, int | None]:
    """Everyone who is still to play in a stage that has begun; in a knockout, with their next match."""
    if stage.plan.knockout:
        return {entrant: tie.match.number for entrant, tie in stage.last_ties.items() if not tie.played}
    replaced = {leaver for _, leaver, _ in stage.stage.replacements}
    field = [*stage.group_of, *(entrant for *_, entrant in stage.stage.replacements)]
    return dict.fromkeys(entrant for entrant in field if entrant not in replaced or entrant in stage.course.present)


def reserves(stage: StageCourse) -> list[int]:
    """Those who are here but out, best first."""
    still_in = places_held(stage).keys() | {each for each, tie in stage.last_ties.items() if not tie.order}
    ranked = (each.placed.row.entrant for each in stage.course.ranked)
    return [entrant for entrant in ranked if entrant in stage.course.present and entrant not in still_in]


def vacancies(stage: StageCourse) -> list[Vacancy]:
    """The next in line is the best who lost to the leaver, or else the best who is out."""
    if stage.open_to_latecomers or not stage.rounds:
        return []
    held = places_held(stage)
    gone = [entrant for entrant in held if entrant not in stage.course.present]
    free = dict.fromkeys(reserves(stage) if gone else ())
    came_from = {entrant: tie for tie in stage.ties for entrant in tie.winners}
    found = []
    for leaver in gone:
        beaten = came_from[leaver].order if leaver in came_from else ()
        chosen = next((each for each in beaten if each in free), None) or next(iter(free), None)
        if chosen:
            del free[chosen]
        found.append(Vacancy(leaver, held[leaver], chosen))
    return found
