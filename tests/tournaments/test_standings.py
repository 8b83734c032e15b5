from fractions import Fraction

from tournaments.standings.ranking import RoundResult, TableResult, deciding_metric, rank


def table(**scores):
    return TableResult(list(scores), list(scores.values()))


def points(rows):
    return {row.entrant: row.points for row in rows}


def test_tables_of_different_sizes_compare():
    rows = rank("abcdefg", [RoundResult([table(a=9, b=5, c=5, d=1), table(e=3, f=2, g=1)])])
    half = Fraction(1, 2)
    assert points(rows) == {"a": 1, "e": 1, "b": half, "c": half, "f": half, "d": 0, "g": 0}


def test_a_tie_is_split_by_score_above_the_mean_and_otherwise_shared():
    rows = rank("abcd", [RoundResult([table(a=10, b=0), table(c=100, d=96)])])
    assert [(row.entrant, row.rank) for row in rows] == [("a", 1), ("c", 2), ("d", 3), ("b", 4)]
    assert deciding_metric(rows[0], rows[1]) == "above_mean"
    assert [row.rank for row in rank("abcd", [RoundResult([table(a=9, b=5, c=5, d=1)])])] == [1, 2, 2, 4]


def test_wins_and_then_opponents_split_what_is_left():
    rows = rank("abc", [RoundResult([table(a=2, b=1, c=0)]), RoundResult([table(a=0, b=1, c=2)])])
    assert [(row.entrant, row.rank) for row in rows] == [("a", 1), ("c", 1), ("b", 3)]
    rows = rank("abcde", [RoundResult([table(a=1, b=0), table(c=1, d=0)]), RoundResult([table(d=1, e=0)])])
    assert ([row.entrant for row in rows[:2]], deciding_metric(*rows[:2])) == (["c", "a"], "opponents_points")


def test_a_sit_out_earns_the_fields_average_and_later_the_players_own():
    rounds = [RoundResult([table(a=2, b=1)], excused="c")]
    assert points(rank("abc", rounds))["c"] == Fraction(1, 2)
    rounds.append(RoundResult([table(c=2, a=1)], excused="b"))
    assert points(rank("abc", rounds)) == {"c": 2, "a": 1, "b": 0}


def test_an_absence_earns_nothing_and_lowers_the_credit_but_a_game_in_progress_does_not():
    rounds = [RoundResult([table(c=2, a=1)]), RoundResult([table(a=2, b=1)], excused="c")]
    assert points(rank("abc", [*rounds, RoundResult([table(a=2, b=1)])]))["c"] == Fraction(3, 2)
    assert points(rank("abc", [*rounds, RoundResult([table(a=2, b=1)], playing="c")]))["c"] == 2
