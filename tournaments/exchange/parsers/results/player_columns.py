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
        "comment comments remarks any type variant rules event email address rok miesiąc tydzień dzień sezon czas "
        "godzina liczba graczy rozdań kontrola różnica średnia zwycięzca wynik gospodarz miejsce gdzie uwagi "
        "komentarz rodzaj رقم م السنة الشهر الأسبوع اليوم الموسم الوقت المدة عدد اللاعبين الفرق المعدل الفائز المضيف "
        "المكان ملاحظات"
    )
)


def find_player_columns(free: Sequence[Column], chosen: bool) -> tuple[list[Column], list[Column]] | None:
    """Return the columns that are players, and those that may be. Return None if the sheet has another layout.

    With `chosen`, the organizer has said that it has this one.
    """
    named = [each for each in free if _could_be_a_player(each.title)]
    numbers = [each for each in named if each.may_hold_numbers]
    # Beside "Ala's score", "Ala's bid" is no player.
    worded = [each for each in numbers if player_in(each.title) != each.title.removesuffix(":")]
    players = worded if worded[1:] else numbers
    if sum(each.holds is Holds.NUMBERS for each in players) < 2:
        return None
    names = {name_key(player_in(each.title)) for each in players}
    others = [each for each in free if each.holds is Holds.TEXT and (each in named or each.heading.role == "name")]
    # Its names are under a heading that is not known, so the other headings are not known either.
    if not chosen and any(_lists_other_people(each, names) for each in others):
        return None
    totals = [each for each in players if could_be_a_name(each.title) and _repeats_the_row(each, players)]
    players = [each for each in players if each not in totals]
    first = next(each.at for each in players if each.holds is Holds.NUMBERS)
    doubtful = [
        *(
            each
            for each in players
            if _counts_rows(each, first) or (each in players[-2:] and _repeats_the_row(each, players))
        ),
        *(each for each in free if not each.title and each.holds is Holds.NUMBERS and each.at > first),
        *(each for each in others if each in named and any(number_in(cell) is not None for cell in each.cells)),
    ]
    unheaded = [each for each in doubtful if not each.title and _repeats_the_row(each, [*players, each])]
    return [each for each in players if each not in doubtful], sorted(each for each in doubtful if each not in unheaded)


def _could_be_a_player(title: str) -> bool:
    words = words_in(title[:80])
    if not any(word.isalpha() for word in words_in(re.sub(r"\d", " ", title[:80]))):
        return False
    if could_be_a_name(title) or re.fullmatch(r"(?i)player \d+|nick", title):
        return True
    if role_of(title) or is_total(title) or title.startswith("Unnamed:"):
        return False
    topics = ("detail", "deal", "section", "round", "table", "place", "seat")
    numbered = [word for word in words if not word.isdecimal()]
    return not (_NOT_NAMES.issuperset(numbered) or any(is_about(title, topic) for topic in topics))


def _lists_other_people(column: Column, names: set[str]) -> bool:
    """Return whether a column has text in nearly every row, which varies and is not the players' names."""
    filled = [name_key(cell) for cell in column.cells[:100] if cell]
    return 4 * len(filled) >= 3 * len(column.cells[:100]) and len(set(filled) - names) > 1


def _counts_rows(column: Column, first: int) -> bool:
    """Return whether the first column of numbers just counts the games."""
    numbers = [number_in(cell) for cell in column.cells[:100]]
    steps = [one is not None and other in (one + 1, 1) for one, other in pairwise(numbers)]
    return column.at == first and len(steps) > 1 and all(steps)


def _repeats_the_row(column: Column, players: Sequence[Column]) -> bool:
    """Return whether a column has the sum or count of each row's other scores, or is their "Max" or "Min"."""
    others = [each.cells[:100] for each in players if each is not column]
    rows = [[number for cell in row if (number := number_in(cell)) is not None] for row in zip(*others, strict=True)]
    both = [(number_in(cell), row) for cell, row in zip(column.cells, rows, strict=False) if row[1:]]
    summaries: list[Callable[[Sequence[float]], float]] = [{"max": max, "min": min}.get(column.title.lower(), sum)]
    summaries += [len] * (len(both) > 3)
    enough = len(both) > 1 or (both and (not column.title or could_be_a_name(column.title)))
    return bool(enough) and any(all(own == summary(row) for own, row in both) for summary in summaries)
