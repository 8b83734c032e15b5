"""The posters of a tournament's standings and of a season's table."""

from collections.abc import Sequence
from typing import Final

from engine.translation import gettext as _
from engine.translation import ngettext
from games.numbers import number
from tournaments.common.web.formatting import signed
from tournaments.exchange.embedding import selectors as embedding
from tournaments.exchange.embedding.selectors import Column, Section, StandingsTable
from tournaments.exchange.sharing.events import path_to, poster_of
from tournaments.exchange.sharing.posters import Block, Poster, Ranking, Row, Style, page_of, paginate, partners_in
from tournaments.models import Entrant, Season, Tournament
from tournaments.ratings.seasons.selectors import get_season

PLAYERS_ON_A_PAGE: Final = 32
PAIRS_ON_A_PAGE: Final = 20
ROWS_IN_A_MESSAGE: Final = 200


def standings_poster(tournament: Tournament, after: int | None, stage: int | None, page: int | None) -> Poster:
    """Return one page of the standings that the tournament's own page shows for this `after` and `stage`.

    With no `page`, it has as many rows as a message can hold, which is more than a picture can.
    """
    table = StandingsTable(tournament, stage=stage, after=after)
    keys = table.row_sections
    rows = range(len(keys))
    pages = paginate(rows, PAIRS_ON_A_PAGE if tournament.partners else PLAYERS_ON_A_PAGE, keys.__getitem__)
    shown = page_of(pages, page) if page else rows[:ROWS_IN_A_MESSAGE]
    sections = table.sections_between(shown[0], shown[-1] + 1) if shown else []
    won = any(first.rows[0].mark == "winner" for first in table.sections_between(0, 1))
    blocks = [_block(section, won) for section in sections]
    through = any(row.mark == "through" for section in sections for row in section.rows)
    cut_short = _("These are the first {shown} of {total}.").format(shown=len(shown), total=len(rows))
    notes = [
        "" if rows else _("Nobody has been entered yet."),
        _("Those who are marked green go on.") if through else "",
        table.caveat,
        cut_short if not page and len(shown) < len(rows) else "",
    ]
    path = path_to("tournament", tournament.key, after=after, stage=stage)
    return poster_of(tournament, table.title(), Ranking(blocks), path, notes, page or 1, len(pages) if page else 1)


def _block(section: Section, won: bool) -> Block:
    """Return a section's rows, with its columns up to the points and the first tie-break after them."""
    rows = section.rows
    main = next((at for at, column in enumerate(section.columns) if column.weight == "main"), 0)
    columns = section.columns[: main + 2] if any(row.figures[main] is not None for row in rows) else []
    # Before the first result, every figure is 0.
    columns = columns if any(row.place for row in rows) else []
    second = None if len(columns) < 2 else main + 1 if columns[main + 1 :] else main - 1
    lines = [_row(row, columns, won, section.knockout) for row in rows]
    return Block(section.heading, lines, columns=[each.title for each in columns], main=main, second=second)


def _row(row: embedding.Row, columns: Sequence[Column], won: bool, knockout: bool) -> Row:
    figures = [
        "" if figure is None else (signed if column.signed else number)(figure, column.decimals)
        for column, figure in zip(columns, row.figures, strict=False)
    ]
    medal = row.place if won and row.place in (1, 2, 3) and row.entry.status != Entrant.Status.DISQUALIFIED else 0
    # A medal or a green edge says it already.
    note = row.outcome if knockout or not (medal or row.mark) else ""
    style: Style = "through" if row.mark == "through" else ""
    return Row(str(row.place or ""), partners_in(row.entry.name), row.entry.team, figures, note, style, medal or 0)


def season_poster(season: Season, page: int) -> Poster:
    """Return one page of a season's table."""
    detail = get_season(season)
    pages = paginate(detail.listed(), PLAYERS_ON_A_PAGE, lambda row: "")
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
