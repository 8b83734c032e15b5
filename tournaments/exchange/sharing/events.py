"""The part of a poster that names its tournament."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.http import urlencode

from engine.translation import gettext as _
from tournaments.exchange.sharing.posters import Body, Poster
from tournaments.models import Tournament


def details_of(tournament: Tournament) -> list[str]:
    """Return a tournament's game and format, and say so if its people are invented."""
    return [str(tournament.pool.label), tournament.format_title, *[_("invented people")] * tournament.club.invented]


def poster_of(
    tournament: Tournament,
    subtitle: str,
    body: Body,
    path: str,
    notes: Sequence[str] = (),
    page: int = 1,
    pages: int = 1,
) -> Poster:
    notes = [each for each in notes if each]
    return Poster(
        tournament.club.name, tournament.name, subtitle, details_of(tournament), body, path, notes, page, pages
    )


def path_to(name: str, *args: str | int, **query: str | int | None) -> str:
    """Return a page's path, with those of the query's values that are not None."""
    given = urlencode({key: value for key, value in query.items() if value is not None})
    return reverse(name, args=args) + (f"?{given}" if given else "")
