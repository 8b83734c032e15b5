"""How many tables, and how large."""

from fractions import Fraction


class ImpossibleDraw(Exception):
    """The message says what to change."""


def planowanie_tables(players: int, preferred: int, largest: int) -> list[int]:
    """Seats everybody, at tables whose mean size is nearest the preferred one; on a tie, smaller tables.

    >>> planowanie_tables(22, preferred=4, largest=7)
    [4, 4, 4, 4, 3, 3]
    """
    if players < 2:
        raise ImpossibleDraw("Planowanie needs at least 2 players. Add more names.")
    counts = range(-(-players // largest), players // 2 + 1)
    if not counts:
        raise ImpossibleDraw(
            f"{players} players need a table of {largest + 1}, and the deck has too few cards for that. "
            "Lower the largest hand, or add or remove a player."
        )
    count = min(counts, key=lambda count: (abs(Fraction(players, count) - preferred), -count))
    size, larger = divmod(players, count)
    return [size + 1] * larger + [size] * (count - larger)


def trix_tables(entrants: int, pairs: bool) -> list[int]:
    """Entrants at each table. Whoever is left over sits out."""
    size = 2 if pairs else 4
    if entrants < size:
        needed = "2 pairs" if pairs else "4 players"
        raise ImpossibleDraw(f"Trix needs at least {needed}, and there are {entrants}. Add more names.")
    return [size] * (entrants // size)
