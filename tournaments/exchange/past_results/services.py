"""Importing a club's past results, all or nothing, and withdrawing them."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs.hosting import trials
from tournaments.clubs.members import services as members_services
from tournaments.common.errors import Conflict
from tournaments.common.locking import lock_club
from tournaments.common.names import name_key
from tournaments.common.stale_ratings import mark_ratings_stale
from tournaments.exchange.parsers.faults import RowErrors
from tournaments.exchange.parsers.past_games import EXPORTED_LABEL, PastResults
from tournaments.exchange.parsers.results import Options, read_results
from tournaments.models import Club, PastGame, PastImport, PastScore, Player, Pool
from tournaments.ratings.games import start_of
from tournaments.tokens import digest


class PastImported(NamedTuple):
    """The outcome of importing a file of past results, or of a dry run."""

    # None for a dry run, or if there was nothing new.
    source: PastImport | None
    added: int
    known: int
    newcomers: Sequence[str]
    first_day: date | None
    last_day: date | None
    # Every game as it was read, in the file's order.
    games: Sequence[PastResults]

    @property
    def summary(self) -> str:
        said = [_("Games added: {number:,}.").format(number=self.added)]
        if self.known:
            said.append(_("Already imported: {number:,}.").format(number=self.known))
        said.append(_("New members: {number:,}.").format(number=len(self.newcomers)))
        return " ".join(said)


def import_results(
    *,
    club: Club,
    data: bytes,
    game: str,
    partners: bool = False,
    date_order: str | None = None,
    day: date | None = None,
    encoding: str | None = None,
    dry_run: bool = False,
) -> PastImported:
    """Import a file of past results into a club, skipping the games that it already has.

    With `dry_run`, nothing is stored. A game is identified by its date and label, so renaming, merging or erasing
    people does not make it new.
    """
    trials.require_approved(club)
    pool, faults = Pool.of(game, partners), RowErrors()
    options = Options(game, partners, date_order, day, encoding)
    games = read_results(data, options, timezone.now().date() + timedelta(days=1), faults)
    if dry_run:
        return _match(club, pool, games, faults)[0]
    with transaction.atomic():
        lock_club(club.pk)
        outcome, new, players = _match(club, pool, games, faults)
        return outcome._replace(source=_store(club, pool, new, players)) if new else outcome


def _match(
    club: Club, pool: str, games: Sequence[PastResults], faults: RowErrors
) -> tuple[PastImported, list[PastResults], dict[str, Player]]:
    stored: dict[tuple[date, str], list[tuple[int | None, int]]] = {}
    by_day = sorted(games, key=lambda game: game.day)
    span = (by_day[0].day, by_day[-1].day) if games else (date.max, date.max)
    scores = PastScore.objects.filter(
        game__source__club=club, game__source__pool=pool, game__day__range=span
    ).order_by()
    for day, label, player, erased, score in scores.values_list(
        "game__day", "game__digest", "player", "player__erased", "score"
    ):
        stored.setdefault((day, label), []).append((None if erased else player, score))
    new, directory, players = [], members_services.Directory(club), dict[str, Player]()
    for game in by_day:
        if earlier := stored.get((game.day, _digest(game))):
            if not _same([(directory.id_of(each.name), each.score) for each in game.results], earlier):
                cause = _(
                    "game {label} of {day} was imported with other players or scores. "
                    "Withdraw that import, or relabel it"
                ).format(**game.called)
                faults.add(game.results[0].where, cause)
            continue
        new.append(game)
        for result in game.results:
            if result.name not in players:
                with faults.at(result.where):
                    players[result.name] = directory.find_or_make(result.name)
        at_table = [id(players[result.name]) for result in game.results if result.name in players]
        if len(set(at_table)) < len({name_key(result.name) for result in game.results if result.name in players}):
            faults.add(
                game.results[0].where, _("game {label} of {day} has two names for one member").format(**game.called)
            )
    faults.raise_any()
    newcomers = [player.name for player in directory.made]
    first, last = (new[0].day, new[-1].day) if new else (None, None)
    return PastImported(None, len(new), len(games) - len(new), newcomers, first, last, games), new, players


def _digest(game: PastResults) -> str:
    return exported[1] if (exported := EXPORTED_LABEL.fullmatch(game.label)) else digest(game.label)[:16]


def _same(read: Sequence[tuple[int | None, int]], stored: Sequence[tuple[int | None, int]]) -> bool:
    """Return whether a game in the file has the same players and scores as the stored one.

    Both are lists of (player id, score). Someone since renamed or erased is None in one list, and matches anyone.
    """
    known = [(player, score) for player, score in read if player]
    scores = [sorted(score for _, score in each) for each in (read, stored)]
    return scores[0] == scores[1] and bool(known) and all(each in stored or (None, each[1]) in stored for each in known)


def _store(club: Club, pool: str, games: Sequence[PastResults], players: dict[str, Player]) -> PastImport:
    made = Player.objects.bulk_create({id(each): each for each in players.values() if each.pk is None}.values())
    source = club.past_imports.create(
        pool=pool,
        game_count=len(games),
        first_day=games[0].day,
        last_day=games[-1].day,
        newcomers=[each.pk for each in made],
    )
    # Model instances would hold the lock, and so every live table, ten times as long.
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO tournaments_pastgame (source_id, day, digest) VALUES (%s, %s, %s)",
            [(source.pk, game.day.isoformat(), _digest(game)) for game in games],
        )
        ids = source.games.order_by("pk").values_list("pk", flat=True)
        cursor.executemany(
            "INSERT INTO tournaments_pastscore (game_id, player_id, side, score) VALUES (%s, %s, %s, %s)",
            [
                (pk, players[each.name].pk, each.side, each.score)
                for pk, game in zip(ids, games, strict=True)
                for each in game.results
            ],
        )
    mark_ratings_stale(club.pk, pool, since=start_of(source.first_day))
    return source


def keep_members(club: Club, ids: Collection[int]) -> None:
    """Mark these members to be kept if the import of past results that created them is withdrawn."""
    for source in club.past_imports.all():
        others = [pk for pk in source.newcomers if pk not in ids]
        if others != source.newcomers:
            source.newcomers = others
            source.save(update_fields=["newcomers"])


@transaction.atomic
def withdraw(*, source: PastImport) -> None:
    """Delete an import of past results with its games, and mark the ratings as stale.

    The members that it created are deleted too, unless a roster lists them or they have done anything else since.
    """
    lock_club(source.club_id)
    newcomers = PastImport.objects.filter(pk=source.pk).values_list("newcomers", flat=True).first()
    if newcomers is None:
        raise Conflict(_("That import has already been withdrawn."))
    PastScore.objects.filter(game__source=source).delete()
    PastGame.objects.filter(source=source).delete()
    idle = list(set(newcomers).intersection(members_services.unused_members(source.club).values_list("pk", flat=True)))
    for start in range(0, len(idle), 500):
        Player.objects.filter(pk__in=idle[start : start + 500]).delete()
    mark_ratings_stale(source.club_id, source.pool, since=start_of(source.first_day))
    source.delete()
