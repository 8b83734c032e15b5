"""Finding where people have typed a member's name, so that erasing the member can take it out."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from tournaments.common.names import name_key, unnumbered
from tournaments.models import Application, Correction, Entrant, Fixture, Player, Seat


class Mention(NamedTuple):
    """One row's text field that contains a member's name."""

    model: Any
    pk: int
    field: str
    text: str
    # The text without whatever may be their name, and without only what surely is.
    cleared: str
    surely_cleared: str

    @property
    def id(self) -> str:
        return f"{self.model._meta.model_name}.{self.pk}.{self.field}"

    @property
    def doubtful(self) -> bool:
        """Whether some of the matched text may not mean this person."""
        return self.cleared != self.surely_cleared

    def clear(self, *, wholly: bool) -> None:
        """Save the text without what is surely their name, or with `wholly`, without all that may be."""
        self.model.objects.filter(pk=self.pk).update(**{self.field: self.cleared if wholly else self.surely_cleared})


def mentions_of(player: Player) -> list[Mention]:
    """Find a member's name or email in tournament, season and team names, announcements and corrections' reasons.

    A name of one word is doubtful, because it may be an ordinary word: "Maja" is also Polish for "of May".
    """
    club = player.club
    records = club.players.filter(Q(pk=player.pk) | Q(merged_into=player))
    names = {name for each in records for name in (each.name, unnumbered(each.name), each.email) if name}
    sure = {name for name in names if " " in name or "@" in name}
    words = {word for each in records for word in unnumbered(each.name).split() if len(word) > 2}
    sought = set(map(name_key, words | names))
    others = [each.name for each in club.members.exclude(pk=player.pk) if any(word in each.name_key for word in sought)]
    anywhere = _remover(names, others), _remover(sure, others)
    # At their own table, a first name or a surname alone means them.
    at_own_table = _remover(names | words, others)
    reasons = Correction.objects.filter(Q(table__tournament__club=club) | Q(table__club=club)).exclude(reason="")
    own = Q(table__in=Seat.objects.filter(Q(player=player) | Q(left=player)).values("table"))
    # Their own team's name may point to them in ways that no search finds, so all of it goes.
    teams = Entrant.objects.filter(tournament__club=club).exclude(team="")
    theirs = Q(player=player) | Q(partner=player) | Q(player_for=player) | Q(partner_for=player)
    return [
        *_find(teams.filter(theirs), ("team",), _nothing, _nothing),
        *_find(teams.exclude(theirs), ("team",), *anywhere),
        *_find(Application.objects.filter(tournament__club=club), ("team",), *anywhere),
        *_find(club.tournaments.all(), ("name", "announcement", "description", "venue", "prizes"), *anywhere),
        *_find(Fixture.objects.filter(tournament__club=club).exclude(place=""), ("place",), *anywhere),
        *_find(club.seasons.all(), ("name",), *anywhere),
        *_find(reasons.exclude(own), ("reason",), *anywhere),
        *_find(reasons.filter(own), ("reason",), at_own_table, at_own_table),
    ]


def _find(
    rows: QuerySet[Any], fields: Sequence[str], clear: Callable[[str], str], clear_surely: Callable[[str], str]
) -> Iterator[Mention]:
    for pk, *texts in list(rows.order_by("pk").values_list("pk", *fields)):
        for field, text in zip(fields, texts, strict=True):
            if (cleared := clear(text)) != text:
                yield Mention(rows.model, pk, field, text, cleared, clear_surely(text))


def _nothing(text: str) -> str:
    return ""


def _remover(names: Collection[str], others: Collection[str]) -> Callable[[str], str]:
    """Build a function that replaces these names in a text with an ellipsis, and leaves the `others` alone.

    Other members' names are matched too, longest first, so that "Jan" takes nothing from "Jan Kowalski".
    """
    spelt = (
        r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in text.split())
        for text in sorted((*names, *others), key=len, reverse=True)
    )
    # Arabic joins "and", "by" and "to" to the name that follows.
    pattern = re.compile(rf"(?<![^\Wوبلفك])(?:{'|'.join(spelt) or '(?!)'})(?!\w)", re.IGNORECASE)
    spared = set(map(name_key, others))
    return lambda text: pattern.sub(lambda found: found[0] if name_key(found[0]) in spared else "…", text)
