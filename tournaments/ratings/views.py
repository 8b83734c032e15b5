"""Views that show and export a club's leaderboard."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from tournaments.clubs import access
from tournaments.clubs.views import club_page
from tournaments.common.web.cookies import visitor_of
from tournaments.common.web.responses import paged
from tournaments.exchange.exports.club import download_ratings
from tournaments.models import Club, Pool, Rating
from tournaments.ratings.selectors import listed_leaderboard


def wanted_pool(request: HttpRequest) -> Pool | None:
    """Return the pool named in the query string, or None if it names no valid one."""
    return Pool(wanted) if (wanted := request.GET.get("pool", "")) in Pool.values else None


def _pool(request: HttpRequest, club: Club) -> Pool:
    rated = Rating.objects.filter(player__club=club).order_by("-games", "pool").values_list("pool", flat=True)
    return wanted_pool(request) or Pool(
        rated.first() or club.stale_pools.values_list("pool", flat=True).first() or Pool.default()
    )


def show(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a club's leaderboard for one pool."""
    club = access.club(visitor_of(request), slug)
    pool = _pool(request, club)
    ratings, updating = paged(request, listed_leaderboard(club, pool)), club.stale_pools.exists()
    return club_page(request, "ratings", club, pools=list(Pool), pool=pool, ratings=ratings, updating=updating)


def export(request: HttpRequest, slug: str, format: str) -> HttpResponseBase:
    """Download a club's leaderboard for one pool as a file."""
    club = access.club(visitor_of(request), slug)
    return download_ratings(club, _pool(request, club), format)
