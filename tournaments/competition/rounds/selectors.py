"""Selectors for a round's page: what is at stake, who has no game, and which constraints the draw could not meet."""

from collections.abc import Sequence
from itertools import chain
from typing import Final, NamedTuple

from tournaments.competition.draw.bracket import Match
from tournaments.competition.draw.titles import group_title, match_titles, stakes
from tournaments.competition.results.state import TournamentState
from tournaments.competition.selectors import entrants_of
from tournaments.models import DealTime, Entrant, Round, Table
from tournaments.tables.selectors import seeds_in

_MOST_LISTED: Final = 40


class Unmet(NamedTuple):
    """The entrants for whom a draw could not meet a constraint, by kind of constraint."""

    # From their fixed tables.
    moved: Sequence[Entrant]
    # Sitting out because their group is too small for a table; or once more, before everyone else has.
    stranded: Sequence[Entrant]
    out_of_turn: Sequence[Entrant]
    # Pairs who were to be kept apart, and some of those who have met before.
    together: Sequence[Sequence[Entrant]]
    again: Sequence[Sequence[Entrant]]


class RoundDetail:
    """The details that a round's page shows besides its tables."""

    def __init__(self, round: Round) -> None:
        self.round = round
        self.bracket: Sequence[Match] = round.stage.bracket
        self._titles = match_titles(self.bracket)
        self.seeds = seeds_in(round.stage) if self.bracket else {}

    def title(self, table: Table) -> str:
        """Return the title of the table's knockout match or group, or else ""."""
        if table.match is not None:
            return self._titles[table.match]
        return "" if table.group is None else group_title(table.group)

    def stakes(self, table: Table) -> str:
        """Return a phrase for what the table's knockout match decides, or "" outside a knockout."""
        return "" if table.match is None else stakes(self.bracket[table.match], self.bracket)

    def walkovers(self, most: int | None = _MOST_LISTED) -> list[Entrant]:
        """Return the entrants who win a knockout match without playing, because too few opponents are left."""
        if not self.bracket:
            return []
        left = [(each.match, set(filter(None, each.entrants)) - {*each.gone}) for each in self.round.plan.line_ups]
        through = [each for match, here in left if len(here) <= self.bracket[match].advance for each in here]
        return self._named(through, most)

    def skipping(self, most: int | None = _MOST_LISTED) -> list[Entrant]:
        """Return the best seeds, who have a bye, if this is a knockout's first round."""
        plan = self.round.plan if self.bracket else None
        busy = {entrant for each in plan.line_ups for entrant in each.entrants} if plan else ()
        return self._named([each.entrant for each in plan.newcomers if each.entrant not in busy], most) if plan else []

    def below_the_cut(self) -> list[Entrant]:
        """Return the first four entrants who are present but missed the cut, while the cut is only a preview."""
        stage = self.round.stage
        if stage.cut is None or self.round.started_at or stage.rounds.started().exists():
            return []
        state, through = TournamentState.of(self.round.tournament), {each.entrant for each in self.round.plan.newcomers}
        waiting = (each.placed.row.entrant for each in state.ranked)
        return self._named([entrant for entrant in waiting if entrant in state.present and entrant not in through][:4])

    def by_lot(self) -> list[Entrant]:
        """Return the entrants whom the cut before this round split by lot."""
        return self._named(self.round.plan.by_lot) if self.round.stage.cut else []

    def late_deals(self) -> dict[Table, list[int]]:
        """Return, by table, the deals that arrived after the last deal was called but claimed to be from before."""
        late = DealTime.objects.filter(table__round=self.round, late=True).select_related("table")
        found: dict[Table, list[int]] = {}
        for each in late.order_by("table__number", "deal"):
            found.setdefault(each.table, []).append(each.deal)
        return found

    def unmet(self) -> Unmet:
        """Return the entrants for whom the draw could not meet a constraint."""
        unmet = {name: self.round.plan.unmet.get(name, [])[:_MOST_LISTED] for name in Unmet._fields}
        singles = [unmet[name] for name in ("moved", "stranded", "out_of_turn")]
        pairs = [unmet[name] for name in ("together", "again")]
        found = entrants_of(self.round.tournament).in_bulk({*chain(*singles, *chain(*pairs))})
        moved, stranded, out_of_turn = ([found[each] for each in ids] for ids in singles)
        return Unmet(moved, stranded, out_of_turn, *([[found[each] for each in two] for two in some] for some in pairs))

    def _named(self, ids: Sequence[int], most: int | None = _MOST_LISTED) -> list[Entrant]:
        found = entrants_of(self.round.tournament).in_bulk(ids[:most])
        return [found[each] for each in ids[:most]]
