"""Names are now compared without invisible or look-alike characters. Where that would make two the same, the one that
had such a character is numbered, so that no member or account is merged or lost.

The key is copied here, so that later changes to it cannot change this migration."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container
from itertools import count
from typing import Any

from django.db import migrations

BLANK = re.compile("[\u2800\u3164\uffa0\U0001d159]")
UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\ufeff\ufff0-\ufffc\U00013430-\U0001343f\U00016fe4\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
SHAPING = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]+")
AS_LATIN = str.maketrans(
    "АВЕЁЅІЇЈКМНОРСТУХҮԚԜӀаеёѕіїјорсухһԁԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧͿαιονρυϳՍՕհոսօ",
    "ABEËSIÏJKMHOPCTYXYQWIaeësiïjopcyxhdqwlABEZHIKMNOPTYXJaiovpujUOhnuo",
)
LATIN = re.compile("[A-Za-zÀ-ɏ]+")


def visible(name: str) -> str:
    return " ".join(SHAPING.sub("", UNSEEN.sub("", BLANK.sub(" ", name))).split())


def key_of(name: str) -> str:
    def in_latin(word: re.Match[str]) -> str:
        latin = word[0].translate(AS_LATIN)
        return latin if LATIN.search(word[0]) and LATIN.fullmatch(latin) else word[0]

    plain = re.sub(r"[^\W\d]+", in_latin, unicodedata.normalize("NFKC", visible(name)))
    return " ".join(plain.casefold().replace("’", "'").split())


def free_name(name: str, taken: Container[str], if_blank: str) -> str:
    if all(unicodedata.category(each)[0] in "MZ" for each in visible(name)):
        name = if_blank
    if key_of(name) not in taken:
        return name
    numbered = (f"{visible(name)[:72]} ({number})" for number in count(2))
    return next(each for each in numbered if key_of(each) not in taken)


def rekey(apps: Any, schema_editor: Any) -> None:
    players = list(apps.get_model("tournaments", "Player").objects.filter(erased=False).order_by("pk"))
    changed = [each for each in players if key_of(each.name) != each.name_key or not free_name(each.name, (), "")]
    moving = {each.pk for each in changed}
    clubs: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for player in players:
        if player.pk not in moving:
            clubs[player.club_id][player.name_key] = player
    for player in changed:
        taken = clubs[player.club_id]
        # A spelling of their own, which was merged into them, gives way.
        holder = taken.get(key_of(player.name))
        if holder and holder.merged_into_id == player.pk:
            rename(holder, taken)
            del taken[key_of(player.name)]
        rename(player, taken)

    accounts = list(apps.get_model("tournaments", "Account").objects.order_by("pk"))
    usernames = {each.username for each in accounts}
    for account in accounts:
        if key_of(account.username) != account.username:
            account.username = key_of(free_name(account.username, usernames, f"organizer {account.pk}"))
            usernames.add(account.username)
            account.save(update_fields=["username"])


def rename(player: Any, taken: dict[str, Any]) -> None:
    player.name = free_name(player.name, taken, f"Member {player.pk}")
    player.name_key = key_of(player.name)
    player.save(update_fields=["name", "name_key"])
    taken[player.name_key] = player


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0016_first_snapshots")]
    operations = [migrations.RunPython(rekey, migrations.RunPython.noop)]
