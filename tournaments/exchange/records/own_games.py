"""Recognizing the records that a club exported of its own games.

A record has no id, and since it was written its game may have gone on or been corrected, and its players may have been
renamed, merged or erased. So it is compared, without its names, with everything that the game's log has ever said.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import orjson
from django.db.models import Q, QuerySet

from games import event_types, log
from games.event_types import LogEntry
from games.events import replay
from games.models import DealResult
from games.records.checking import Record
from games.records.writing import write_record
from games.state import GameState
from tournaments.common.former_members import is_former, stored_names
from tournaments.common.names import near_key
from tournaments.models import Club, Seat, Table

_BATCH = 25


class Recognized(NamedTuple):
    """The numbers of the records that are of games played in the club, and of games that it has imported."""

    played: set[int]
    imported: set[int]


class _IndexedRecord(NamedTuple):
    """One of the file's records: its number there, and its players' names."""

    number: int
    names: tuple[str, ...]
    # How many of its names must be those of the game's players.
    needed: int


class _GamePlayers(NamedTuple):
    """Who played a game."""

    # Each seat's label, which in an imported game is its name.
    labels: list[str]
    # The `near_key` of every spelling of theirs, and of those whom they replaced.
    keys: set[str]
    # The seats that could have had any name: those of bots, nameless guests and the erased.
    unnamed: list[int]

    def among(self, keys: Collection[str]) -> int:
        return sum(key in keys for key in self.keys) + len(self.unnamed)


class RecordIndex:
    """What is needed of a file's records to look for them among a club's games, in one pass over those."""

    def __init__(self) -> None:
        self._wholes: dict[bytes, list[_IndexedRecord]] = defaultdict(list)
        self._beginnings: dict[bytes, list[_IndexedRecord]] = defaultdict(list)
        # These three rule out most games before their logs are read.
        self._totals: set[tuple[int, ...]] = set()
        self._first_points: set[tuple[int, ...]] = set()
        self._keys: set[str] = set()

    def add(self, number: int, record: Record) -> None:
        state = record.state
        if state.open:
            # No export holds an unfinished deal.
            return
        indexed = _IndexedRecord(number, tuple(record.players), _names_needed(state))
        self._wholes[_whole(state)].append(indexed)
        if state.deals and not state.over:
            self._beginnings[_beginnings(state)[-1]].append(indexed)
            self._first_points.add(tuple(state.deals[0].points))
        self._totals.add(tuple(state.totals()))
        self._keys.update(map(near_key, record.players))

    def find_in(self, club: Club) -> Recognized:
        """Look among all the club's games, even those that are voided, withdrawn or in a discarded tournament."""
        found = Recognized(set(), set())
        if not self._wholes:
            return found
        tables = Table.objects.filter(Q(club=club) | Q(tournament__club=club), game__isnull=False)
        players = _players_by_game(club, Seat.objects.filter(table__in=tables))
        firsts = DealResult.objects.filter(game__table__in=tables, number=1).values_list("game", "points")
        begun_alike = {game for game, points in firsts if tuple(points) in self._first_points}
        rows = tables.values_list("game", "fingerprint", "game__totals", "game__amended")
        likely = {
            game: bool(imported)
            for game, imported, totals, amended in rows
            if tuple(totals) in self._totals
            or game in begun_alike
            or (amended and not imported and players[game].among(self._keys))
        }
        games = list(likely)
        for start in range(0, len(games), _BATCH):
            for game, entries in log.entries_of_all(games[start : start + _BATCH]).items():
                if likely[game]:
                    same = self._wholes.get(_whole(replay(entries)), ())
                    found.imported.update(each.number for each in same if [*each.names] == players[game].labels)
                else:
                    found.played.update(self._records_of(entries, players[game]))
        return found

    def _records_of(self, entries: Sequence[LogEntry], players: _GamePlayers) -> Iterator[int]:
        for state in _versions(entries):
            same = [*self._wholes.get(_whole(state), ())]
            for beginning in _beginnings(state) if self._beginnings else ():
                same += self._beginnings.get(beginning, ())
            yield from (each.number for each in same if players.among({*map(near_key, each.names)}) >= each.needed)


def _names_needed(state: GameState) -> int:
    """Return how many names must agree. No two games have the same cards and moves, but totals can be the same."""
    if any(deal.cards for deal in state.deals):
        return 0
    return (state.setup.seats + 1) // 2 if state.deals else state.setup.seats // 2 + 1


def _versions(entries: Sequence[LogEntry]) -> Iterator[GameState]:
    """Yield a game as it stood before each correction or forfeit, and as it stands now."""
    for index, entry in enumerate(entries):
        if entry.type in event_types.AMENDMENTS or entry.type == event_types.FORFEIT:
            yield replay(entries[:index])
    yield replay(entries)


def _nameless(state: GameState) -> bytes:
    return write_record([""] * state.setup.seats, state)


def _whole(state: GameState) -> bytes:
    return hashlib.sha256(_nameless(state)).digest()


def _beginnings(state: GameState) -> list[bytes]:
    """Return a hash of the game's set-up and first deal, another with its second deal too, and so on."""
    record, found = orjson.loads(_nameless(state)), []
    running = hashlib.sha256(orjson.dumps([record[key] for key in ("game", "rules", "players", "first")]))
    for deal in record["deals"]:
        running.update(orjson.dumps(deal))
        found.append(running.digest())
    return found


@stored_names()
def _players_by_game(club: Club, seats: QuerySet[Seat]) -> dict[int, _GamePlayers]:
    """Return who played each game, by its id."""
    spellings: dict[int, set[str]] = defaultdict(set)
    for player, merged_into, name in club.players.filter(erased=False).values_list("pk", "merged_into", "name"):
        spellings[merged_into or player].add(near_key(name))
    found: dict[int, _GamePlayers] = defaultdict(lambda: _GamePlayers([], set(), []))
    for game, number, player, left, label in seats.values_list("table__game", "number", "player", "left", "label"):
        players = found[game]
        players.labels.append(label)
        if player in spellings:
            players.keys.update(spellings[player], spellings.get(left, ()))
        elif label and not is_former(label):
            players.keys.add(near_key(label))
        else:
            players.unnamed.append(number)
    return found
