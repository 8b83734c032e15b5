from fractions import Fraction as F
from random import Random

from tournaments.competition.standings.places import make_cut, overall, place_in_groups
from tournaments.competition.standings.points import Scoring, TableResult
from tournaments.competition.standings.ranking import RoundResult, deciding_metric, rank

USUAL, BY_SCORE = Scoring(), Scoring("score")


def table(deals=1, forfeited="", **scores):
    return TableResult(list(scores), list(scores.values()), deals, list(forfeited))


def ranked(entrants, *rounds, scoring=USUAL):
    """A round is its tables, then perhaps who sits out, then who is still playing."""
    return rank(entrants, [RoundResult(number, *round) for number, round in enumerate(rounds, 1)], scoring)


def points(rows):
    return {row.entrant: row.points for row in rows}


def ranks(rows):
    return {row.entrant: row.rank for row in rows}


def test_tables_of_different_sizes_compare():
    rows = ranked("abcdefg", [[table(a=9, b=5, c=5, d=1), table(e=3, f=2, g=1)]])
    assert points(rows) == {"a": 1, "e": 1, "b": F(1, 2), "c": F(1, 2), "f": F(1, 2), "d": 0, "g": 0}


def test_a_whole_evening_worked_by_hand():
    rows = ranked(
        "abcde",
        [[table(a=40, b=20, c=20, d=0)], "e"],
        [[table(a=0, b=30, c=10, e=20)], "d"],
        [[table(a=10, b=10, d=30, e=-10)], "c"],
    )
    # a: 1 + 0 + 1/2. b: 1/2 + 1 + 1/2. c: 1/2 + 1/3, and their mean. d: 0 + 1, and 1/2. e: 2/3 + 0, and 1/3.
    assert points(rows) == {"b": 2, "a": F(3, 2), "d": F(3, 2), "c": F(5, 4), "e": 1}
    assert [(row.entrant, row.above_mean, row.wins) for row in rows[1:3]] == [("a", 20 - 15 + 0, 1), ("d", -20 + 20, 1)]
    assert rows[2].opponents_points == (F(3, 2) * 2 + 2 * 2 + F(5, 4) + 1) / 6


def test_a_tie_is_split_by_score_above_the_mean_and_otherwise_shared():
    rows = ranked("abcd", [[table(a=10, b=0), table(c=100, d=96)]])
    assert (ranks(rows), deciding_metric(*rows[:2], USUAL)) == ({"a": 1, "c": 2, "d": 3, "b": 4}, "above_mean")
    assert [row.rank for row in ranked("abcd", [[table(a=9, b=5, c=5, d=1)]])] == [1, 2, 2, 4]


def test_wins_and_then_opponents_split_what_is_left():
    assert ranks(ranked("abc", [[table(a=2, b=1, c=0)]], [[table(a=0, b=1, c=2)]])) == {"a": 1, "c": 1, "b": 3}
    rows = ranked("abcde", [[table(a=1, b=0), table(c=1, d=0)]], [[table(d=1, e=0)]])
    assert ([row.entrant for row in rows[:2]], deciding_metric(*rows[:2], USUAL)) == (["c", "a"], "opponents_points")


def test_the_organizer_orders_the_tie_breaks():
    round = [[table(a=10, b=0), table(c=100, d=96)]]
    assert ranks(ranked("abcd", round, scoring=Scoring(tie_breaks=("score",)))) == {"c": 1, "a": 2, "d": 3, "b": 4}
    assert ranks(ranked("abcd", round, scoring=Scoring(tie_breaks=()))) == {"a": 1, "c": 1, "b": 3, "d": 3}


def test_deals_that_a_table_did_not_play_count_at_the_rounds_average():
    rows = ranked("abcde", [[table(10, a=70, b=30), table(2, c=20, d=0)], "e"], scoring=BY_SCORE)
    # 120 points in 24 hands are 5 a deal, and eight deals are missing.
    assert points(rows) == {"a": 70, "b": 30, "c": 60, "d": 40, "e": 50}


def test_an_unfinished_kingdom_counts_from_its_tables_mean():
    whole, one_deal = table(20, a=200, b=50, c=-100, d=-150), table(1, e=200, f=150, g=100, h=50)
    rows = ranked("abcdefgh", [[whole, one_deal]], scoring=Scoring("score", par=F(0)))
    assert list(map(points(rows).get, "abcdefgh")) == [200, 50, -100, -150, 75, 25, -25, -75]


def test_a_missed_round_earns_its_lowest_score_if_that_is_a_loss():
    rounds = [[table(a=5, b=-5, c=0)]], [[table(a=30, b=-30)]], [[table(a=8, b=2)]]
    assert points(ranked("abc", *rounds, scoring=BY_SCORE)) == {"a": 43, "b": -33, "c": -30}
    assert points(ranked("abc", *rounds))["c"] == F(1, 2)


def test_a_sit_out_shares_in_the_cost_of_an_absence():
    rounds = [[table(a=5, c=10)]], [[table(a=30, b=-30)]], [[table(a=8, b=2)], "c"]
    assert points(ranked("abc", *rounds, scoring=BY_SCORE))["c"] == 10 - 30 - 10


def test_points_per_place_are_shared_by_those_who_tie():
    rows = ranked(
        "abcdefghi", [[table(a=9, b=9, c=5, d=1, e=0), table(f=3, g=2, h=1)], "i"], scoring=Scoring("places", (5, 2, 1))
    )
    assert points(rows) == {"a": F(7, 2), "b": F(7, 2), "c": 1, "d": 0, "e": 0, "f": 5, "g": 2, "h": 1, "i": 2}


def test_a_sit_out_earns_the_fields_average_and_later_the_players_own():
    first = [[table(a=2, b=1)], "c"]
    assert points(ranked("abc", first))["c"] == F(1, 2)
    assert points(ranked("abc", first, [[table(c=2, a=1)], "b"])) == {"c": 2, "a": 1, "b": 0}


def test_an_absence_earns_nothing_and_lowers_the_credit_but_a_game_in_progress_does_not():
    rounds = [[table(c=2, a=1)]], [[table(a=2, b=1)], "c"]
    assert points(ranked("abc", *rounds, [[table(a=2, b=1)]]))["c"] == F(3, 2)
    assert points(ranked("abc", *rounds, [[table(a=2, b=1)], "", "c"]))["c"] == 2


def test_a_leaver_gets_nothing_and_the_others_rank_above_them():
    rows = ranked("abcd", [[table(forfeited="a", a=90, b=20, c=10, d=0)]])
    assert points(rows) == {"b": 1, "c": F(2, 3), "d": F(1, 3), "a": 0}
    assert (rows[-1].wins, rows[-1].above_mean, rows[-1].score, rows[0].wins) == (0, 0, 0, 1)


def test_leaving_neither_keeps_a_good_score_nor_wipes_out_a_bad_one():
    rows = ranked("abc", [[table(forfeited="ab", a=90, b=-40, c=10)]], scoring=BY_SCORE)
    assert points(rows) == {"a": -40, "b": -40, "c": 10}


def test_with_no_deal_finished_the_leavers_table_is_credited_as_sitting_out():
    walked_out = [[table(0, "a", a=0, b=0, c=0)]]
    assert points(ranked("abc", walked_out)) == {"a": 0, "b": F(1, 2), "c": F(1, 2)}
    assert points(ranked("abc", walked_out, [[table(a=3, b=2, c=1)]])) == {"a": 1, "b": 1, "c": 0}


def test_someone_who_never_came_is_below_everyone_who_played():
    assert ranks(ranked("abc", [[table(a=-5, b=-9)]], scoring=BY_SCORE)) == {"a": 1, "b": 2, "c": 3}


def test_a_bot_is_an_opponent_but_has_no_row():
    assert points(ranked("ab", [[TableResult(["a", "b", None, None], [3, 1, 2, 0])]])) == {"a": 1, "b": F(1, 3)}


def test_the_order_of_names_and_seats_decides_nothing():
    rng = Random(3)
    for _ in range(30):
        rounds = [[(each, rng.randrange(3)) for each in rng.sample("abcdefgh", 8)] for _ in range(3)]
        found = [
            ranks(
                ranked(
                    "abcdefgh"[::way],
                    *([[table(**dict(round[:4][::way])), table(**dict(round[4:][::way]))]] for round in rounds),
                )
            )
            for way in (1, -1)
        ]
        assert found[0] == found[1]


def test_a_lot_splits_those_level_at_the_cut_and_the_next_in_line_replaces_a_leaver():
    placed = place_in_groups(ranked("abcd", [[table(a=9, b=5, c=5, d=1)]]), {}, ())
    assert make_cut(placed, 2, False, {"a": 9, "b": 2, "c": 1, "d": 0}) == (["a", "c"], ["c", "b"])
    assert make_cut(placed, 2, False, {"b": 1, "c": 2, "d": 0}) == (["b", "c"], [])


def test_groups_are_cut_one_by_one_or_by_place_in_the_group():
    rows = ranked("abcdef", [[table(a=9, b=8, c=0), table(d=3, e=1, f=0)]])
    placed, lots = (
        place_in_groups(rows, dict(zip("abcdef", (0, 0, 0, 1, 1, 1), strict=True)), ()),
        dict.fromkeys("abcdef", 0),
    )
    assert make_cut(placed, 1, True, lots).through == ["a", "d"]
    assert make_cut(placed, 3, False, lots).through == ["a", "d", "b"]


def test_final_places_go_by_stage_reached_and_the_disqualified_are_last():
    stages = [ranked("abcde", [[table(a=9, b=8, c=7, d=6, e=5)]]), ranked("ab", [[table(a=0, b=1)]])]
    found = overall([place_in_groups(rows, {}, ()) for rows in stages], disqualified="c")
    assert [(each.placed.row.entrant, each.rank) for each in found] == list(zip("badec", range(1, 6), strict=True))
