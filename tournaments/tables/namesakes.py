"""Finds the members whom a typed name could be taken for, so that no guest at a table passes for one."""

from collections import defaultdict
from collections.abc import Collection

from tournaments.clubs import access
from tournaments.common.names import name_key, near_key
from tournaments.models import Player


def namesakes(club_id: int | None, names: Collection[str]) -> dict[str, set[int]]:
    """Return, by name, the ids of the members who have it in any of their spellings. Other names are left out.

    Where nobody has a name exactly, it matches those that differ only in accents, punctuation or spacing. Registrants
    do not count, since any stranger can register under any name.
    """
    if club_id is None or not names:
        return {}
    wanted = {near_key(name) for name in names}
    spellings: dict[str, list[tuple[str, int]]] = defaultdict(list)
    records = Player.objects.filter(club=club_id, erased=False).order_by()
    for key, pk, merged_into in records.values_list("name_key", "pk", "merged_into"):
        if (near := near_key(key)) in wanted:
            spellings[near].append((key, merged_into or pk))
    candidates = Player.objects.filter(pk__in=[pk for each in spellings.values() for __, pk in each], erased=False)
    members = set(access.with_membership(candidates).values_list("pk", flat=True))
    found = {}
    for name in names:
        alike = [(key, pk) for key, pk in spellings[near_key(name)] if pk in members]
        if alike:
            found[name] = {pk for key, pk in alike if key == name_key(name)} or {pk for __, pk in alike}
    return found
