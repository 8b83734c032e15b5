"""The standings as a table that needs no other page to be understood, in the active language."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import groupby
from math import inf
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo

from django.utils.functional import cached_property
from django.utils.text import capfirst
from django.utils.timezone import localdate

from engine.translation import gettext as _
from engine.translation import ngettext, pgettext
from tournaments.common.dates import day
from tournaments.competition.formats.descriptions import scoring_sentences, stage_title
from tournaments.competition.results.podium import finish_of, get_podium
from tournaments.competition.results.rows import EntrantRow
from tournaments.competition.results.selectors import Line, Standings, get_state_after
from tournaments.competition.results.state import StageState
from tournaments.competition.standings.points import TIE_BREAKS
from tournaments.models import Entrant, Tournament

Status = Entrant.Status
Figure = int | Fraction | None
_LEFT: Final = (Status.WITHDRAWN, Status.DISQUALIFIED)


class Column(NamedTuple):
    """A column of figures, and how to find a row's."""

    title: str
    figure: Callable[[Line], Figure]
    decimals: int = 0
    signed: bool = False
    # "main" for the one that ranks the rows, and "minor" for those that a narrow frame leaves out.
    weight: str = ""


class Row(NamedTuple):
    # None until there is a result to rank by, and for those who are still in a knockout.
    place: int | None
    entrant: int
    entry: EntrantRow
    # Such as "Winner", "Knocked out: Semi-final" or "Withdrawn".
    outcome: str
    figures: Sequence[Figure]
    # In a knockout: the other sides of their last match, with the score of each.
    against: Sequence[tuple[EntrantRow, int | None]]
    # "winner", "through" or "".
    mark: str


class Section(NamedTuple):
    """Rows that are ranked on the same figures: a group, a stage or the whole field."""

    heading: str
    knockout: bool
    columns: Sequence[Column]
    rows: Sequence[Row]


class StandingsTable:
    """A tournament's standings, with the titles, headings and notes that explain them."""

    def __init__(
        self,
        tournament: Tournament,
        *,
        stage: int | None = None,
        after: int | None = None,
        top: int | None = None,
        most: int | None = None,
    ) -> None:
        """`stage` and `after` are as on the standings page.

        `top` keeps so many places, of each group if it is in groups, and `most` so many rows in all.
        """
        self.tournament, self._top, self._most = tournament, top, most
        self.state = state = get_state_after(tournament, after, stage, recent=True)
        self._standings = Standings(state, state.grouped_stage if stage is None else stage)
        self._shown = self._standings.stage or state.begun[-1]

    @cached_property
    def subtitle(self) -> list[str]:
        """The club, the game and the format."""
        tournament = self.tournament
        sample = [_("invented people")] if tournament.club.invented else []
        return [tournament.club.name, str(tournament.pool.label), tournament.format_title, *sample]

    @cached_property
    def status(self) -> str:
        """What these standings are, and their date."""
        state, published = self.state, self.tournament.published_at
        if not state.complete:
            return self.title()
        date = day(localdate(published, ZoneInfo(self.tournament.club.time_zone)))
        return f"{self.title()} · {date}"

    @cached_property
    def sections(self) -> list[Section]:
        return self.sections_between(0, len(self._lines))

    @property
    def row_sections(self) -> list[Hashable]:
        """For each row, a value that it shares with the rest of its section."""
        return [(line.heading, line.stage) for line in self._lines]

    def sections_between(self, start: int, stop: int) -> list[Section]:
        """Return just these rows, in their sections, which spares working out the rest of a large field."""
        found = []
        for (heading, stage), lines in groupby(self._lines[start:stop], lambda line: (line.heading, line.stage)):
            columns = self._columns(stage)
            found.append(Section(heading, stage.plan.knockout, columns, [self._row(each, columns) for each in lines]))
        return found

    @property
    def left_out(self) -> int:
        """How many entrants `top` and `most` leave out."""
        return len(self._standings.lines) - len(self._lines)

    @cached_property
    def notes(self) -> list[str]:
        """Sentences that say what the figures are, and how they decide the places."""
        stages = list(dict.fromkeys(line.stage for line in self._lines))
        said = []
        if any(stage.plan.knockout or stage.previous for stage in stages) and not self._in_groups:
            said.append(_("Places go by how far each one got, then by the result there."))
        said += scoring_sentences(self.tournament.scoring, [stage.plan for stage in stages])
        pointed = [self._standings.head_to_head(stage) for stage in stages if not stage.plan.knockout]
        if any(pointed):
            said.append(_("Difference is a side’s scores less those of its opponents."))
        if not all(pointed) and "above_mean" in self.tournament.tie_breaks:
            said.append(_("Score difference adds up how far each game’s score was above or below its table’s average."))
        return said

    @cached_property
    def caveat(self) -> str:
        """A sentence on the results that wait to be confirmed, or else ""."""
        count = self.tournament.tables.unconfirmed().count() if self.state.complete else 0
        text = ngettext("{count} result is not confirmed yet.", "{count} results are not confirmed yet.", count)
        return text.format(count=count) if count else ""

    def title(self) -> str:
        """Return what these standings are, such as "Standings after round 2"."""
        state, shown = self.state, self._shown
        if shown is not state.begun[-1]:
            return _("Standings: {stage}").format(stage=stage_title(shown.plan, self.tournament.table_sizes))
        if self.tournament.published_at and state.complete:
            return _("Final standings")
        if shown.plan.league:
            return _("League standings")
        if not state.rounds:
            return _("Entrants")
        # Fixtures start all their rounds at once, and a league counts as a round.
        if shown.plan.fixtures or state.stages[0].plan.league:
            return _("Standings")
        over = state.rounds[-1].over
        text = _("Standings after round {number}") if over else _("Standings during round {number}")
        return text.format(number=len(state.rounds))

    @cached_property
    def _lines(self) -> list[Line]:
        """The rows to show. Those who are level with the last of the `top` places are kept too."""
        lines, top = self._standings.lines, self._top
        if top and self._ranked:
            lines = [line for line in lines if line.rank <= top]
        elif top:
            lines = [line for __, group in groupby(lines, lambda line: line.heading) for line in list(group)[:top]]
        return lines[: self._most]

    @cached_property
    def _ranked(self) -> bool:
        """Whether there is any result, without which everyone is level."""
        return any(line.placed.row.has_result or line.stage.previous for line in self._standings.lines)

    @property
    def _in_groups(self) -> bool:
        return self._standings.stage is not None and self._shown.plan.groups > 1

    @cached_property
    def _podium(self) -> dict[int, str]:
        podium = get_podium(self._standings)
        return {step.rank: step.title for step in podium.steps} if podium else {}

    def _columns(self, stage: StageState) -> list[Column]:
        standings, tournament = self._standings, self.tournament
        if stage.plan.knockout:
            return [Column(_("Match score"), standings.match_score, weight="minor")]

        def of_row(name: str) -> Callable[[Line], Figure]:
            return lambda line: getattr(line.placed.row, name)

        def of_record(name: str) -> Callable[[Line], Figure]:
            return lambda line: getattr(standings.record(line), name)

        played, won = pgettext("games played", "Played"), pgettext("games won", "Won")
        title = _("Average points") if stage.plan.league else _("Points")
        points = Column(title, of_row("points"), 2 if tournament.ranking == "table_points" else 1, weight="main")
        if standings.head_to_head(stage):
            drawn = Column(pgettext("games drawn", "Drawn"), of_record("drawn"), weight="minor")
            return [
                Column(played, of_record("played")),
                Column(won, of_record("won"), weight="minor"),
                *([drawn] if standings.any_drawn(stage) else []),
                Column(pgettext("games lost", "Lost"), of_record("lost"), weight="minor"),
                Column(_("Difference"), of_record("difference"), signed=True, weight="minor"),
                points,
            ]
        shapes = {
            "above_mean": (_("Score difference"), 1, True),
            "opponents_points": ("", 2, False),
            "wins": (won, 0, False),
        }
        columns = [Column(played, of_row("games")), points]
        for name in dict.fromkeys([*tournament.tie_breaks, "score"]):
            title, decimals, signed = shapes.get(name, ("", 0, False))
            columns.append(Column(title or _(TIE_BREAKS[name]), of_row(name), decimals, signed, "minor"))
        return columns

    def _row(self, line: Line, columns: Sequence[Column]) -> Row:
        entry, knockout = self.state.entries[line.entrant], line.stage.plan.knockout
        parts = self._knockout_outcome(line, entry) if knockout else self._outcome(line, entry)
        # Finalists who both left before the final are level at the top, and neither has won it.
        decided = self._finish(line) if knockout else self._podium
        won = line.rank == 1 and entry.status != Status.DISQUALIFIED and bool(decided)
        through = not knockout and self._standings.through.get(line.entrant) == "in"
        # They are level at the top, which a reader would take for a shared first place.
        still_in = knockout and line.placed.merit[0] == inf and entry.status != Status.DISQUALIFIED
        return Row(
            line.rank if self._ranked and not still_in else None,
            line.entrant,
            entry,
            str(capfirst(" · ".join(filter(None, parts)))),
            [column.figure(line) for column in columns],
            self._against(line),
            "winner" if won else "through" if through else "",
        )

    def _finish(self, line: Line) -> str:
        return finish_of(self._standings, line)

    def _outcome(self, line: Line, entry: EntrantRow) -> list[str]:
        standings, stage, short = self._standings, line.stage, line.placed.row.short
        group = "" if standings.stage else standings.reached(line)
        if entry.status == Status.DISQUALIFIED:
            return [_status(entry), group]
        went_on = stage.following is not None and stage.following.rounds and not stage.unfinished_groups
        if went_on and not standings.stage and entry.status not in _LEFT:
            title = group or stage_title(stage.plan, self.tournament.table_sizes)
            return [_("Knocked out: {round}").format(round=title)]
        cut = {"in": _("Qualified") if went_on else _("In a qualifying place"), "lot": _("level at the cut")}
        needs = ngettext("needs {count} more game", "needs {count} more games", short).format(count=short)
        return [
            self._podium.get(line.rank, "") if line.placed.row.has_result else "",
            cut.get(standings.through.get(line.entrant, ""), ""),
            group,
            _status(entry),
            needs if short else "",
        ]

    def _knockout_outcome(self, line: Line, entry: EntrantRow) -> list[str]:
        match, title = line.stage.last_matches.get(line.entrant), self._standings.reached(line)
        if finish := self._finish(line):
            return [finish]
        if match is None or entry.status == Status.DISQUALIFIED or line.entrant in match.winners:
            return [_status(entry), title]
        if match.order or (match.played and line.entrant in match.played.gone):
            return [_("Knocked out: {round}").format(round=title)]
        if entry.status in _LEFT:
            return [_status(entry), title]
        text = _("Reached: {round}") if self.tournament.published_at and self.state.complete else _("To play: {round}")
        return [text.format(round=title)]

    def _against(self, line: Line) -> list[tuple[EntrantRow, int | None]]:
        match = line.stage.last_matches.get(line.entrant)
        if match is None:
            return []
        scores, gone = (match.played.scores or {}, match.played.gone) if match.played else ({}, ())
        others = [each for each in match.order or match.entrants if each not in (None, line.entrant)]
        return [(self.state.entries[each], None if each in gone else scores.get(each)) for each in others if each]


def _status(entry: EntrantRow) -> str:
    return str(Status(entry.status).label) if entry.status in _LEFT else ""
