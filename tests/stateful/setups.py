"""The formats and games that are tried, and a random tournament's settings."""

from typing import NamedTuple

PLANOWANIE, SOLO, BOTS, PAIRS = EVERY_GAME = ("planowanie", "solo", "bots", "pairs")
KNOCKOUTS = ("knockout", "double_elimination")


class Format(NamedTuple):
    stages: list[dict]
    games: tuple[str, ...] = EVERY_GAME
    # The fewest and most people to start with, and the same for pairs.
    people: tuple[int, int] = (8, 11)
    pairs: tuple[int, int] = (4, 7)


def stage(format, rounds=2, **more):
    return {"format": format, "rounds": rounds, **more}


FORMATS = {
    "rotation": Format([stage("rotation", 3)], people=(5, 10)),
    "swiss": Format([stage("swiss", 3)]),
    "groups": Format([stage("rotation", groups=2), stage("knockout", cut=2, cut_per_group=True)]),
    "cut": Format([stage("swiss"), stage("rotation", 1, cut=4)]),
    "two_cuts": Format(
        [stage("rotation", 1, groups=2), stage("swiss", cut=6), stage("knockout", cut=4)], people=(12, 14), pairs=(6, 8)
    ),
    "knockout": Format([stage("knockout", advance=2)], (PLANOWANIE, SOLO, BOTS), (7, 16)),
    "winners_only": Format([stage("knockout", advance=1)], (PLANOWANIE, SOLO, BOTS), (7, 16)),
    "third_place": Format([stage("knockout", third_place=True)], (PAIRS,), pairs=(4, 8)),
    "double_elimination": Format([stage("double_elimination")], (PAIRS,), pairs=(3, 6)),
    "league": Format([stage("league", min_games=2)], people=(6, 10)),
    "league_final": Format([stage("league", min_games=1, best=2), stage("knockout", cut=4)]),
    "fixtures": Format([stage("rotation", 3, fixtures=True)], people=(5, 10)),
    "cup": Format(
        [stage("rotation", 2, groups=4, fixtures=True), stage("knockout", cut=1, cut_per_group=True, fixtures=True)],
        (PAIRS,),
        pairs=(8, 10),
    ),
    "fixtures_cut": Format([stage("rotation", groups=2, fixtures=True), stage("knockout", cut=4, fixtures=True)]),
    "fixtures_no_cut": Format([stage("rotation", fixtures=True), stage("knockout", fixtures=True)], people=(5, 9)),
    "bracket_fixtures": Format([stage("knockout", fixtures=True)], people=(7, 16)),
    "double_fixtures": Format([stage("double_elimination", fixtures=True)], (PAIRS,), pairs=(3, 6)),
    "duplicate": Format([stage("swiss", duplicate=True)], people=(9, 12)),
    "duplicate_final": Format([stage("rotation", 1, duplicate=True), stage("knockout", cut=4)], people=(9, 12)),
}


def random_scoring(rng):
    ranking = rng.choice(["table_points", "score", "places"])
    tie_breaks = rng.sample(["above_mean", "wins", "opponents_points", "score"], rng.randint(0, 4))
    places = {"place_points": rng.choice([[4, 2, 1, 0], [10, 6, 3, 1, 1], [3, 1]])} if ranking == "places" else {}
    return {"ranking": ranking, "tie_breaks": tie_breaks, **places}


def random_rules(rng, game):
    if game == PLANOWANIE:
        return {"max_hand": rng.choice([1, 2, 2]), "miss": rng.choice(["minus_bid", "minus_difference", "zero"])}
    penalties = rng.choice([{}, {}, {"trick_penalty": 20}])
    return {"kingdoms": 1, "complex": rng.random() < 0.8, "partners": game == PAIRS, **penalties}


def random_settings(rng, format, game):
    duplicate = any(each.get("duplicate") for each in FORMATS[format].stages)
    return {
        "name": "Invented Cup",
        "game": "planowanie" if game == PLANOWANIE else "trix",
        "rules": random_rules(rng, game),
        "stages": FORMATS[format].stages,
        "fill_with_bots": game == BOTS,
        "real_cards": not duplicate and rng.random() < 0.6,
        "check_in": rng.random() < 0.4,
        "cap": rng.choice([None, 6, 10]),
        **rng.choice([{}, {"move_seconds": 1, "bank_seconds": 0}]),
        **rng.choice([{}, {}, {}, {"break_seconds": 0}]),
    }
