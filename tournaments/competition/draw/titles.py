"""What groups and a bracket's matches are called, and what each match decides."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Final

from engine.translation import gettext as _
from engine.translation import gettext_noop, ngettext
from tournaments.competition.draw.bracket import Match, Source
from tournaments.competition.draw.fixtures import GroupPlace

_DUEL_PLACES: Final = (gettext_noop("Winner: {match}"), gettext_noop("Loser: {match}"))
_PLACES: Final = (
    gettext_noop("1st: {match}"),
    gettext_noop("2nd: {match}"),
    gettext_noop("3rd: {match}"),
    gettext_noop("4th: {match}"),
    gettext_noop("5th: {match}"),
    gettext_noop("6th: {match}"),
)
_GROUP_PLACES: Final = (
    gettext_noop("Winner of group {letter}"),
    gettext_noop("Runner-up of group {letter}"),
    gettext_noop("Place {number} in group {letter}"),
)


def group_letter(group: int) -> str:
    return ascii_uppercase[group] if group < 26 else str(group + 1)


def group_title(group: int) -> str:
    return _("Group {letter}").format(letter=group_letter(group))


def match_titles(bracket: Sequence[Match]) -> list[str]:
    """Return the title of each match's round, such as "Semi-final", indexed by match number.

    The matches of a round share a title.
    """
    titles = _round_titles(bracket)
    return [titles[match.kind, match.round][0] for match in bracket]


def round_titles(bracket: Sequence[Match]) -> dict[int, str]:
    """Return the title of each round of a bracket. One that is in both brackets of a double elimination has none."""
    titles: dict[int, str] = {}
    for match, title in zip(bracket, match_titles(bracket), strict=True):
        if match.kind == "third_place":
            continue
        titles[match.round] = title if titles.get(match.round, title) == title else ""
    return titles | {match.round: _("Finals") for match in bracket if match.kind == "third_place"}


def match_names(bracket: Sequence[Match]) -> list[str]:
    """Return a distinct name for each match, such as "Semi-final 2", indexed by match number."""
    titles, names = _round_titles(bracket), []
    alike, seen = Counter((match.kind, match.round) for match in bracket), Counter[tuple[str, int]]()
    for match in bracket:
        key = match.kind, match.round
        title, suits_a_match = titles[key]
        seen[key] += 1
        if not suits_a_match:
            names.append(_("Match {number}").format(number=match.number + 1))
        else:
            names.append(f"{title} {seen[key]}" if alike[key] > 1 else title)
    return names


def origin_of(source: Source, bracket: Sequence[Match], names: Sequence[str], places: Sequence[GroupPlace] = ()) -> str:
    """Return where a side that is not known yet will come from, such as "Winner of group A".

    `names` are those of the bracket's matches, and `places` earn its seeds, if those are fixed beforehand.
    """
    if source.match is not None:
        texts = _DUEL_PLACES if len(bracket[source.match].sources) == 2 else _PLACES
        return _(texts[source.place]).format(match=names[source.match])
    if not places:
        return _("Seed {number}").format(number=source.place + 1)
    group, place = places[source.place]
    return _(_GROUP_PLACES[min(place, 2)]).format(letter=group_letter(group), number=place + 1)


def _round_titles(bracket: Sequence[Match]) -> dict[tuple[str, int], tuple[str, bool]]:
    """Map each (kind, round) of a bracket to its title, and to whether that title also suits a single match."""
    final = next((match for match in bracket if match.kind == "final"), None)
    if final is None:
        return {}
    double = bracket[-1].kind == "rematch"
    main, losers = (sorted({match.round for match in bracket if match.kind == kind}) for kind in ("main", "losers"))

    def title(kind: str, round: int) -> tuple[str, bool]:
        if kind == "losers" and round == losers[-1]:
            return _("Losers’ final"), True
        if kind == "losers":
            return _("Losers’ round {number}").format(number=losers.index(round) + 1), False
        if kind != "main":
            last = _("Final table") if len(final.sources) > 2 else _("Final")
            return {"final": last, "third_place": _("Third place"), "rematch": _("Rematch")}[kind], True
        if double and round == main[-1]:
            return _("Winners’ final"), True
        if double:
            return _("Winners’ round {number}").format(number=main.index(round) + 1), False
        if round == 1 and any(source.match is None for match in bracket if match.round > 1 for source in match.sources):
            return _("First round"), False
        if final.round - round > 2:
            return _("Knockout round {number}").format(number=round), False
        return _("Semi-final") if final.round - round == 1 else _("Quarter-final"), True

    return {key: title(*key) for key in {(match.kind, match.round) for match in bracket}}


def reached_title(reached: str) -> str:
    """Translate a group's or a match's title, which editions and exports keep in English, for the reader.

    >>> reached_title("Group B"), reached_title("Knockout round 2"), reached_title("Final table")
    ('Group B', 'Knockout round 2', 'Final table')
    """
    title, __, last = reached.rpartition(" ")
    if title == "Group":
        return _("Group {letter}").format(letter=last)
    numbered = title + " {number}"
    return _(numbered).format(number=last) if last.isdecimal() else _(reached)


def stakes(match: Match, bracket: Sequence[Match]) -> str:
    """Return a phrase that says what a match decides, such as "The winner goes on"."""
    if match.kind == "final" and bracket[-1].kind == "rematch":
        return _("For the title, or a rematch")
    if match.kind == "third_place":
        return _("The winner is third")
    if match.kind in ("final", "rematch"):
        return _("For the title")
    if match.advance == 1:
        return _("The winner goes on")
    return ngettext("The top {count} goes on", "The top {count} go on", match.advance).format(count=match.advance)
