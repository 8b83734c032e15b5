"""Dividing each past game's players into its sides, and who played with whom in a game in pairs."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache
from typing import Final

from engine.translation import gettext as _
from engine.translation import ngettext
from games.variants import variant_named
from tournaments.common.names import clean_person_name, name_key
from tournaments.common.pairs import as_pair, split_pair
from tournaments.exchange.parsers.faults import Choice, Question, RowErrors, bad_file
from tournaments.exchange.parsers.layout import Layout
from tournaments.exchange.parsers.results.options import COLUMNS, PAIRINGS, ROWS, Options
from tournaments.exchange.parsers.results.past_games import PastResults, Result

Sides = tuple[int, ...]

PLAYERS: Final = range(2, 11)
_ACROSS: Final = (0, 1, 0, 1)
_ADJACENT: Final = (0, 0, 1, 1)
_OPPOSITE_SEATS: Final = {"s": "n", "w": "e", "south": "north", "west": "east"}


def with_sides(layout: Layout, games: Sequence[PastResults], options: Options, faults: RowErrors) -> list[PastResults]:
    """Return a sheet's games with each result's side set. A game that has the wrong players is added to `faults`."""
    pairing = (options.pairing or _usual_pairing(layout, games, options)) if options.partners else None
    in_pairs, key = variant_named(options.game).pairs_title, cache(name_key)
    if not options.partners and all(_looks_like_pairs(layout, game, bool(in_pairs)) for game in games):
        paired = _("The file’s games are played in pairs. Import them as {in_pairs}.")
        raise bad_file(paired.format(in_pairs=_(in_pairs) if in_pairs else _("a game played in pairs")))
    found = []
    for game in games:
        with faults.at(game.where):
            results = _as_pairs(game, pairing) if pairing else _solo(game, options.game)
            seen: dict[str, Result] = {}
            for result in results:
                if (first := seen.setdefault(key(result.name), result)) is not result:
                    twice = _("{name} is in {game} twice").format(name=result.name, game=game.called)
                    if layout.kind == ROWS:
                        advice = "" if game.label else _("Add a column that numbers the games")
                        twice = ". ".join(filter(None, (f"{twice}: {first.where.reference}", advice)))
                    faults.add(result.where, twice)
            found.append(PastResults(game.day, game.label, results, game.rank_by))
    return found


def _solo(game: PastResults, kind: str) -> list[Result]:
    results, variant = game.results, variant_named(kind)
    if any(" / " in result.name for result in results):
        in_pairs = _(variant.pairs_title) if variant.pairs_title else _("a game played in pairs")
        raise ValueError(_("{game} names a pair. Import it as {in_pairs}").format(in_pairs=in_pairs, game=game.called))
    if variant.fixed_seats() not in (None, len(results)):
        raise ValueError(
            ngettext(
                "{game} has {count} player, and {title} has {seats}",
                "{game} has {count} players, and {title} has {seats}",
                len(results),
            ).format(count=len(results), title=variant.title(), seats=variant.fixed_seats(), game=game.called)
        )
    if len(results) not in PLAYERS:
        raise ValueError(
            ngettext(
                "{game} has {count} player, and a game has 2 to {most}",
                "{game} has {count} players, and a game has 2 to {most}",
                len(results),
            ).format(count=len(results), most=PLAYERS[-1], game=game.called)
        )
    return [Result(each.where, each.name, each.score, side) for side, each in enumerate(results)]


def _usual_pairing(layout: Layout, games: Sequence[PastResults], options: Options) -> str:
    """Work out which of a game's four players are partners when no column says so. Ask if the sheet leaves a doubt."""
    fours = [game for game in games if len(game.results) == 4]
    if layout.kind == COLUMNS or any(game.rank_by == "places" for game in fours):
        return "same_score"
    # Where every game lists each side's score twice running, those two are the partners.
    shown = {halves(_scores(game)) for game in fours if len(set(_scores(game))) > 1}
    sides = _ADJACENT if shown == {_ADJACENT} else _ACROSS
    unstated = [game for game in fours if not any(each.team or each.partner for each in game.results)]
    if layout.kind == ROWS:
        odd = None if options.columns else _against_a_column(layout, unstated, sides)
        odd = odd or (_against_the_scores(unstated) if sides == _ACROSS else None)
    else:
        odd = (_against_the_scores(unstated) or unstated[0]) if unstated and shown != {sides} else None
    if odd:
        message = _(
            "{where}: it is not clear who the partners are in {game}. "
            "Look for a mistyped score, or say who they are in every game."
        )
        choices = [Choice(value, _(title)) for value, title in PAIRINGS.items()]
        raise Question(
            message.format(where=odd.where, game=odd.called), choices, code="ambiguous_partners", option="pairing"
        )
    return "adjacent" if sides == _ADJACENT else "across"


def _as_pairs(game: PastResults, pairing: str) -> list[Result]:
    """Return a game's four results, each with its side set.

    A side's score is the sum of its two players'. Where the file has one for the pair, the first player has it all.
    """
    results = game.results
    if len(results) == 2:
        return [
            Result(result.where, clean_person_name(name), 0 if second else result.score, side)
            for side, result in enumerate(results)
            for second, name in enumerate(_pair_in(result))
        ]
    if len(results) != 4 or any(" / " in result.name for result in results):
        raise ValueError(_("{game} needs four players, or two pairs like “Ala / Omar”").format(game=game.called))
    scores = _scores(game)
    sides = _stated_sides(results, {"across": _ACROSS, "adjacent": _ADJACENT}.get(pairing) or halves(scores))
    if sides is None and any(each.team or each.partner for each in results):
        raise ValueError(_("{game} needs two teams of two").format(game=game.called))
    if sides is None:
        raise ValueError(_("the scores of {game} do not show who the partners are").format(game=game.called))
    if game.rank_by == "places":
        if len({*zip(sides, scores, strict=True)}) > 2:
            raise ValueError(_("partners have different places in {game}").format(game=game.called))
        scores = [0 if side in sides[:at] else scores[at] for at, side in enumerate(sides)]
    return [each._replace(side=side, score=score) for each, side, score in zip(results, sides, scores, strict=True)]


def _pair_in(result: Result) -> Sequence[str]:
    if pair := as_pair(result.name):
        return pair
    if result.partner:
        return result.name, result.partner
    # Where each of two cells must be a pair, a comma cannot be part of one name.
    names = result.name.replace("،", ",").split(",")
    return names if len(names) == 2 else split_pair(result.name)


def _looks_like_pairs(layout: Layout, game: PastResults, has_pairs: bool) -> bool:
    """Return whether a game's cells make two pairs of its players.

    In a game that is never played in pairs, a team may be a player's club, and a couple may share a hand.
    """
    results = game.results
    if len(results) == 2 and layout.kind != ROWS:
        return all(each.partner or as_pair(each.name) for each in results)
    return has_pairs and _stated_sides(results, None) is not None


def _stated_sides(results: Sequence[Result], default: Sides | None) -> Sides | None:
    if any(each.team for each in results):
        return halves([name_key(each.team) for each in results])
    if any(each.partner for each in results):
        return _named_sides(results, [each.partner for each in results])
    return default


def _named_sides(results: Sequence[Result], partners: Sequence[str]) -> Sides | None:
    """Return the sides if the `partners` cells all name another of the players and agree, or else None.

    Some of the cells may be empty.
    """
    names = [name_key(each.name) for each in results]
    pairs = [{name, name_key(partner)} for name, partner in zip(names, partners, strict=True) if partner]
    found = {halves([name in pair for name in names]) for pair in pairs}
    return found.pop() if len(found) == 1 else None


def halves(values: Sequence[Hashable]) -> Sides | None:
    """Return a side, 0 or 1, for each value if there are two values, twice each. Otherwise return None."""
    return tuple(int(each != values[0]) for each in values) if [*Counter(values).values()] == [2, 2] else None


def _scores(game: PastResults) -> list[float]:
    return [each.score for each in game.results]


def _against_a_column(layout: Layout, games: Sequence[PastResults], sides: Sides) -> PastResults | None:
    """Return a game that an unused column pairs differently from `sides`, or None.

    Only a column that makes pairs of every game counts.
    """

    def sides_by(column: int, game: PastResults) -> Sides | None:
        cells = [name_key(each.row.cell(column)) for each in game.results]
        by_first_name = [each._replace(name=each.name.split()[0]) for each in game.results]
        seats = [_OPPOSITE_SEATS.get(cell, cell) for cell in cells]
        return halves(seats) or _named_sides(game.results, cells) or _named_sides(by_first_name, cells)

    for column in layout.columns("", "place"):
        odd = next((game for game in games if sides_by(column, game) != sides), None)
        if odd and all(sides_by(column, game) for game in games):
            return odd
    return None


def _against_the_scores(games: Sequence[PastResults]) -> PastResults | None:
    """Return a game for the user to check if the scores suggest that rows 1 and 3 are not partners, or else None.

    They must suggest it more often than chance would.
    """
    uneven = [(game, _scores(game)) for game in games if len(set(_scores(game))) > 1]
    doubled = [halves(scores) for _, scores in uneven if halves(scores)]
    # Neighbours share a score, or one of them has their side's score and the other none.
    neighbours = sum(a == b != 0 or c == d != 0 or (b == d == 0 and a != c) for _, (a, b, c, d) in uneven)
    # Rows in finishing order say nothing of the seats.
    ranked = len(uneven) > 3 and all(scores == sorted(scores, reverse=True) for _, scores in uneven)
    if ranked or 2 * neighbours >= len(uneven) > 0 or (4 * len(doubled) >= len(uneven) and {*doubled} - {_ACROSS}):
        usual = max(set(doubled), key=doubled.count, default=None)
        return next((game for game, scores in uneven if halves(scores) != usual), uneven[0][0])
    return None
