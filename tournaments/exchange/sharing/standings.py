"""The posters of a tournament's standings and of a season's table."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from engine.translation import gettext as _
from engine.translation import ngettext, pgettext
from tournaments.common.web.formatting import number, signed
from tournaments.competition.formats.descriptions import stage_title
from tournaments.competition.results.podium import finish_of, get_podium
from tournaments.competition.results.selectors import Line, Standings, get_state_after
from tournaments.exchange.sharing.events import path_to, poster_of
from tournaments.exchange.sharing.posters import Block, Poster, Ranking, Row, page_of, paginate, partners_in
from tournaments.models import Entrant, Season, Tournament
from tournaments.ratings.seasons.selectors import get_season

PLAYERS_ON_A_PAGE: Final = 32
PAIRS_ON_A_PAGE: Final = 20
ROWS_IN_A_MESSAGE: Final = 200


def standings_poster(tournament: Tournament, after: int | None, stage: int | None, page: int | None) -> Poster:
    """Return one page of the standings that the tournament's own page shows for this `after` and `stage`.

    With no `page`, it has as many rows as a message can hold, which is more than a picture can.
    """
    state = get_state_after(tournament, after, stage, recent=True)
    standings = Standings(state, state.grouped_stage if stage is None else stage)
    size = PAIRS_ON_A_PAGE if tournament.partners else PLAYERS_ON_A_PAGE
    pages = paginate(standings.lines, size, lambda line: line.heading if standings.stage else "")
    shown = page_of(pages, page) if page else standings.lines[:ROWS_IN_A_MESSAGE]
    podium = get_podium(standings)
    medals = {step.rank for step in podium.steps} if podium else set()
    sections = groupby(shown, lambda line: (line.heading, line.stage.stage.number))
    blocks = [_block(standings, list(lines), medals) for __, lines in sections]
    path = path_to("tournament", tournament.key, after=after, stage=stage)
    poster = poster_of(tournament, _subtitle(standings), Ranking(blocks), path, _notes(standings))
    if page:
        return poster._replace(page=page, pages=len(pages))
    cut_short = _("These are the first {shown} of {total}.").format(shown=len(shown), total=len(standings.lines))
    return poster._replace(notes=[*poster.notes, cut_short]) if len(shown) < len(standings.lines) else poster


def _subtitle(standings: Standings) -> str:
    state = standings.tournament_state
    shown = standings.stage or state.begun[-1]
    title = stage_title(shown.plan, state.tournament.table_sizes)
    if standings.stage and shown is not state.begun[-1] and shown is not state.current:
        return f"{_('Stage {number}').format(number=shown.stage.number)}: {title}"
    if state.tournament.published_at and state.complete:
        return _("Final standings")
    if shown.plan.league:
        return _("League standings")
    if not state.rounds:
        return _("Before round 1")
    if (shown.plan.fixtures and state.complete) or state.stages[0].plan.league:
        return _("Standings")
    when = _("After round {number}") if state.rounds[-1].over else _("During round {number}")
    return f"{_('Standings')} · {when.format(number=len(state.rounds))}"


def _notes(standings: Standings) -> list[str]:
    if not standings.lines:
        return [_("Nobody has been entered yet.")]
    state, notes = standings.tournament_state, []
    if "in" in standings.through.values():
        notes.append(_("Those who are marked green go on."))
    if count := state.complete and state.tournament.tables.unconfirmed().count():
        waiting = ngettext("{count} result is not confirmed yet.", "{count} results are not confirmed yet.", count)
        notes.append(waiting.format(count=count))
    return notes


def _block(standings: Standings, lines: Sequence[Line], medals: set[int]) -> Block:
    cells = [_cells(standings, line) for line in lines]
    rows = [_row(standings, line, list(each.values()), medals) for line, each in zip(lines, cells, strict=True)]
    columns, stage = list(cells[0]), lines[0].stage
    if stage.plan.knockout:
        if not any(row.figures[1] for row in rows):
            return Block(lines[0].heading, [row._replace(figures=row.figures[:1]) for row in rows], columns=columns[:1])
        return Block(lines[0].heading, rows, columns=columns, main=0, second=1)
    last = len(columns) - 1
    return Block(lines[0].heading, rows, columns=columns, main=last, second=last - 1)


def _cells(standings: Standings, line: Line) -> dict[str, str]:
    """Return a row's figures under their headings: those that its page shows on a phone, with the points last."""
    tournament, figures, plan = standings.tournament_state.tournament, line.placed.row, line.stage.plan
    if plan.knockout:
        score = standings.match_score(line)
        reached = finish_of(standings, line) or standings.reached(line) or "–"
        return {_("Reached"): reached, _("Score"): "" if score is None else number(score)}
    if record := standings.record(line):
        drawn = {pgettext("games drawn", "Drawn"): str(record.drawn)} if standings.any_drawn(line.stage) else {}
        cells = {
            pgettext("games played", "Played"): str(record.played),
            pgettext("games won", "Won"): str(record.won),
            **drawn,
            pgettext("games lost", "Lost"): str(record.lost),
            _("Difference"): signed(record.difference),
        }
    elif plan.league:
        cells = {pgettext("games played", "Played"): str(figures.games)}
    else:
        heading, figure = {
            "above_mean": (_("Score difference"), signed(figures.above_mean, 1)),
            "wins": (pgettext("games won", "Won"), number(figures.wins)),
            "opponents_points": (_("Opponents"), number(figures.opponents_points, 2)),
            "score": (_("Score"), number(figures.score)),
        }[[*tournament.tie_breaks, "score"][0]]
        cells = {heading: figure}
    points = number(figures.points, 2 if tournament.ranking == "table_points" else 1)
    return {**cells, _("Average") if plan.league else _("Points"): points}


def _row(standings: Standings, line: Line, figures: Sequence[str], medals: set[int]) -> Row:
    entry, cut, short = (
        standings.tournament_state.entries[line.entrant],
        standings.through.get(line.entrant),
        line.placed.row.short,
    )
    notes = [
        "" if entry.status == Entrant.Status.PRESENT else str(Entrant.Status(entry.status).label),
        ngettext("needs {count} more game", "needs {count} more games", short).format(count=short) if short else "",
        _("level at the cut") if cut == "lot" else "",
    ]
    placed = line.rank in medals and entry.status != Entrant.Status.DISQUALIFIED
    return Row(
        str(line.rank),
        partners_in(entry.name),
        entry.team,
        figures,
        " · ".join(filter(None, notes)),
        "through" if cut == "in" else "",
        line.rank if placed else 0,
    )


def season_poster(season: Season, page: int) -> Poster:
    """Return one page of a season's table."""
    detail = get_season(season)
    pages = paginate(detail.rows, PLAYERS_ON_A_PAGE, lambda row: "")
    shown = page_of(pages, page)
    decimals = max(({1: 0, 2: 1}.get(row.points.denominator, 2) for row in shown), default=0)
    rows = [
        Row(str(row.rank), [detail.names[row.player]], figures=[str(len(row.placings)), number(row.points, decimals)])
        for row in shown
    ]
    block = Block("", rows, columns=[_("Tournaments"), _("Points")], main=1)
    counted = _("Tournaments counted: {done} of {total}").format(
        done=len(detail.tournaments), total=len(detail.tournaments) + len(detail.waiting)
    )
    notes = [] if rows else [_("The table begins when one of its tournaments publishes its final standings.")]
    if rows and season.best:
        best = ngettext(
            "Each player’s best {count} result counts.", "Each player’s best {count} results count.", season.best
        )
        notes.append(best.format(count=season.best))
    details = [counted, *[_("invented people")] * season.club.invented]
    body = Ranking([block] if rows else [])
    return Poster(
        season.club.name,
        season.name,
        _("Season table"),
        details,
        body,
        season.get_absolute_url(),
        notes,
        page,
        len(pages),
    )
