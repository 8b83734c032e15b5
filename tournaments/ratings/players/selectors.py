"""A player's games in one pool, with the rating after each; their tournaments; and whom they have met."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Final, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from engine.rules import by_side, side_scores
from engine.translation import gettext as _
from tournaments.clubs import access
from tournaments.common.visitors import Visitor
from tournaments.competition.standings.points import TableResult, places
from tournaments.models import Entrant, PastGame, Player, Pool, RatedGame, Seat, Table, Tournament
from tournaments.models.past import as_written
from tournaments.models.tables import TableQuerySet
from tournaments.ratings.games import past_games
from tournaments.ratings.model import Skill
from tournaments.ratings.seasons.selectors import latest_editions

GUEST: Final = 0


class PlayedGame(NamedTuple):
    """One game in a player's history, with their rating after it."""

    at: datetime
    # None for a past game or a club game; and `key` also where the visitor may not follow it.
    tournament: Tournament | None
    key: str | None
    has_replay: bool
    # By side. A bot is None, and a guest is `GUEST`.
    sides: Sequence[Sequence[int | None]]
    scores: Sequence[float]
    places: Sequence[int]
    mine: int
    # Both None if it was not rated.
    rating: int | None
    change: int | None
    # Its table's `Table.Kind`, or "past" for an imported result.
    kind: str = "past"
    # An imported game may have places for scores, or have been won by the lowest.
    rank_by: str = "highest"


class Finish(NamedTuple):
    """A player's final rank in one tournament."""

    tournament: Tournament
    # None where the visitor may not follow it.
    key: str | None
    # None until its standings are published.
    rank: int | None
    field: int | None


class Rivalry(NamedTuple):
    """A player's head-to-head record against one opponent."""

    player: int
    games: int
    ahead: int
    level: int
    behind: int


class Career:
    """A player's games, tournaments and opponents in one rating pool."""

    def __init__(self, player: Player, pool: str, insider: bool) -> None:
        """Load the club's tournaments in this pool. Only an `insider` gets links to those that are not listed."""
        self.player, self.pool, self._insider = player, pool, insider
        found = player.club.tournaments.filter(discarded_at=None)
        self.tournaments = {each.pk: each for each in found if each.pool == pool}

    @property
    def tables(self) -> QuerySet[Table]:
        """The tables of the player's finished tournament games in which a deal counted, and of their club games."""
        return self.of_the_pool(Table.objects.filter(pk__in=Seat.objects.filter(player=self.player).values("table")))

    def of_the_pool(self, tables: TableQuerySet) -> QuerySet[Table]:
        """Filter these tables down to the club's results in this pool."""
        finished = tables.counted().filter(game__deals_counted__gt=0, game__finished_at__isnull=False)
        outside = tables.club_results().in_pool(self.pool).filter(club=self.player.club_id)
        return finished.filter(Q(tournament__in=self.tournaments) | Q(pk__in=outside))

    @cached_property
    def games(self) -> list[PlayedGame]:
        """The player's tournament games, club games and imported past games, latest first."""
        past = PastGame.objects.filter(source__pool=self.pool, pk__in=self.player.past_scores.values("game"))
        rated = self._rated(RatedGame.objects.filter(Q(table__in=self.tables) | Q(past__in=past.order_by())))
        found, rankings = [], dict(past.values_list("pk", "rank_by"))
        for at, __, past_id, sides, stored in past_games(past):
            played = self._game(at, sides, stored, places(stored), rated.get((None, past_id)))
            rank_by = rankings.get(past_id or 0, "highest")
            found.append(played._replace(scores=[as_written(each, rank_by) for each in stored], rank_by=rank_by))
        seated: defaultdict[int, list[int | None]] = defaultdict(list)
        for table, player, label in Seat.objects.filter(table__in=self.tables).values_list("table", "player", "label"):
            seated[table].append(GUEST if label and not player else player)
        partners, game = Pool(self.pool).partners, ("finished_at", "totals", "forfeited", "deals_finished")
        for pk, key, tournament, paper, at, totals, forfeited, deals in self.tables.values_list(
            "pk", "key", "tournament", "real_cards", *(f"game__{name}" for name in game)
        ):
            scores, where = side_scores(totals, partners), self.tournaments.get(tournament)
            result = TableResult(range(len(scores)), scores, forfeited={seat % len(scores) for seat in forfeited})
            played = self._game(at, by_side(seated[pk], partners), scores, result.places(), rated.get((pk, None)))
            link = key if self._insider or (where and where.listed) else None
            kind = Table.Kind.TOURNAMENT if where else Table.Kind.KITCHEN if paper else Table.Kind.FRIENDLY
            found.append(played._replace(tournament=where, key=link, has_replay=bool(deals) and not paper, kind=kind))
        return sorted(found, key=lambda game: game.at)[::-1]

    def _rated(self, games: QuerySet[RatedGame]) -> dict[tuple[int | None, int | None], tuple[int, int]]:
        return {
            (table, past): (Skill(mu, sigma).rating, Skill(*after).rating)
            for table, past, skills in games.values_list("table", "past", "skills")
            for player, mu, sigma, _, *after in skills
            if player == self.player.pk
        }

    def _game(
        self,
        at: datetime,
        sides: Sequence[Sequence[int | None]],
        scores: Sequence[float],
        ranks: Sequence[int],
        rated: tuple[int, int] | None,
    ) -> PlayedGame:
        mine = next(index for index, side in enumerate(sides) if self.player.pk in side)
        rating, change = (rated[1], rated[1] - rated[0]) if rated else (None, None)
        return PlayedGame(at, None, None, False, sides, scores, ranks, mine, rating, change)

    def entries(self) -> QuerySet[Entrant]:
        """Return the player's tournament entries, latest first, without those on a waitlist."""
        me = self.player
        roles = Q(player=me, player_for=None) | Q(partner=me, partner_for=None) | Q(player_for=me) | Q(partner_for=me)
        found = Entrant.objects.filter(roles, tournament__in=self.tournaments).exclude(status=Entrant.Status.WAITING)
        return found.order_by("-tournament")

    def finishes(self, entries: Collection[Entrant]) -> list[Finish]:
        """Return the published rank and the number of entrants for each of these entries."""
        editions = latest_editions(
            [each.tournament_id for each in entries if self.tournaments[each.tournament_id].published_at]
        )
        found = []
        for entrant in entries:
            tournament, rows = self.tournaments[entrant.tournament_id], editions.get(entrant.tournament_id, [])
            rank = next((row["rank"] for row in rows if row["entrant"] == entrant.pk), None)
            found.append(
                Finish(
                    tournament, tournament.key if self._insider or tournament.listed else None, rank, len(rows) or None
                )
            )
        return found

    def rivalries(self) -> list[Rivalry]:
        """Return the player's record against each opponent, most games first."""
        met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for game in self.games:
            mine = game.places[game.mine]
            for index, (side, place) in enumerate(zip(game.sides, game.places, strict=True)):
                for player in side if index != game.mine else ():
                    if player:
                        met[player][(mine < place) - (mine > place)] += 1
        found = [Rivalry(player, each.total(), each[1], each[0], each[-1]) for player, each in met.items()]
        return sorted(found, key=lambda each: -each.games)


def names_of(players: Collection[int | None]) -> dict[int | None, str]:
    """Return these players' names by id, with "Bot" under None and "Guest" under `GUEST`."""
    members = Player.objects.filter(pk__in=set(filter(None, players))).values_list("pk", "name")
    return dict([(None, _("Bot")), (GUEST, _("Guest")), *members])


def names_in(games: Iterable[PlayedGame]) -> dict[int | None, str]:
    """Return the names of everyone in these games, by id."""
    return names_of([player for game in games for side in game.sides for player in side])


def pools_of(player: Player) -> list[Pool]:
    """Return the player's pools: those with a rating, most games first, and then the others that they played.

    If there are none, the list has only the default pool.
    """
    rated = [Pool(pool) for pool in player.ratings.order_by("-games", "pool").values_list("pool", flat=True)]
    entered = Tournament.objects.filter(Q(entrants__player=player) | Q(entrants__partner=player), discarded_at=None)
    played = Table.objects.club_results().filter(seats__player=player).pools()
    return list(dict.fromkeys([*rated, *(each.pool for each in entered), *played])) or [Pool.default()]


def get_career(visitor: Visitor, player_id: int, pool: str | None) -> Career:
    """Return the career of a player whom the visitor may see, in `pool` or else in the player's main pool."""
    found = access.player(visitor, player_id)
    return Career(found, pool or pools_of(found)[0], access.belongs_to(visitor, found.club_id))
