"""A player's page, and its long lists."""

from django.http import Http404, HttpRequest, HttpResponse

from tournaments.clubs import access
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import page, paged
from tournaments.models import Pool
from tournaments.ratings.model import START
from tournaments.ratings.players import player_stats
from tournaments.ratings.players.accuracy import accuracy_of, pools_practised
from tournaments.ratings.players.selectors import get_career, names_in, names_of, pools_of
from tournaments.ratings.views import wanted_pool
from tournaments.tables.analysis.graphs import plot_accuracy
from tournaments.tables.replay.graph import plot_ratings
from tournaments.tables.retries.selectors import mistakes_of, unsolved


def show(request: HttpRequest, player_id: int, part: str = "overview") -> HttpResponse:
    """Show one part of a player's page: the overview, games, tournaments or head-to-head records."""
    visitor = visitor_of(request)
    career = get_career(visitor, player_id, wanted_pool(request))
    player, own = career.player, visitor.signed_in_as(career.player)
    context: dict[str, object]
    match part:
        case "overview":
            ratings = [START, *(game.rating for game in reversed(career.games) if game.rating is not None)]
            record = accuracy_of(career, own)
            percents = [each.accuracy for each in record.games]
            context = {
                "record": record,
                "trend": plot_accuracy(percents, record.game_count - len(percents) + 1) if percents[1:] else None,
                "to_retry": unsolved(mistakes_of(visitor)).count() if own else 0,
                "rating": player.ratings.filter(pool=career.pool).first(),
                "graph": plot_ratings(ratings) if ratings[1:] else None,
                "games": career.games[:5],
                "names": names_in(career.games[:5]),
                "bidding": player_stats.bidding(career),
                "contracts": player_stats.contract_averages(career),
            }
        case "games":
            games = paged(request, career.games, 50)
            context = {"games": games, "names": names_in(games)}
        case "tournaments":
            entries = paged(request, career.entries(), 50)
            context = {"entries": entries, "finishes": career.finishes(entries)}
        case "head-to-head":
            rivalries = paged(request, career.rivalries(), 50)
            context = {"rivalries": rivalries, "names": names_of([each.player for each in rivalries])}
        case _:
            raise Http404
    return page(
        request,
        f"players/{part.replace('-', '_')}",
        200,
        career=career,
        player=player,
        club=player.club,
        pool=Pool(career.pool),
        pools=list(dict.fromkeys([*pools_of(player), *(pools_practised(player) if own else ())])),
        organizer=access.organizes(visitor, player.club_id),
        **context,
    )
