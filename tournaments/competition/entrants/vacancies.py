"""Finding the places that qualifiers have left, and who is next in line for them."""

from typing import NamedTuple

from tournaments.competition.results.state import StageState


class Vacancy(NamedTuple):
    """A place that a qualifier has left, as the ids of the leaver and of the entrant next in line."""

    leaver: int
    next_in_line: int | None


def places_held(stage: StageState) -> dict[int, tuple[int | None, int]]:
    """Map each entrant still to be drawn in a stage that has begun to their next match and seat.

    Outside a knockout, the match and seat are always `(None, 0)`.
    """
    if not stage.plan.knockout:
        return dict.fromkeys(stage.field, (None, 0)) if len(stage.rounds) < stage.plan.round_count else {}
    waiting = (match_state for match_state in stage.recorded_matches if not match_state.played)
    return {
        each: (match_state.match.number, seat)
        for match_state in waiting
        for seat, each in enumerate(match_state.entrants)
        if each
    }


def places_to_give(stage: StageState) -> dict[int, tuple[int | None, int]]:
    """Return the places that can be given to a replacement, in the same form as `places_held`.

    These are the places held, and those left empty because so many forfeited. Each empty place is listed under one of
    the leavers.
    """
    places = places_held(stage)
    for match_state in (
        match_state for match_state in stage.recorded_matches if not (match_state.played or match_state.skipped)
    ):
        for seat, (source, place) in enumerate(match_state.match.sources):
            before = None if source is None else stage.recorded_matches[source]
            if (
                before
                and before.played
                and before.order
                and not match_state.entrants[seat]
                and place < before.match.advance
            ):
                for leaver in before.played.gone[place - len(before.winners) :][:1]:
                    places.setdefault(leaver, (match_state.match.number, seat))
    return places


def reserves(stage: StageState) -> list[int]:
    """Return the entrants who are present but out of the running, best first."""
    still_in = stage.field
    if stage.plan.knockout:
        open_matches = (
            match_state
            for match_state in stage.recorded_matches
            if not match_state.order and (match_state.played or match_state.match.kind != "third_place")
        )
        still_in = {entrant for match_state in open_matches for entrant in match_state.entrants if entrant}
    if stage.group_places and (before := stage.previous):
        still_in |= {entrant for entrant, group in before.group_of.items() if group in before.unfinished_groups}
    ranked = (each.placed.row.entrant for each in stage.tournament_state.ranked)
    return [entrant for entrant in ranked if entrant in stage.tournament_state.present and entrant not in still_in]


def has_played_round_of(stage: StageState, entrant: int, match: int | None) -> bool:
    """Return whether the entrant has played in this match's round or a later one, as they may have with fixtures."""
    if match is None or not stage.plan.fixtures:
        return False
    round = stage.stage.bracket[match].round
    return any(entrant in line_up.entrants for each in stage.rounds[round - 1 :] for line_up in each.matches)


def vacancies(stage: StageState) -> list[Vacancy]:
    """Return the places that qualifiers have left in this stage, each with a proposed replacement.

    The next in line is the best who lost to the leaver, or else the best who is out.
    """
    if stage.stage.open_to_latecomers or not stage.rounds:
        return []
    held = places_held(stage)
    places = places_to_give(stage)
    gone = [each for each in places if each not in stage.tournament_state.present or each not in held]
    free = dict.fromkeys(each for each in (reserves(stage) if gone else ()) if each not in gone)
    came_from = {entrant: match_state for match_state in stage.recorded_matches for entrant in match_state.winners}
    found = []
    for leaver in gone:
        beaten = came_from[leaver].order if leaver in came_from else ()
        in_line = (each for each in (*beaten, *free) if each and each in free)
        chosen = next((each for each in in_line if not has_played_round_of(stage, each, places[leaver][0])), None)
        if chosen:
            del free[chosen]
        found.append(Vacancy(leaver, chosen))
    return found
