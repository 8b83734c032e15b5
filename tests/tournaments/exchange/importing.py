"""What an importer read or stored, in a form that is easy to compare."""

from itertools import groupby

from tournaments.exchange.parsers.layout import FileOptions
from tournaments.exchange.parsers.roster import read_people
from tournaments.exchange.parsers.roster_layout import find_layout
from tournaments.models import PastGame


def people_in(data, pairs=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_people(find_layout(data, FileOptions(**options), pairs), pairs)


def stored_games():
    """Each past game's sides, best first, as "Ala+Sam Omar+Ruth". Sides that tie have "=" between them."""
    found = []
    for game in PastGame.objects.prefetch_related("scores__player"):
        places = groupby(game.sides, lambda side: side.place)
        sides = [sorted("+".join(sorted(each.name for each in side.players)) for side in tied) for _, tied in places]
        found.append(" ".join(map("=".join, sides)))
    return found
