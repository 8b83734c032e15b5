"""A club's ratings, seasons, members, own games and past results as tables."""

from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.http import HttpResponseBase
from django.utils.text import format_lazy
from django.utils.timezone import localdate

from engine.rules import by_side, side_scores
from games.batches import batches_of, in_batches
from tournaments.common.dates import today_in
from tournaments.common.former_members import stored_names
from tournaments.competition.standings.season import SeasonRow
from tournaments.exchange.exports.downloads import download_report
from tournaments.exchange.exports.spreadsheets import Cell, Report, Struck
from tournaments.exchange.parsers.results.past_games import EXPORTED_RANKING
from tournaments.models import Accuracy, Club, PastGame, Pool, Season
from tournaments.models.past import as_written
from tournaments.ratings.seasons.selectors import get_season
from tournaments.ratings.selectors import leaderboard
from tournaments.tables.daily.selectors import results_of
from tournaments.tables.selectors import with_seats


def ratings_report(club: Club, pool: str) -> Report:
    columns = ("rank", "name", "rating", "provisional", "mu", "sigma", "games")
    rows = [
        (
            each.rank,
            each.player.name,
            each.skill.rating,
            each.skill.provisional,
            each.mu,
            each.sigma,
            each.games,
            each.player.pk,
        )
        for each in leaderboard(club, pool)
    ]
    return Report("Ratings", columns, rows, ids=["player"])


def download_ratings(club: Club, pool: str, format: str) -> HttpResponseBase:
    title = format_lazy("{} {} ratings", club.name, Pool(pool).label)
    return download_report(ratings_report(club, pool), title, format)


@stored_names()
def season_report(season: Season) -> Report:
    """Return a season's table, with a column for the points earned in each tournament.

    If only the best results count, a last column names the tournaments that each player dropped.
    """
    detail = get_season(season)
    titles = [f"{number}. {each.name}" for number, each in enumerate(detail.tournaments, 1)]
    last = ["dropped"] if season.best else []

    def cells(row: SeasonRow) -> Sequence[Cell]:
        points = {each.tournament: (float if each.counts else Struck)(each.points) for each in row.placings}
        earned = map(points.get, range(len(titles)))
        dropped = [", ".join(titles[each.tournament] for each in row.placings if not each.counts)] if last else []
        return row.rank, detail.names[row.player], float(row.points), len(points), *earned, *dropped, row.player

    columns = ("rank", "name", "points", "played", *titles, *last)
    return Report("Season", columns, map(cells, detail.rows), ids=["player"])


@stored_names()
def members_report(club: Club) -> Report:
    """Return the members' names and emails. Because of the emails, it is for organizers only."""
    return Report("Members", ("name", "email"), list(club.members.values_list("name", "email", "pk")), ids=["player"])


def accuracy_report(club: Club) -> Report:
    """Return each person's accuracy in each analysed deal of the club's games. Practice is not the club's."""
    ours = Q(analysis__table__club=club) | Q(analysis__table__tournament__club=club)
    found = Accuracy.objects.counted().filter(ours).select_related("analysis__table", "seat__player", "player")
    rows = (
        (row.analysis.table.key, row.analysis.deal, (row.player or row.seat).name, row.decisions, round(row.percent, 1))
        for row in in_batches(found.defer("analysis__decisions"), 1000)
    )
    return Report("Accuracy", ("game", "deal", "name", "decisions", "accuracy"), rows)


def club_games_report(club: Club) -> Report:
    """Return the club games that count, with a row for each side. Their records have no date."""
    return Report("Club games", ("date", "game", "pool", "rated", "name", "score"), _club_games(club))


def _club_games(club: Club) -> Iterator[Sequence[Cell]]:
    zone = ZoneInfo(club.time_zone)
    for table in in_batches(with_seats(club.tables.club_results()), 200):
        game, pairs = table.started_game, table.partners
        about = localdate(game.finished_at, zone), table.key, Pool.of(table.setup["game"], pairs), table.rated
        names = by_side([seat.name for seat in table.seats.all()], pairs)
        for side, score in zip(names, side_scores(game.totals, pairs), strict=True):
            yield *about, " / ".join(side), score


def daily_report(club: Club) -> Report:
    """Return the results of the deals of the days that are over. It has no cards, which only their players may see."""
    return Report("Deals of the day", ("date", "pool", "place", "name", "score", "percentage"), _daily_results(club))


def _daily_results(club: Club) -> Iterator[Sequence[Cell]]:
    for deals in batches_of(club.daily_deals.filter(day__lt=today_in(club.time_zone)), 50):
        results = results_of([deal.pk for deal in deals])
        for deal in deals:
            for line in results[deal.pk].lines:
                share = None if line.percentage is None else round(float(line.percentage), 2)
                yield deal.day, deal.game, line.place, line.name, line.points, share


def past_report(club: Club, pool: str) -> Report:
    """Return a pool's past results in the form in which they are imported.

    Labels are not stored, so each game is labelled with the digest of its original label.
    """
    games = PastGame.objects.filter(source__club=club, source__pool=pool)
    pairs, mixed = Pool(pool).partners, games.exclude(rank_by="highest").exists()
    columns = ("date", "game", "player", "score", *["team"] * pairs, *[EXPORTED_RANKING] * mixed)
    return Report("Past results", columns, _past(club, games, pairs, mixed))


def _past(club: Club, games: QuerySet[PastGame], pairs: bool, mixed: bool) -> Iterator[Sequence[Cell]]:
    names = dict(club.players.values_list("pk", "name"))
    for game in in_batches(games.prefetch_related("scores"), 500):
        places = {each.side: each.score for each in game.scores.all() if each.score and game.rank_by == "places"}
        for each in game.scores.all():
            score = as_written(places.get(each.side, each.score), game.rank_by)
            # With exactly three decimals, it would be read back as thousands.
            written = f"{score:.4f}" if round(score, 2) != score == round(score, 3) else score
            more: list[Cell] = [*[each.side + 1] * pairs, *[game.rank_by] * mixed]
            yield game.day, f"id-{game.digest}", names.get(each.player_id, ""), written, *more
