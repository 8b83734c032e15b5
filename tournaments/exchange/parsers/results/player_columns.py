"""Which columns are players, in a sheet that has a column for each."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Final

from tournaments.common.names import name_key
from tournaments.exchange.parsers.headings import could_be_a_name, is_about, is_total, role_of, words_in
from tournaments.exchange.parsers.results.columns import Column, Holds
from tournaments.exchange.parsers.results.scores import number_in
from tournaments.exchange.parsers.series import player_in

# A heading made only of these words is nobody's name.
_NOT_NAMES: Final = set(
    words_in(
        "no nr number num of the id index row lp n year month week weekday day season time start end duration length "
        "minutes mins hours players player count games game deals hands rounds played dealt total totals check "
        "checksum difference diff margin average avg mean best worst high highest low lowest top winning winner "
        "winners loser score scores points pot stake fee host venue location where place dealer scorer notes note "
        "comment comments remarks any type variant rules event email address record running cumulative wins "
        "rok miesiąc tydzień dzień sezon czas godzina liczba ile ilu gry graczy rozdań rozdania kolejka kontrola "
        "różnica przewaga średnia zwycięzca najlepszy najgorszy rekord stawka pula wynik razem gospodarz miejsce "
        "gdzie uwagi komentarz rodzaj رقم م السنة الشهر الأسبوع اليوم الموسم الوقت المدة عدد اللاعبين الفرق المعدل "
        "أعلى أدنى أفضل النتيجة المجموع الفائز المضيف المكان ملاحظات"
    )
)
# Of those, the ones that are also surnames or initials.
_ALSO_NAMES: Final = {"day", "n", "nr", "no", "id", "lp", "best", "low", "high", "top", "pot", "فايز"}
_TOPICS: Final = ("detail", "deal", "section", "round", "table", "place", "seat")

Summary = Callable[[Sequence[float]], float]


def find_player_columns(free: Sequence[Column], chosen: bool, pairs: bool) -> tuple[list[Column], list[Column]] | None:
    """Return the columns that are players, and those that may be. Return None if the sheet has another layout.

    With `chosen`, the organizer has said that it has this one.
    """
    named = [each for each in free if _could_be_a_player(player_in(each.title))]
    numbers = [each for each in named if each.may_hold_numbers]
    # Beside "Ala's score", "Ala's bid" is no player.
    worded = [each for each in numbers if _is_worded(each)]
    players = worded if worded[1:] else numbers
    names = {" ".join(words_in(player_in(each.title))) for each in players}
    players = [each for each in players if not _belongs_to_another(each, names)]
    if sum(each.holds is Holds.NUMBERS for each in players) < 2:
        return None
    others = [each for each in free if each.holds is Holds.TEXT and (each in named or each.heading.role == "name")]
    # Its names are under a heading that is not known, so the other headings are not known either.
    if not chosen and any(_lists_other_people(each, players) for each in others):
        return None
    players = [each for each in players if not (could_be_a_name(each.title) and _share(each, players, sum) == 1)]
    first = next(each.at for each in players if each.holds is Holds.NUMBERS)
    left_out = [each for each in free if each.holds is Holds.NUMBERS and each not in named]
    doubtful = {
        *(each.at for each in players if _looks_like_a_figure(each, players, first, pairs)),
        *(each.at for each in players if not worded[1:] and (_is_worded(each) or _has_a_known_word(each.title))),
        *(each.at for each in left_out if _looks_like_a_player(each, players)),
        *(each.at for each in others if each in named and any(number_in(cell) is not None for cell in each.cells)),
    }
    return [each for each in players if each.at not in doubtful], [each for each in free if each.at in doubtful]


def _could_be_a_player(title: str) -> bool:
    words = [word for word in words_in(title[:80]) if not word.isdecimal()]
    if not any(map(str.isalpha, title[:80])) or re.fullmatch(r"(?i)l\.\s?p\.?|unnamed:.*", title):
        return False
    if could_be_a_name(title) or re.fullmatch(r"(?i)player \d+|nick|فا[يئ]ز", title):
        return True
    return not (role_of(title) or is_total(title) or all(map(_is_known, words)))


def _is_known(word: str) -> bool:
    return word in _NOT_NAMES or (word != "nick" and any(is_about(word, topic) for topic in _TOPICS))


def _is_worded(column: Column) -> bool:
    return player_in(column.title) != column.title.removesuffix(":")


def _has_a_known_word(title: str) -> bool:
    """Return whether a heading reads like a question, or has a word such as "total" beside what may be a name."""
    words = [word for word in words_in(title[:80]) if not word.isdecimal()]
    return "?" in title or (
        bool(words[1:]) and any(word[2:] and word not in _ALSO_NAMES and _is_known(word) for word in words)
    )


def _belongs_to_another(column: Column, names: set[str]) -> bool:
    """Return whether a heading is another player's name and a known word, as "Ala total" is."""
    words = words_in(re.sub(r"['’]s\b|[()]", " ", column.title[:80]))
    rest = [word for word in words if not (word[2:] and _is_known(word)) and word != "suma"]
    return not _is_worded(column) and rest != words and " ".join(rest) in names - {" ".join(words_in(column.title))}


def _lists_other_people(column: Column, players: Sequence[Column]) -> bool:
    """Return whether a column has text in nearly every row, which varies and is not the players' names."""
    filled = [name_key(cell) for cell in column.cells[:100] if cell]
    names = {name_key(player_in(each.title)) for each in players}
    return 4 * len(filled) >= 3 * len(column.cells[:100]) and len(set(filled) - names) > 1


def _looks_like_a_figure(column: Column, players: Sequence[Column], first: int, pairs: bool) -> bool:
    """Return whether a column at either end of the players counts the games, never changes, or sums a row up."""
    if column.at != first and column not in players[-2:]:
        return False
    numbers, rows = _numbers(column), len(column.cells)
    if (
        rows > 2
        and None not in numbers
        and ((column.at == first and _counts_up(numbers)) or (rows > 3 and len(set(numbers)) == 1))
    ):
        return True
    # Partners have the same score, so one of them always has the best.
    summaries: list[Summary] = [max] * (not pairs and (column.title.lower() == "max" or rows > 3))
    summaries += [min] * (not pairs and column.title.lower() == "min") + [len] * (rows > 3)
    if rows > 1 and any(_share(column, players, each) == 1 for each in summaries):
        return True
    # A sum may be mistyped here and there. Among places, 1 and 2 make 3 by chance.
    enough = 0.5 if could_be_a_name(column.title) else 0.75
    telling = could_be_a_name(column.title) or (rows > 1 and any((each or 0) > len(players) for each in numbers))
    # Where the losers have 0, a winner's score is the sum of the other three.
    return telling and not (pairs and len(players) == 4) and _share(column, players, sum) >= enough


def _looks_like_a_player(column: Column, players: Sequence[Column]) -> bool:
    """Return whether a column of numbers with no heading, or one such as "Day", does not hold what that would mean."""
    if (column.title or column.at < players[0].at) and column.title.lower().strip(".") not in _ALSO_NAMES:
        return False
    if any(_share(column, players, each) == 1 for each in (sum, max, min)):
        return False
    numbers = _numbers(column)
    whole = [each for each in numbers if each is not None and each > 0 and not each % 1]
    in_order = whole == numbers and (_counts_up(numbers) or whole in (sorted(whole), sorted(whole, reverse=True)))
    return column.at > players[0].at or not (
        in_order or (column.title.lower() == "day" and max(whole, default=99) < 32)
    )


def _numbers(column: Column) -> list[float | None]:
    return [number_in(cell) for cell in column.cells[:100]]


def _counts_up(numbers: Sequence[float | None]) -> bool:
    steps = [(one or 0, other) for one, other in pairwise(numbers)]
    return all(other in (one + 1, 1) for one, other in steps) and any(other == one + 1 for one, other in steps)


def _share(column: Column, players: Sequence[Column], summary: Summary) -> float:
    """Return the share of the rows in which a column has this summary of the other players' scores."""
    others = zip(*(_numbers(each) for each in players if each is not column), strict=True)
    rows = [[each for each in row if each is not None] for row in others]
    same = [own == round(summary(row), 4) for own, row in zip(_numbers(column), rows, strict=False) if row[1:]]
    return sum(same) / len(same) if same else 0
