"""Adding to a tournament's rounds what its fixtures say: who is still to play, and who has won by walkover."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from tournaments.competition.draw.fixtures import can_be_played
from tournaments.competition.results.rows import FixtureRow, RoundRow
from tournaments.models import Table, Tournament


def with_fixtures(tournament: Tournament, rounds: Sequence[RoundRow], left: Collection[int]) -> list[RoundRow]:
    """Return the rounds with their unstarted fixtures, apart from a knockout's, and their unconfirmed results marked.

    Those who have `left` the tournament give up every one of theirs, for as long as they stay away.
    """
    started, table_sizes = {table.key for round in rounds for table in round.tables}, tournament.table_sizes
    unstarted: defaultdict[int, list[FixtureRow]] = defaultdict(list)
    unconfirmed = set()
    columns = ("pk", "round", "group", "entrants", "absent", "table__key", "table__verdict")
    for pk, number, group, entrants, absent, table, verdict in tournament.fixtures.values_list(*columns):
        if verdict in (Table.Confirmation.UNCONFIRMED, Table.Confirmation.DISPUTED):
            unconfirmed.add(table)
        if entrants and table not in started:
            gone = [each for each in entrants if each in absent or each in left]
            walkover = bool(gone) and not can_be_played(len(entrants) - len(gone), table_sizes)
            unstarted[number].append(FixtureRow(pk, group, entrants, gone, walkover))
    group_of = {(round.stage_id, entrant): group for round in rounds for entrant, group in round.joined}
    found = []
    for round in rounds:
        tables = [each._replace(unconfirmed=True) if each.key in unconfirmed else each for each in round.tables]
        fixtures = unstarted[round.number]
        decided = {each.group or 0 for each in tables if each.finished}
        decided |= {each.group or 0 for each in fixtures if each.walkover}
        undecided = ({each.group or 0 for each in tables} | {each.group or 0 for each in fixtures}) - decided
        ahead = [each for each in round.sitting_out if group_of.get((round.stage_id, each)) in undecided]
        found.append(round._replace(tables=tables, fixtures=fixtures, rest_ahead=ahead))
    return found
