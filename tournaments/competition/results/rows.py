"""Loading a tournament's entrants and rounds as plain values, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from engine.rules import side_scores
from games.models import DealResult
from games.totals import side_penalties
from tournaments.common.names import side_name, substitutes
from tournaments.competition.draw.knockout import Replacement
from tournaments.competition.draw.past import Draw
from tournaments.competition.draw.plans import LineUp, Newcomer
from tournaments.competition.standings.duplicate import averages
from tournaments.competition.standings.points import TableResult
from tournaments.competition.standings.ranking import RoundResult
from tournaments.models import Entrant, Player, Round, Seat, Table, Tournament


class EntrantRow(NamedTuple):
    """An entrant as plain values."""

    name: str
    status: str
    lot: int
    seed: int | None
    fixed_table: int | None
    # Who plays now, and if that is not who entered, how to say so.
    players: Sequence[int]
    substitutes: str
    team: str = ""


class TableRow(NamedTuple):
    """A table and its result as plain values."""

    id: int
    key: str
    number: int
    group: int | None
    match: int | None
    # So far, if the table is still playing.
    result: TableResult
    finished: bool
    totals_only: bool
    # There is a sheet to show, and no play.
    on_paper: bool
    # A league's game, a fixture or a knockout match written by table code, whose result waits to be confirmed.
    # A league's is not `finished` until then.
    unconfirmed: bool = False

    @property
    def settled(self) -> bool:
        """Whether its result can send anyone on."""
        return self.finished and not self.unconfirmed

    @property
    def entrants(self) -> list[int]:
        return [entrant for entrant in self.result.entrants if entrant is not None]


class FixtureRow(NamedTuple):
    """A group's fixture that has no table, as plain values."""

    id: int
    group: int | None
    entrants: Sequence[int]
    # Those of them who have given it up or left the tournament, and whether that leaves too few to play it.
    gone: Sequence[int]
    walkover: bool

    @property
    def players(self) -> list[int]:
        return [entrant for entrant in self.entrants if entrant not in self.gone]

    @property
    def result(self) -> TableResult:
        """The result of a walkover."""
        return TableResult(self.entrants, [0] * len(self.entrants), 0, self.gone, awarded=len(self.players) == 1)


class RoundRow(NamedTuple):
    """A round, with its plan and its tables, as plain values."""

    id: int
    number: int
    stage_id: int
    # These five are as in `RoundPlan`.
    joined: Sequence[Newcomer]
    by_lot: Sequence[int]
    matches: Sequence[LineUp]
    replacements: Sequence[Replacement]
    conflicts: Sequence[dict[str, Any]]
    tables: list[TableRow]
    sitting_out: list[int]
    fixtures: Sequence[FixtureRow] = ()
    # Those who sit out, but are not credited for it yet, as their group has no result in this round.
    rest_ahead: Sequence[int] = ()

    @property
    def draw(self) -> Draw:
        return Draw([table.entrants for table in self.tables], self.sitting_out)

    @property
    def result(self) -> RoundResult:
        playing = [entrant for table in self.tables if not table.finished for entrant in table.entrants]
        finished = [table.result for table in self.tables if table.finished]
        walkovers = [each.result for each in self.fixtures if each.walkover]
        return RoundResult(self.number, finished + walkovers, self.rested, [*playing, *self.to_come])

    @property
    def rested(self) -> list[int]:
        """Those who sit out, and are credited for it by now."""
        ahead = set(self.rest_ahead)
        return [entrant for entrant in self.sitting_out if entrant not in ahead]

    @property
    def to_come(self) -> list[int]:
        """Those whose fixture, or whose turn to sit out, is still to come."""
        return [*(entrant for each in self.fixtures if not each.walkover for entrant in each.players), *self.rest_ahead]

    @property
    def over(self) -> bool:
        return all(table.finished for table in self.tables) and not self.to_come


def entries_of(tournament: Tournament) -> dict[int, EntrantRow]:
    """Return the tournament's entrants by id, without those on the waiting list.

    They are in order of `name_key`, whatever the language, which is how exports list those who share a rank.
    """
    names = (f"{person}__name" for person in ("player", "player_for", "partner", "partner_for"))
    rows = (
        tournament.entrants.exclude(status=Entrant.Status.WAITING)
        .order_by("player__name_key")
        .values_list("pk", "status", "lot", "seed", "fixed_table", "player", "partner", "team", *names)
    )
    return {
        pk: EntrantRow(
            side_name(*people),
            status,
            lot,
            seed,
            table,
            [player, partner] if partner else [player],
            substitutes(*people),
            team,
        )
        for pk, status, lot, seed, table, player, partner, team, *people in rows
    }


def players_to_link(
    tournament: Tournament, entrants: Sequence[int], among: QuerySet[Player]
) -> dict[int, list[int | None]]:
    """Return, by entrant, the id of each person in its name, or None for one who is not `among` these players."""
    found = tournament.entrants.filter(pk__in=entrants).values_list(
        "pk", Coalesce("player_for", "player"), Coalesce("partner_for", "partner")
    )
    people = {pk: [each for each in ids if each] for pk, *ids in found}
    shown = set(among.filter(pk__in=[each for ids in people.values() for each in ids]).values_list("pk", flat=True))
    return {pk: [each if each in shown else None for each in ids] for pk, ids in people.items()}


def load_rounds(found: QuerySet[Round], partners: bool) -> list[RoundRow]:
    """Load the given rounds as `RoundRow` values, with their tables, results and those who sit out."""
    plan = (f"plan__{name}" for name in ("joined", "by_lot", "matches", "replacements", "doubts"))
    rounds = {
        pk: RoundRow(
            pk,
            number,
            stage,
            [*map(Newcomer._make, joined)],
            by_lot,
            [*map(LineUp._make, matches)],
            [*map(Replacement._make, replacements)],
            conflicts,
            tables=[],
            sitting_out=[],
        )
        for pk, number, stage, joined, by_lot, matches, replacements, conflicts in found.values_list(
            "pk", "number", "stage", *plan
        )
    }
    seated: defaultdict[int, list[int | None]] = defaultdict(list)
    for table, entrant in Seat.objects.filter(table__round__in=rounds).values_list("table", "entrant"):
        seated[table].append(entrant)
    tables = Table.objects.filter(round__in=rounds).order_by("number")
    compared = _percentages(tables.filter(duplicate=True).exclude(game__finished_at=None), partners)
    game = ("totals", "forfeited", "penalties", "deals_counted", "finished_at", "totals_only")
    columns = ("pk", "round", "key", "number", "group", "match", "real_cards", *(f"game__{name}" for name in game))
    leagues = set(found.filter(stage__format="league").values_list("pk", flat=True))
    held_back = Q(round__in=leagues) | Q(match__isnull=False, writers__by_code=True)
    waiting = set(Table.objects.filter(held_back, round__in=rounds).unconfirmed().values_list("pk", flat=True))
    for pk, round, key, number, group, match, real_cards, *played in tables.values_list(*columns):
        if pk not in seated:
            # It was started after the seats were read. Its own notice will make the page refresh.
            continue
        totals, forfeited, penalties, deals, finished_at, paper = played
        seats, scores = seated[pk], side_scores(totals or (), partners)
        gone = list(dict.fromkeys(entrant for seat in forfeited or () if (entrant := seats[seat])))
        fines = side_penalties(penalties, len(scores)) if penalties else ()
        result = TableResult(seats[:2] if partners else seats, scores, deals or 0, gone, compared.get(pk, ()), fines)
        finished, on_paper = bool(finished_at) and not (round in leagues and pk in waiting), bool(paper or real_cards)
        rounds[round].tables.append(
            TableRow(pk, key, number, group, match, result, finished, bool(paper), on_paper, pk in waiting)
        )
    for round in leagues & rounds.keys():
        # A league has no draw: an entrant joins it by playing.
        entrants = dict.fromkeys(entrant for table in rounds[round].tables for entrant in table.entrants)
        rounds[round] = rounds[round]._replace(joined=[Newcomer(entrant, 0) for entrant in entrants])
    benches = Round.sitting_out.through.objects.filter(round__in=rounds).order_by("pk")
    for round, entrant in benches.values_list("round", "entrant"):
        rounds[round].sitting_out.append(entrant)
    return list(rounds.values())


def _percentages(tables: QuerySet[Table], partners: bool) -> dict[int, list[Fraction]]:
    """Return each side's duplicate percentage, by table id.

    A table with nothing to compare gets the average, 50. A penalty comes off the percentage.
    """
    games = list(tables.values_list("pk", "game__totals", "game__penalties"))
    if not games:
        return {}
    deals: defaultdict[tuple[int, int], dict[int, list[int]]] = defaultdict(dict)
    results = DealResult.objects.filter(game__table__round__in=tables.values("round"), voided=False).order_by()
    for round, number, table, points in results.values_list("game__table__round", "number", "game__table", "points"):
        deals[round, number][table] = side_scores(points, partners)
    found = averages([*deals.values()])
    for table, totals, penalties in games:
        sides = found.setdefault(table, [Fraction(50)] * len(side_scores(totals, partners)))
        for side, points in enumerate(side_penalties(penalties, len(sides))):
            sides[side] += points
    return found
