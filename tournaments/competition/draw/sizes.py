"""How many tables, and how large."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from engine.translation import gettext as _
from engine.translation import ngettext
from games.variants import variant_named


class ImpossibleDraw(Exception):
    """Raised when a draw cannot be made with these entrants and settings. The message says what to change."""


@dataclass(frozen=True)
class TableSizes:
    """The tables that a game allows, counted in entrants: a Trix table holds four players, or two pairs."""

    preferred: int
    largest: int
    # Whether every table must be full, as in Trix. Whoever is left over sits out, unless bots fill up.
    exact: bool = False
    bots: bool = False
    # Exact too, and it takes two tables.
    duplicate: bool = False
    pairs: bool = False
    # Whose variant words the refusal when too few have entered.
    game: str = ""

    @classmethod
    def of(cls, game: str, options: Mapping[str, Any], table_size: int = 4, bots: bool = False) -> Self:
        """Return the table sizes that this game allows with these options."""
        variant, pairs = variant_named(game), bool(options.get("partners"))
        if seats := variant.fixed_seats():
            size = seats // 2 if pairs else seats
            return cls(size, size, exact=True, bots=bots, pairs=pairs, game=game)
        return cls(table_size, variant.most_seats(options), game=game)

    def counted(self, count: int) -> str:
        """Return a count in translated words, such as "8 players" or "4 pairs"."""
        if self.pairs:
            return ngettext("{count:,} pair", "{count:,} pairs", count).format(count=count)
        return ngettext("{count:,} player", "{count:,} players", count).format(count=count)

    @property
    def fewest(self) -> int:
        """The smallest number of entrants who can play a round."""
        if self.duplicate:
            return self.largest + (1 if self.bots else self.largest)
        return 1 if self.bots else self.largest if self.exact else 2

    def sizes(self, entrants: int) -> list[int]:
        """Return the number of entrants at each table, or raise ImpossibleDraw if they cannot be seated.

        In Planowanie, the mean size is the one nearest to the preferred size. On a tie, it is the smaller.

        >>> TableSizes(preferred=4, largest=7).sizes(22)
        [4, 4, 4, 4, 3, 3]
        """
        if entrants < self.fewest:
            raise ImpossibleDraw(self._too_few(entrants))
        if self.exact and not self.bots:
            return [self.largest] * (entrants // self.largest)
        count = -(-entrants // self.largest)
        if not self.exact:
            if count > entrants // 2:
                raise ImpossibleDraw(
                    _(
                        "{players} need a table of {size}, and the deck has too few cards for that. "
                        "Lower the largest hand, or add or remove a player."
                    ).format(players=self.counted(entrants), size=self.largest + 1)
                )
            near = [min(max(entrants // self.preferred + more, count), entrants // 2) for more in (1, 0)]
            count = min(near, key=lambda count: abs(Fraction(entrants, count) - self.preferred))
        size, larger = divmod(entrants, count)
        return [size + 1] * larger + [size] * (count - larger)

    def odd_size(self, sizes: Iterable[int]) -> int | None:
        """Return whichever of a round's two table sizes is further from the preferred one, or None if all match."""
        found = set(sizes)
        return max(found, key=lambda size: abs(size - self.preferred)) if len(found) > 1 else None

    def _too_few(self, entrants: int) -> str:
        if self.duplicate:
            return ngettext(
                "Duplicate needs two full tables: {count} entrant, and there are {number}. Add more names.",
                "Duplicate needs two full tables: {count} entrants, and there are {number}. Add more names.",
                self.fewest,
            ).format(count=self.fewest, number=entrants)
        if self.bots:
            return _("Nobody is here to play. Add names, or check people in.")
        return variant_named(self.game).too_few(entrants, self.counted(self.fewest))
