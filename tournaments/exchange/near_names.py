"""Names in a file that are nearly a member's, or nearly each other, and the organizer's answers about them."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Final, NamedTuple

from engine.translation import gettext as _
from engine.translation import gettext_noop
from tournaments.common.errors import Refused
from tournaments.common.names import name_key, near_key, unnumbered
from tournaments.exchange.parsers.layout import quoted
from tournaments.models import Club, Player

NEAR: Final = {
    "same": gettext_noop("They are all the same people"),
    "different": gettext_noop("They are all new people"),
}
_MOST_ALIKE: Final = 5


class Unanswered(Refused):
    """The refusal to save while a question about a name is open."""


class Answers(NamedTuple):
    """What the organizer has said about near names."""

    # Each is "spelling=name", or "spelling=" for someone new.
    same: Sequence[str] = ()
    # A key of `NEAR`, for those that `same` leaves out.
    near: str | None = None
    # Whether they were asked, as on a page. Then each question needs an answer, and an answer may outlive its question.
    asked: bool = False

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Answers":
        """Pick the answers out of a command's, a query's or a form's options."""
        return cls(given.get("same") or (), given.get("near") or None, given.get("asked", False))


class NearName(NamedTuple):
    """A name that no member has, and the names from which it differs only in accents, hamza or punctuation."""

    name: str
    like: Sequence[str]
    # One of `like`; empty for someone new; or None until it is answered, which also makes them someone new.
    same_as: str | None

    @property
    def note(self) -> str:
        if self.same_as:
            return _("“{name}” is taken for “{other}”.").format(name=self.name, other=self.same_as)
        return _("“{name}” becomes a new member, although it is nearly {others}.").format(
            name=self.name, others=quoted(self.like)
        )


class NearNames:
    """A file's near names, and the name that each of its names stands for."""

    def __init__(self, names: Iterable[str], members: Mapping[str, Player], answers: Answers) -> None:
        """`members` has the club's by name key. Several new spellings are compared with the commonest."""
        taken = {each for key in members for each in (key, unnumbered(key))}
        said = _Said(answers)
        self.found = [*_near_names(_new_names(names, taken), members, said)]
        said.require_all_used(taken)
        self._asked = answers.asked
        self._respelt = {name_key(each.name): each.same_as for each in self.found if each.same_as}

    def meant(self, name: str) -> str:
        return self._respelt.get(name_key(name), name) if self._respelt else name

    def keep_only(self, names: Iterable[str]) -> None:
        """Drop the open questions about names other than these, which are the ones that will be stored."""
        wanted = {*map(name_key, names)}
        self.found = [each for each in self.found if each.same_as is not None or name_key(each.name) in wanted]

    @property
    def open(self) -> list[NearName]:
        return [each for each in self.found if each.same_as is None]

    def require_answers(self) -> None:
        if self._asked and self.open:
            raise Unanswered(self.open[0].note)

    def keep_spellings(self, club: Club, players: Mapping[str, Player]) -> list[Player]:
        """Store each spelling that stands for someone, so that the file matches next time. `players` is by name."""
        by_key = {name_key(name): player for name, player in players.items()} if self._respelt else {}
        return Player.objects.bulk_create(
            Player(club=club, name=each.name, name_key=key, merged_into=by_key[key])
            for each in self.found
            if each.same_as and (key := name_key(each.name)) in by_key
        )


class _Said:
    """The organizer's answers, each of which is used up by the name that it is about."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._unused = {_answer_key(text): at for at, text in enumerate(answers.same)}

    def about(self, name: str, like: Sequence[str]) -> str | None:
        """Return the `same_as` of a name. Of several answers about it, the last counts."""
        own = {self._unused.pop(_answer_key(f"{name}={each}"), -1): each for each in ("", *like)}
        if max(own) >= 0:
            return own[max(own)]
        if self._answers.near == "different":
            return ""
        return like[0] if self._answers.near and not like[1:] else None

    def require_all_used(self, taken: Container[str]) -> None:
        """Refuse an answer that fits no question. One that an earlier import has already acted on is no mistake."""
        stray = next((at for key, at in self._unused.items() if key.partition("=")[0] not in taken), None)
        if stray is not None and not self._answers.asked:
            message = _("“{text}” is not a new name in the file, an equals sign, and a name that is nearly the same.")
            raise Refused(message.format(text=self._answers.same[stray][:100]), field="same")


def _new_names(names: Iterable[str], taken: Container[str]) -> list[str]:
    """Return one spelling of each name whose key is not taken, commonest first."""
    new: dict[str, str] = {}
    for name, __ in Counter(names).most_common():
        if (key := name_key(name)) not in taken:
            new.setdefault(key, name)
    return [*new.values()]


def _near_names(new: Sequence[str], members: Mapping[str, Player], said: _Said) -> Iterator[NearName]:
    """Yield each new name that is nearly a member's, or nearly an earlier one that stands for someone new."""
    alike: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for key, player in members.items() if new else ():
        alike[near_key(unnumbered(key))][player.name] = None
    for name in new:
        others, same_as = alike[near_key(name)], None
        if like := [*islice(others, _MOST_ALIKE)]:
            yield NearName(name, like, same_as := said.about(name, like))
        if not same_as:
            others[name] = None


def _answer_key(answer: str) -> str:
    return re.sub(" ?= ?", "=", name_key(answer[:300]))
