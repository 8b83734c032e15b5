"""Which columns have the names and scores, in the layouts that have names in their cells."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from engine.translation import gettext as _
from tournaments.exchange.parsers.headings import columns_in, is_about, rival_columns, role_of
from tournaments.exchange.parsers.results.columns import Column, Holds
from tournaments.exchange.parsers.results.guesses import Guess, Roles, between_rivals
from tournaments.exchange.parsers.results.options import (
    Options,
)
from tournaments.exchange.parsers.results.partners import halves
from tournaments.exchange.parsers.results.rows import names_in_order
from tournaments.exchange.parsers.series import LAST, WINNER

_ROW_ROLES: Final = ("name", "first", "last", "score", "team", "partner")


def guess_rows(free: Sequence[Column], partners: bool) -> Guess | None:
    """Find the columns of a sheet that has a row for each player, or for each pair."""
    titles = [each.title for each in free]
    found = {role: free[index] for role, index in columns_in(titles, _ROW_ROLES).items()}
    scores = [each for each in free if each.heading[:2] == ("score", ()) and each.holds is Holds.NUMBERS]
    if scores and "score" not in found:
        found["score"] = scores[0]
    places = (each for each in free if each.heading.role == "place" and not each.heading.tags)
    if place := next((each for each in places if each.holds is Holds.NUMBERS or "score" not in found), None):
        found["place"] = place
    people = [each for each in free if each.heading.role == "name" and each.holds is Holds.TEXT]
    if partners and len(people) == 2 and "partner" not in found and people[1].heading.tags:
        found["name"], found["partner"] = people
    if found.keys().isdisjoint(("name", "first", "last")):
        nicknames = [each for each in free if is_about(each.title, "nickname") or each.title.casefold() == "nick"]
        if nicknames or ("team" in found and not people):
            found["name"] = nicknames[0] if nicknames else found.pop("team")
        else:
            return None
    if found.keys().isdisjoint(("score", "place")) or ("name" not in found and any(map(_is_second, free))):
        return None
    roles = {column.at: role for role, column in found.items()}
    if (rivals := [free[index] for index in rival_columns(titles, "name")])[1:]:
        return Guess(roles, *between_rivals(rivals, "name"))
    return Guess(roles)


def _is_second(column: Column) -> bool:
    return column.heading.rank == 2 and column.may_hold_names


def _people(free: Sequence[Column]) -> list[Column]:
    """Return the columns that are headed like one of a game's players or pairs, and could hold names."""
    found = [
        each
        for each in free
        if each.may_hold_names
        and (
            each.heading.role in ("name", "partner", "team", "tag")
            or (each.heading.role == "place" and each.heading.tags)
        )
        and (each.holds is Holds.TEXT or each.heading.role != "tag" or each.heading.rank)
    ]
    # Beside its players, a team's column has its name.
    players = [each for each in found if each.heading.role != "team"]
    return players if sum(each.heading.role == "name" for each in found) > 1 else found


def guess_seats(free: Sequence[Column], partners: bool) -> Guess | None:
    """Find the columns of a sheet that has each game's players and their scores in one row."""
    everyone = _people(free)
    series: defaultdict[tuple[str, ...], list[Column]] = defaultdict(list)
    for each in free:
        role, tags, __, words = each.heading
        if each.may_hold_numbers and each not in everyone and (role in ("score", "place") or (role and tags)):
            series["place" if role == "place" else "score", *words].append(each)
    scores = [each for key, columns in series.items() if key[0] == "score" for each in columns]
    tagged = {key: [each for each in columns if each.heading.tags] for key, columns in series.items()}
    mixed = {("score",): sorted(scores)}
    # A column such as "Winner" repeats one of the players.
    unranked = [each for each in everyone if each.heading.rank not in (WINNER, LAST) or each.heading.role == "name"]
    for people in (everyone, unranked, [each for each in everyone if each.heading.tags]):
        for candidates in (series, tagged, mixed):
            fitting = {
                key: values
                for key, values in sorted(candidates.items(), key=lambda each: each[0][0] == "place")
                if values[1:] and (len(values) == len(people) or 2 * len(values) == len(people) == 4)
            }
            if fitting and any(each.holds is Holds.TEXT for each in people):
                return _with_values(people, fitting, partners)
    return None


def _with_values(people: Sequence[Column], fitting: dict[tuple[str, ...], list[Column]], partners: bool) -> Guess:
    (role, *__), values = next(iter(fitting.items()))
    guess = _sides(people, values) if len(people) == 4 and (partners or len(values) == 2) else None
    guess = guess or Guess({each.at: "name" for each in people})
    roles = guess.roles | {each.at: role for each in values}
    rivals = [columns for key, columns in fitting.items() if key[0] == role]
    if rivals[1:] and not guess.doubt:
        doubt, answers = between_rivals([columns[0] for columns in rivals], role)
        unused = {each.at: "" for each in values}
        changes = (unused | {each.at: role for each in columns} for columns in rivals)
        return Guess(roles, doubt, [(title, change) for (title, __), change in zip(answers, changes, strict=False)])
    return guess._replace(roles=roles)


def _sides(people: Sequence[Column], values: Sequence[Column]) -> Guess | None:
    """Say which of four columns of names are partners. If they have a score each, that may be left to the scores."""

    def roles(sides: Sequence[int]) -> Roles:
        return {each.at: "partner" if sides[at] in sides[:at] else "name" for at, each in enumerate(people)}

    if [each.heading.role for each in people].count("partner") == 2:
        return Guess({each.at: "partner" if each.heading.role == "partner" else "name" for each in people})
    if len(values) == 2 and in_twos([each.at for each in people], [each.at for each in values]):
        return Guess(roles((0, 0, 1, 1)))
    distinct = len({each.heading for each in people}) == 4
    if distinct and (sides := halves([each.heading.tags[:1] for each in people])) in ((0, 0, 1, 1), (0, 1, 0, 1)):
        return Guess(roles(sides))
    if len(values) == 4:
        return None
    answers = [
        (_("“{one}” with “{other}”").format(one=people[0].title[:40], other=people[mate].title[:40]), roles(sides))
        for mate, sides in ((1, (0, 0, 1, 1)), (2, (0, 1, 0, 1)))
    ]
    return Guess(answers[0][1], _("It is not clear which of the four players are partners."), answers)


def in_twos(names: Sequence[int], values: Sequence[int]) -> bool:
    """Return whether a score stands between the first two of four names and the other two."""
    return len(names) == 4 and any(names[1] < each < names[2] for each in values)


def guess_order(free: Sequence[Column], options: Options) -> Guess | None:
    """Find the columns of a sheet that has each game's players in finishing order."""
    people = _people(free)
    if not options.layout and any(each.heading.role == "score" and each.holds is Holds.NUMBERS for each in free):
        return None
    scores = {each.at for each in free if each.holds is Holds.NUMBERS}
    if not options.layout and sum(each.at + 1 in scores for each in people) > 1:
        return None
    ranked = [each for each in people if each.heading.rank]
    listing = [each for each in free if each.holds is Holds.TEXT and all(map(names_in_order, filter(None, each.cells)))]
    if len(people) < 2 or not any(each.holds is Holds.TEXT for each in people):
        stated = [each for each in listing if each.heading.role == "place" or role_of(each.title) == "order"]
        return Guess({(stated or listing)[0].at: "order"}) if stated or (options.layout and listing) else None
    if options.partners and len(people) == 4 and (sides := _sides(people, ())):
        certain = options.layout or len(ranked) >= 2
        return sides if sides.doubt or certain else sides._replace(doubt=_no_scores())
    # "First player" may be the first to play.
    if len(ranked) == len(people) and any(each.heading.role != "name" for each in people):
        return Guess({each.at: "name" for each in people})
    if any(each.heading.rank == WINNER for each in people) and len(ranked) == 1:
        seated = {each.at: "name" for each in people if each not in ranked}
        # With the winner among them, the others have no order.
        if any(ranked[0].cells[0] == each.cells[0] for each in people if each.at in seated):
            return Guess({}, _("The file says who won, but has no scores or places for the others."))
    return Guess({each.at: "name" for each in people}, "" if options.layout else _no_scores())


def _no_scores() -> str:
    return _("There are no scores. Are the names in finishing order, with the winner first?")
