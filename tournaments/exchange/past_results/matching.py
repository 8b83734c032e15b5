"""Which of a file's games a club has imported already."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import islice
from secrets import token_hex
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.common.names import name_key
from tournaments.common.numbers import tidy_score
from tournaments.exchange.parsers.faults import Choice, Question, RowErrors, Where, first_few
from tournaments.exchange.parsers.results.options import RANKINGS
from tournaments.exchange.parsers.results.past_games import EXPORTED_LABEL, PastResults
from tournaments.models import Club, PastGame, PastScore
from tournaments.tokens import digest, new_key

_MOST_COMPARED: Final = 50
_KEY_LENGTH: Final = len(new_key())
_NOBODY: Final = 0
# Each player's side's score, as stored, and their id. Someone erased, or not a member, is `_NOBODY`.
Players = tuple[tuple[float, int], ...]


class NewGame(NamedTuple):
    """A game to store, and the digest by which it will be known."""

    game: PastResults
    digest: str


@dataclass(eq=False, slots=True)
class _Stored:
    day: date
    digest: str
    labelled: bool
    rank_by: str
    scores: list[tuple[int, int, float]] = field(default_factory=list)
    players: Players = ()
    # Whether one of the file's games has been found to be this one.
    matched: bool = False


def find_new(
    club: Club, pool: str, games: Sequence[PastResults], id_of: Callable[[str], int | None], faults: RowErrors
) -> tuple[list[NewGame], list[str]]:
    """Return the games that the club lacks, in order of date, and notes on any that may be corrections.

    A game is known by its date and label. One with no label is known by its date, players and scores, and by how many
    such games came before it. A label that was imported with other players or scores is added to `faults`.
    """
    games = _not_played_here(club, games)
    stored, ids = _stored_games(club, pool, games), cache(id_of)
    by_digest = {(each.day, each.digest): each for each in stored}
    days, left = {each.day for each in stored}, list[tuple[PastResults, list[str], Players]]()
    for game, digests in _with_digests(sorted(games, key=lambda game: game.day)):
        players = _players_of(game, ids) if game.day in days else ()
        earlier = [each for digest in digests if players and (each := by_digest.get((game.day, digest)))]
        if found := next((each for each in earlier if _is_the_game(each, game, players)), None):
            found.matched = True
        else:
            left.append((game, digests, players))
    unmatched, new, corrected = _Unmatched(stored), [], list[Where]()
    left = [each for each in left if not (each[2] and unmatched.take(each[0], each[2], exactly=True))]
    labels = Counter((game.day, game.label[:1]) for game in games)
    for game, digests, players in left:
        own, shortest = (by_digest.get((game.day, each)) for each in (digests[0], digests[-1]))
        if own and not own.matched:
            faults.add(game.where, _conflict(game, own))
        elif players and unmatched.take(game, players, exactly=False):
            continue
        elif shortest and not shortest.matched and _overlap(players, shortest.players):
            faults.add(game.where, _conflict(game, shortest))
        else:
            # The shortest label that will do, so that a column that adds nothing can come or go.
            digest = digests[0] if shortest or labels[game.day, game.label[:1]] > 1 else digests[-1]
            new.append(NewGame(game, token_hex(8) if own else digest))
            corrected += [game.where] * bool(players and unmatched.has_one_like(game, players))
    note = _(
        "an imported game of that day has these players or scores. If this corrects it, withdraw that import first"
    )
    return new, [*first_few((where, note) for where in corrected), *first_few(_taken_for_erased(games, new, ids))]


def imported_on_another_day(pool: str, game: PastResults, id_of: Callable[[str], int | None]) -> list[str]:
    """Return a note if the club has these players and scores on another day, as when dates are read another way."""
    players = _players_of(game, id_of)
    if game.rank_by == "places" or not all(player for __, player in players):
        return []
    first = game.results[0]
    same = PastScore.objects.filter(player=id_of(first.name), score=game.sign * first.score, game__source__pool=pool)
    others = PastGame.objects.filter(pk__in=same.values("game")).exclude(day=game.day)
    for each in others.prefetch_related("scores")[:_MOST_COMPARED]:
        if _players((score.side, score.player_id, score.score) for score in each.scores.all()) == players:
            note = _(
                "the club has a game with these players and scores on {day}. If it is the same one, check the dates"
            )
            return first_few([(game.where, note.format(day=each.day))])
    return []


def _taken_for_erased(
    games: Sequence[PastResults], new: Sequence[NewGame], id_of: Callable[[str], int | None]
) -> Iterator[tuple[Where, str]]:
    """Yield a note on each name that only a game of places has, where the stored game has someone erased."""
    added, seen = {id(each.game) for each in new}, set[str]()
    for game in (game for game in games if game.rank_by == "places" and id(game) not in added):
        for name in (each.name for each in game.results if not id_of(each.name) and each.name not in seen):
            seen.add(name)
            note = _("{name} is taken for someone who was erased, so this game counts as imported already")
            yield game.where, note.format(name=name)


def _players_of(game: PastResults, id_of: Callable[[str], int | None]) -> Players:
    return _players((each.side, id_of(each.name) or _NOBODY, game.sign * each.score) for each in game.results)


def _not_played_here(club: Club, games: Sequence[PastResults]) -> Sequence[PastResults]:
    """Leave out the club's own games, which its export labels with their tables' keys. They are rated already."""
    if not any(game.label and len(game.label[0]) == _KEY_LENGTH for game in games):
        return games
    keys = set(club.tables.values_list("key", flat=True))
    return [game for game in games if keys.isdisjoint(game.label)]


def _with_digests(games: Iterable[PastResults]) -> Iterable[tuple[PastResults, list[str]]]:
    """Yield each game with the digest of its whole label, and then of its first part if it has more."""
    seen, key, short = Counter[object](), cache(name_key), cache(lambda text: digest(text)[:16])
    for game in games:
        if not game.label:
            results = sorted((key(each.name), each.score) for each in game.results)
            seen[known := (game.day, *results)] += 1
            yield game, [digest(f"{results} {seen[known]}")[:16]]
        elif exported := EXPORTED_LABEL.fullmatch(game.label[0]):
            yield game, [exported[1]]
        else:
            yield game, [short(" / ".join(game.label)), *(short(game.label[0]) for __ in game.label[1:2])]


def _stored_games(club: Club, pool: str, games: Sequence[PastResults]) -> list[_Stored]:
    days, found = [game.day for game in games] or [date.max], dict[int, _Stored]()
    scores = PastScore.objects.filter(
        game__source__club=club, game__source__pool=pool, game__day__range=(min(days), max(days))
    ).order_by()
    about = ("game__day", "game__digest", "game__labelled", "game__rank_by")
    for pk, side, player, erased, score, *game in scores.values_list(
        "game", "side", "player", "player__erased", "score", *about
    ):
        if pk not in found:
            found[pk] = _Stored(*game)
        found[pk].scores.append((side, _NOBODY if erased else player, score))
    for each in found.values():
        each.players = _players(each.scores)
    return [*found.values()]


def _players(scores: Iterable[tuple[int, int, float]]) -> Players:
    totals: dict[int, float] = {}
    for side, __, score in (scores := [*scores]):
        totals[side] = tidy_score(totals[side] + score) if side in totals else score
    return tuple(sorted([(totals[side], player) for side, player, __ in scores]))


def _is_the_game(stored: _Stored, game: PastResults, players: Players) -> bool:
    """Return whether a stored game with this game's digest is that game."""
    # The digest of a game with no label is of its names, so only the winners are left to compare.
    return not stored.matched and (
        _same(players, stored) if game.label else _scores(players) == _scores(stored.players)
    )


def _scores(players: Players) -> tuple[float, ...]:
    return tuple(score for score, __ in players)


def _same(read: Players, stored: _Stored) -> bool:
    """Return whether two games have the same scores and players. Someone since erased matches anyone.

    So does a name that the club does not know, if the scores are real ones: the member may have had it once.
    """
    known = [(score, player) for score, player in read if player]
    others = [each for each in stored.players if each[1] and each not in known]
    return read == stored.players or (
        _scores(read) == _scores(stored.players)
        and bool(known)
        and not (others and stored.rank_by == "places")
        and all(each in stored.players or (each[0], _NOBODY) in stored.players for each in known)
    )


def _overlap(read: Players, stored: Players) -> bool:
    return len({each for each in read if each[1]}.intersection(stored)) > 1


def _conflict(game: PastResults, stored: _Stored) -> str:
    """Return why a game differs from the stored one of its label, or ask if it is only ranked another way."""
    if stored.rank_by != game.rank_by:
        message = _("{where}: {game} was imported as “{ranking}”. Choose that again, or withdraw that import.")
        earlier = Choice(stored.rank_by, _(RANKINGS[stored.rank_by]))
        message = message.format(where=game.where, game=game.called, ranking=earlier.title)
        raise Question(message, [earlier], code="ambiguous_scores", option="rank_by")
    return _("{game} was imported with other players or scores. Withdraw that import, or relabel it").format(
        game=game.called
    )


class _Unmatched:
    """The stored games that no digest has found, looked up by their players and scores."""

    def __init__(self, stored: Iterable[_Stored]) -> None:
        self._exact: defaultdict[object, list[_Stored]] = defaultdict(list)
        self._with_erased: defaultdict[object, list[_Stored]] = defaultdict(list)
        self._tables: defaultdict[object, list[_Stored]] = defaultdict(list)
        for each in (each for each in stored if not each.matched):
            self._exact[each.day, each.labelled, each.players].append(each)
            self._tables[each.day, frozenset(player for __, player in each.players)].append(each)
            self._tables[each.day, _scores(each.players)].append(each)
            if not all(player for __, player in each.players):
                self._with_erased[each.day, each.labelled, _scores(each.players)].append(each)

    def take(self, game: PastResults, players: Players, exactly: bool) -> bool:
        """Mark a stored game as being this one, and return whether there was one.

        Two labels tell two games apart, unless each game is a row with scores: those are often numbered again.
        """
        renumbered = game.rank_by != "places" and game.results[0].where == game.results[-1].where
        index, key = (self._exact, players) if exactly else (self._with_erased, _scores(players))
        for labelled in (False,) if game.label and not renumbered else (False, True):
            games = index.get((game.day, labelled, key), [])
            while games and games[-1].matched:
                games.pop()
            for each in islice(reversed(games), _MOST_COMPARED):
                if not each.matched and _same(players, each):
                    each.matched = True
                    return True
        return False

    def has_one_like(self, game: PastResults, players: Players) -> bool:
        """Return whether a stored game that the file lacks has this date, and these players or these scores."""
        keys: list[object] = [frozenset(player for __, player in players)] * (not game.label)
        keys += [_scores(players)] * (game.rank_by != "places")
        found = (each for key in keys for each in self._tables.get((game.day, key), [])[:_MOST_COMPARED])
        return any(not each.matched for each in found)
