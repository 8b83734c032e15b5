"""A tournament's results by round and score sheets by deal, and its exports by name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Final

from django.http import HttpResponseBase

from engine.rules import by_side
from engine.translation import gettext as _
from games.batches import in_batches
from games.sides import is_by_side
from games.totals import side_penalties
from games.variants import variant_named
from games.variants.base import Variant
from tournaments.common.not_found import NotFound
from tournaments.competition.results.rows import RoundRow
from tournaments.competition.results.state import TournamentState
from tournaments.exchange.exports.downloads import download
from tournaments.exchange.exports.spreadsheets import CONTENT_TYPES, Cell, Report, Struck, render, to_xlsx
from tournaments.exchange.exports.standings import export_standings, standings_report, team_column
from tournaments.models import Table, Tournament
from tournaments.tables.seats.substitutes import SeatHolders
from tournaments.tables.selectors import with_seats

KINDS: Final = ("standings", "results", "sheets", "tournament")


def export(state: TournamentState, kind: str, format: str, stage: int | None = None) -> Iterator[bytes]:
    """Return the chunks of one of a tournament's exports, or raise Http404 for an unknown kind or format.

    The kind `tournament` is one workbook that holds the other three.
    """
    if kind not in KINDS or format not in (("xlsx",) if kind == "tournament" else CONTENT_TYPES):
        formats = _(", ").join(CONTENT_TYPES)
        raise NotFound(_("Exports come as {formats}, and the whole tournament as xlsx only.").format(formats=formats))
    if kind == "standings":
        return export_standings(state, format, stage)
    results, sheets = results_report(state), sheets_report(state.tournament, len(state.rounds))
    if kind == "tournament":
        return to_xlsx(standings_report(state, stage), results, sheets)
    return render(results if kind == "results" else sheets, format)


def download_export(state: TournamentState, kind: str, format: str, stage: int | None = None) -> HttpResponseBase:
    content = export(state, kind, format, stage)
    # Only the score sheets are long enough to be worth sending as they are read.
    return download(
        content, CONTENT_TYPES[format], f"{state.tournament.name} {kind}", format, streamed=kind == "sheets"
    )


def results_report(state: TournamentState) -> Report:
    columns = ("round", "stage", "table", "name", "place", "score", "points", "deals", "note", "penalty")
    more = (*_dropped_column(state), *team_column(state))
    return Report("Results", (*columns, *more), _results(state), ids=("round_id", "table_id", "entrant"))


def _dropped_column(state: TournamentState) -> tuple[str, ...]:
    """Return the heading of a column that only a league has, and only if just each entrant's best games count."""
    return ("dropped",) if any(stage.plan.league and stage.plan.best for stage in state.stages) else ()


def _results(state: TournamentState) -> Iterator[Sequence[Cell]]:
    teams, marks = team_column(state), _dropped_column(state)
    for stage in (each for each in state.stages if each.rounds):
        earned: dict[tuple[Cell, int | None], float] = {}
        missed = defaultdict(list)
        for placed in () if stage.plan.knockout else stage.placed:
            for each in placed.row.outcomes:
                earned[each.round, placed.row.entrant] = (float if each.counts else Struck)(each.points)
                if each.kind == "absence":
                    missed[each.round].append(placed.row.entrant)
        for round in stage.rounds:
            table_ids: dict[Cell, int] = {each.number: each.id for each in round.tables}
            for table, entrant, place, score, *rest in _outcomes(round, missed[round.number]):
                name = state.entries[entrant].name if entrant else "Bot"
                points = earned.get((table if stage.plan.league else round.number, entrant))
                team = [state.entries[entrant].team if entrant else "" for __ in teams]
                dropped = [isinstance(points, Struck) for __ in marks]
                ids = round.id, table_ids.get(table), entrant
                yield round.number, stage.stage.number, table, name, place, score, points, *rest, *dropped, *team, *ids


def _outcomes(round: RoundRow, missed: Sequence[int]) -> Iterator[tuple[Cell, int | None, Cell, Cell, Cell, str, Cell]]:
    for table in round.tables:
        result, counts = table.result, table.finished and table.result.deals > 0
        state = (
            "playing" if not table.finished else "totals only" if table.totals_only else "" if counts else "no result"
        )
        state = "unconfirmed" if table.unconfirmed else state
        for side, (entrant, place) in enumerate(zip(result.entrants, result.places(), strict=True)):
            note, score = "forfeit" if entrant in result.forfeited else state, result.scores[side]
            yield table.number, entrant, place if counts else None, score, result.deals, note, result.penalty(side)
    for fixture in (each for each in round.fixtures if each.walkover):
        won = "walkover" if fixture.result.awarded else "no result"
        for entrant in fixture.entrants:
            yield None, entrant, None, None, None, "forfeit" if entrant in fixture.gone else won, None
    for entrants, note in ((round.rested, "sat out"), (missed, "missed")):
        for entrant in entrants:
            yield None, entrant, None, None, None, note, None


def sheets_report(tournament: Tournament, rounds: int) -> Report:
    """Return the score sheets of the first `rounds` rounds, with a row for each player in each finished deal.

    A deal that was scored by side has a row for each pair. Penalties and paper totals have rows too, so that
    the points add up.
    """
    variant = variant_named(tournament.game)
    columns = ("round", "table", "deal", "seat", "name", *variant.sheet_columns, "points", "note")
    tables = with_seats(tournament.tables.standing().filter(game__isnull=False, round__number__lte=rounds))
    found = in_batches(tables.prefetch_related("game__results"), 100)
    rows = (row for table in found for row in _sheet(table, variant))
    return Report("Score sheets", columns, rows, ids=("round_id", "table_id", "entrant", "player"))


def _sheet(table: Table, variant: type[Variant[Any, Any]]) -> Iterator[Sequence[Cell]]:
    game, seats = table.started_game, list(table.seats.all())
    names, ids = [seat.name for seat in seats], [(table.round_id, table.pk, seat.entrant_id) for seat in seats]
    place, blank = (table.round.number if table.round else None, table.number), [None] * len(variant.sheet_columns)
    holders = SeatHolders(table, seats)
    for deal in () if game.totals_only else game.results.all():
        pairs, players = is_by_side(deal.tally), holders.player_ids_in(deal.number)
        for seat, people in enumerate(by_side(holders.names_in(deal.number), pairs)):
            yield (
                *place,
                deal.number,
                None if pairs else seat + 1,
                " / ".join(people),
                *variant.sheet_cells(deal.size, deal.kingdom, deal.tally, seat),
                deal.points[seat],
                "void" if deal.voided else "pair" if pairs else "",
                *ids[seat],
                None if pairs else players[seat],
            )
    for seat, name in enumerate(names if game.totals_only else ()):
        paper = game.totals[seat] - side_penalties(game.penalties, len(names))[seat]
        yield *place, None, seat + 1, name, *blank, paper, "totals only", *ids[seat], seats[seat].player_id
    for seat, points in game.penalties:
        yield *place, None, seat + 1, names[seat], *blank, points, "penalty", *ids[seat], seats[seat].player_id
