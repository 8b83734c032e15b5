"""Creating a club and changing its settings."""

from functools import cache
from itertools import count
from zoneinfo import available_timezones

from django.db import transaction
from django.db.models import Q
from django.utils.text import slugify

from engine.translation import gettext as _
from tournaments.clubs.hosting import trials
from tournaments.common import live
from tournaments.common.advisory_locks import advisory_lock
from tournaments.common.errors import Refused
from tournaments.common.locking import lock_club
from tournaments.common.names import clean_name
from tournaments.models import Club, Table


@transaction.atomic
def create_club(*, name: str, slug: str | None = None, invented: bool = False) -> Club:
    """Create a club. Without a slug, one is made from the name."""
    advisory_lock("clubs")
    if slug is None:
        # Unicode does not count the stroke of ł as an accent, so slugify would drop the letter.
        stem = slugify(name.lower().replace("ł", "l"))[:40].strip("-_") or "club"
        taken = set(Club.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
        slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        slug = next(slug for slug in slugs if slug not in taken)
    elif not 0 < len(slug) <= 50 or slug != slugify(slug):
        raise Refused(_("A slug is up to 50 small Latin letters, digits and hyphens, like old-town."))
    elif Club.objects.filter(slug=slug).exists():
        raise Refused(_("There is already a club called {slug}.").format(slug=slug))
    return Club.objects.create(name=clean_name(name), slug=slug, invented=invented)


@transaction.atomic
def change_club(
    *,
    club: Club,
    name: str | None = None,
    published: bool | None = None,
    time_zone: str | None = None,
    rated_games: bool | None = None,
) -> None:
    """Change a club's settings. Turning rated games off also unrates those that do not count yet."""
    lock_club(club.pk)
    club.refresh_from_db()
    if published and not club.published:
        trials.require_approved(club)
    club.rated_games = club.rated_games if rated_games is None else rated_games
    club.name = club.name if name is None else clean_name(name)
    club.published = club.published if published is None else published
    if time_zone not in (None, *time_zones()):
        raise Refused(_("That is no time zone. Give one like Europe/Warsaw or Asia/Amman."), field="time_zone")
    club.time_zone = time_zone or club.time_zone
    club.save(update_fields=["name", "published", "time_zone", "rated_games"])
    if not club.rated_games:
        unconfirmed = Q(real_cards=True) & ~Q(verdict=Table.Confirmation.CONFIRMED)
        pending = club.tables.filter(unconfirmed | Q(game__finished_at=None), rated=True)
        for table in pending.only("pk"):
            live.notify(table)
        pending.update(rated=False)


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
