"""Finding a club's members by name."""

from typing import Final

from tournaments.clubs.members.services import by_name
from tournaments.common.names import name_key, near_key, unnumbered
from tournaments.common.search import find_names
from tournaments.models import Club, Player

_OFFERED: Final = 8


def member_named(club: Club, name: str) -> Player | None:
    """Return the member with this name in any of their spellings, or else the only one whose name is near it."""
    members = by_name(club)
    if exact := members.get(name_key(name)):
        return exact
    wanted = near_key(name)
    near = {member for key, member in members.items() if near_key(key) == wanted}
    return near.pop() if len(near) == 1 else None


def other_records(player: Player, typed: str = "") -> list[str]:
    """Return names to offer for merging into this player: those that a search finds, or else those near their own."""
    others = player.club.members.exclude(pk=player.pk)
    if typed.strip():
        return [*find_names(others, typed).values()][:_OFFERED]
    own = unnumbered(player.name)
    found = find_names(others, own).values()
    return [name for name in found if near_key(unnumbered(name)) == near_key(own)][:_OFFERED]
