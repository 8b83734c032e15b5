"""What a round's page needs beside its tables: what is at stake, who has no game, and what the draw could not do."""

from collections.abc import Sequence
from itertools import chain
from typing import Final, NamedTuple

from tournaments.competition.draw.bracket import Match
from tournaments.competition.draw.plans import Newcomer
from tournaments.competition.formats.descriptions import group_title, match_titles, stakes
from tournaments.competition.results.state import TournamentState
from tournaments.competition.selectors import entrants_of
from tournaments.models import DealTime, Entrant, Round, Table

_MOST_LISTED: Final = 40


class Unmet(NamedTuple):
    # From their fixed tables.
    moved: Sequence[Entrant]
    # Sitting out because their group is too small for a table; or once more, before everyone else has.
    stranded: Sequence[Entrant]
    out_of_turn: Sequence[Entrant]
    # Pairs who were to be kept apart, and some of those who have met before.
    together: Sequence[Sequence[Entrant]]
    again: Sequence[Sequence[Entrant]]


class RoundDetail:
    def __init__(self, round: Round) -> None:
        self.round = round
        self.bracket: Sequence[Match] = round.stage.bracket
        self._titles = match_titles(self.bracket)
        first = round.stage.rounds.values_list("plan__joined", flat=True)[0] if self.bracket else []
        self.seeds = {Newcomer(*each).entrant: seed for seed, each in enumerate(first, 1)}

    def title(self, table: Table) -> str:
        if table.match is not None:
            return self._titles[table.match]
        return "" if table.group is None else group_title(table.group)

    def stakes(self, table: Table) -> str:
        return "" if table.match is None else stakes(self.bracket[table.match], self.bracket)

    def walkovers(self) -> list[Entrant]:
        if not self.bracket:
            return []
        left = [(each.match, set(filter(None, each.entrants)) - {*each.gone}) for each in self.round.plan.line_ups]
        return self._named([each for match, here in left if len(here) <= self.bracket[match].advance for each in here])

    def skipping(self) -> list[Entrant]:
        """The best seeds, in a knockout's first round."""
        plan = self.round.plan if self.bracket else None
        busy = {entrant for each in plan.line_ups for entrant in each.entrants} if plan else ()
        return self._named([each.entrant for each in plan.newcomers if each.entrant not in busy]) if plan else []

    def below_the_cut(self) -> list[Entrant]:
        """The next few in line, while the cut is only a preview."""
        stage = self.round.stage
        if stage.cut is None or self.round.started_at or stage.rounds.started().exists():
            return []
        state, through = TournamentState.of(self.round.tournament), {each.entrant for each in self.round.plan.newcomers}
        waiting = (each.placed.row.entrant for each in state.ranked)
        return self._named([entrant for entrant in waiting if entrant in state.present and entrant not in through][:4])

    def by_lot(self) -> list[Entrant]:
        return self._named(self.round.plan.by_lot) if self.round.stage.cut else []

    def late_deals(self) -> dict[Table, list[int]]:
        """By table, the deals that arrived after the last one was called, and claimed to be from before."""
        late = DealTime.objects.filter(table__round=self.round, late=True).select_related("table")
        found: dict[Table, list[int]] = {}
        for each in late.order_by("table__number", "deal"):
            found.setdefault(each.table, []).append(each.deal)
        return found

    def unmet(self) -> Unmet:
        unmet = {name: self.round.plan.unmet.get(name, [])[:_MOST_LISTED] for name in Unmet._fields}
        singles = [unmet[name] for name in ("moved", "stranded", "out_of_turn")]
        pairs = [unmet[name] for name in ("together", "again")]
        found = entrants_of(self.round.tournament).in_bulk({*chain(*singles, *chain(*pairs))})
        moved, stranded, out_of_turn = ([found[each] for each in ids] for ids in singles)
        return Unmet(moved, stranded, out_of_turn, *([[found[each] for each in two] for two in some] for some in pairs))

    def _named(self, ids: Sequence[int]) -> list[Entrant]:
        found = entrants_of(self.round.tournament).in_bulk(ids[:_MOST_LISTED])
        return [found[each] for each in ids[:_MOST_LISTED]]
