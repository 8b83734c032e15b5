"""Importing a club's past results, all or nothing, and withdrawing them."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from secrets import token_hex
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from engine.translation import gettext as _
from tournaments.clubs.hosting import trials
from tournaments.clubs.members import services as members_services
from tournaments.clubs.members import spellings as members_spellings
from tournaments.common.errors import Conflict
from tournaments.common.locking import lock_club
from tournaments.common.names import name_key
from tournaments.common.stale_ratings import mark_ratings_stale
from tournaments.exchange.near_names import Answers, NearNames
from tournaments.exchange.parsers.faults import RowErrors
from tournaments.exchange.parsers.layout import Layout
from tournaments.exchange.parsers.results import sheets
from tournaments.exchange.parsers.results.games import FileResults, read_results
from tournaments.exchange.parsers.results.options import Options
from tournaments.exchange.parsers.results.past_games import PastResults
from tournaments.exchange.past_results.matching import NewGame, find_new, imported_on_another_day
from tournaments.models import Club, PastGame, PastImport, PastScore, Player, Pool
from tournaments.ratings.games import start_of


class PastImported(NamedTuple):
    """The outcome of importing a file of past results, or of a dry run."""

    layouts: Sequence[Layout]
    # Every game as it was read, in the file's order.
    games: Sequence[PastResults]
    # Those that the club lacked, in order of date.
    new: Sequence[NewGame]
    # By each name in the new games, the member that it stands for.
    players: dict[str, Player]
    newcomers: Sequence[str]
    near: NearNames
    # Whatever looks odd.
    notes: Sequence[str]
    # None for a dry run, or if there was nothing new.
    source: PastImport | None = None

    @property
    def added(self) -> int:
        return len(self.new)

    @property
    def known(self) -> int:
        return len(self.games) - len(self.new)

    @property
    def first_games(self) -> list[PastResults]:
        """The file's first few games that are new, with the names under which they are stored."""
        new = {id(each.game) for each in self.new}
        return [
            game._replace(results=[each._replace(name=self.players[each.name].name) for each in game.results])
            for game in [game for game in self.games if id(game) in new][:6]
        ]

    @property
    def summary(self) -> str:
        said = [_("Games added: {number:,}.").format(number=self.added)]
        if self.known:
            said.append(_("Already imported: {number:,}.").format(number=self.known))
        said.append(_("New members: {number:,}.").format(number=len(self.newcomers)))
        return " ".join(said)


def find_layouts(*, club: Club, data: bytes, options: Options) -> list[Layout]:
    """Return how the sheets of a file of past results are understood. Refuse a club that may not import them."""
    trials.require_approved(club)
    return sheets.find_layouts(data, options)


def import_results(
    *, club: Club, layouts: Sequence[Layout], options: Options, answers: Answers, dry_run: bool = False
) -> PastImported:
    """Import the past results in these sheets into a club, skipping the games that it already has.

    With `dry_run`, nothing is stored. Renaming, merging or erasing people does not make a game new.
    """
    pool, faults = Pool.of(options.game, options.partners), RowErrors()
    read = read_results(layouts, options, timezone.now().date() + timedelta(days=1), faults)
    if dry_run:
        return _match(club, pool, layouts, read, answers, faults)
    with transaction.atomic():
        lock_club(club.pk)
        imported = _match(club, pool, layouts, read, answers, faults)
        return imported._replace(source=_store(club, pool, imported)) if imported.new else imported


def _match(
    club: Club, pool: str, layouts: Sequence[Layout], read: FileResults, answers: Answers, faults: RowErrors
) -> PastImported:
    directory, players = members_services.Directory(club), dict[str, Player]()
    near = NearNames((each.name for game in read.games for each in game.results), directory.by_key, answers)
    # A name that nobody has answered for still finds its games from before it was spelt another way.
    unanswered = {
        name_key(each.name): each.like[0] for each in near.found if each.same_as is None and not each.like[1:]
    }

    renamed = _renamed(club, directory)

    def id_of(name: str) -> int | None:
        member = renamed.get(name_key(name))
        return member.pk if member else directory.id_of(unanswered.get(name_key(name)) or near.meant(name))

    new, notes = find_new(club, pool, read.games, id_of, faults)
    if new:
        notes += imported_on_another_day(pool, new[0].game, id_of)
    former = set()
    for game, __ in new:
        for result in (each for each in game.results if each.name not in players):
            # A name that is now several members', as "Jan" is beside "Jan (1)", says nothing about a new game.
            if (member := renamed.get(name_key(result.name))) and not directory.knows(result.name):
                note = _("“{name}” is taken for “{other}”, who has that name’s earlier games.")
                notes.append(note.format(name=result.name, other=member.name))
                players[result.name] = member
                former.add(result.name)
            else:
                with faults.at(result.where):
                    players[result.name] = directory.find_or_make(near.meant(result.name))
        names = [result.name for result in game.results if result.name in players]
        people = len({id(players[name]) for name in names})
        if people < len(names) and people < len({*map(name_key, names)}):
            faults.add(game.where, _("{game} has two names for one member").format(game=game.called))
    faults.raise_any()
    near.keep_only(players.keys() - former)
    newcomers = [player.name for player in directory.made]
    return PastImported(layouts, read.games, new, players, newcomers, near, [*read.notes, *notes])


def _renamed(club: Club, directory: members_services.Directory) -> dict[str, Player]:
    """Return, by name key, the members who had a name in earlier imports that nobody has now."""
    had = {
        key: pk for names in club.past_imports.reverse().values_list("names", flat=True) for key, pk in names.items()
    }
    had = {key: pk for key, pk in had.items() if key not in directory.by_key}
    keys = dict(club.players.filter(erased=False).values_list("pk", "name_key")) if had else {}
    return {key: directory.by_key[keys[pk]] for key, pk in had.items() if pk in keys}


def _store(club: Club, pool: str, imported: PastImported) -> PastImport:
    games, players = imported.new, imported.players
    imported.near.require_answers()
    made = [*{id(each): each for each in players.values() if each.pk is None}.values()]
    Player.objects.bulk_create(made)
    made += imported.near.keep_spellings(club, players)
    source = club.past_imports.create(
        pool=pool,
        game_count=len(games),
        first_day=games[0].game.day,
        last_day=games[-1].game.day,
        newcomers=[each.pk for each in made],
        names={each.name_key: each.pk for each in players.values()},
    )
    # Model instances would hold the lock, and so every live table, ten times as long.
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO tournaments_pastgame (source_id, day, digest, labelled, rank_by) VALUES (%s, %s, %s, %s, %s)",
            [(source.pk, game.day.isoformat(), digest, bool(game.label), game.rank_by) for game, digest in games],
        )
        ids = source.games.order_by("pk").values_list("pk", flat=True)
        cursor.executemany(
            "INSERT INTO tournaments_pastscore (game_id, player_id, side, score) VALUES (%s, %s, %s, %s)",
            [
                (pk, players[each.name].pk, each.side, float(game.sign * each.score))
                for pk, (game, __) in zip(ids, games, strict=True)
                for each in game.results
            ],
        )
    mark_ratings_stale(club.pk, pool, since=start_of(source.first_day))
    return source


def forget_name(player: Player) -> None:
    """Clear this player's names from the imports, and replace the digests against which a guess could be tested."""
    records = {player.pk, *player.spellings.values_list("pk", flat=True)}
    for source in PastImport.objects.filter(club=player.club_id):
        if not records.isdisjoint(source.names.values()):
            source.names = {key: pk for key, pk in source.names.items() if pk not in records}
            source.save(update_fields=["names"])
    games = [*PastGame.objects.filter(labelled=False, scores__player=player).only("pk")]
    for game in games:
        game.digest = token_hex(8)
    PastGame.objects.bulk_update(games, ["digest"], batch_size=200)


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

    The spellings that it created are deleted too. So are its members, unless a roster lists them or they have done
    anything else since.
    """
    lock_club(source.club_id)
    newcomers = PastImport.objects.filter(pk=source.pk).values_list("newcomers", flat=True).first()
    if newcomers is None:
        raise Conflict(_("That import has already been withdrawn."))
    PastScore.objects.filter(game__source=source).delete()
    PastGame.objects.filter(source=source).delete()
    made, spellings = set(newcomers), source.club.players.exclude(merged_into=None)
    # One with an email is a member who has been merged since.
    idle = [*made.intersection(members_spellings.removable(source.club, spellings.filter(email="")))]
    # A record that was merged into one of its members, and that stays, keeps them.
    gone = set(idle)
    made -= {member for spelling, member in spellings.values_list("pk", "merged_into") if spelling not in gone}
    idle += made.intersection(members_services.unused_members(source.club).values_list("pk", flat=True))
    for start in range(0, len(idle), 500):
        Player.objects.filter(pk__in=idle[start : start + 500]).delete()
    mark_ratings_stale(source.club_id, source.pool, since=start_of(source.first_day))
    source.delete()
