"""What looks odd in a file of results. Each is said to the organizer, and none stops the import."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from engine.translation import gettext as _
from games.variants import VARIANTS, variant_named
from tournaments.common.numbers import tidy_score
from tournaments.exchange.parsers.faults import Where, first_few
from tournaments.exchange.parsers.grids import Row
from tournaments.exchange.parsers.layout import Layout, quoted
from tournaments.exchange.parsers.results.ambiguities import stated_places
from tournaments.exchange.parsers.results.comparing import Value, agreement
from tournaments.exchange.parsers.results.options import LABELS, ROWS, Options
from tournaments.exchange.parsers.results.past_games import EXPORTED_RANKING, PastResults
from tournaments.exchange.parsers.results.sheets import games_named, titles_of

_LONELY_DAYS: Final = 3 * 365

Found = Iterator[tuple[Where, str]]


def sheets_passed_over(layouts: Sequence[Layout]) -> list[str]:
    read = {each.grid.title for each in layouts}
    left = [name for name in layouts[0].grid.siblings if name not in read]
    return [_("Sheets that are not imported: {names}.").format(names=quoted(left))] * bool(left)


def in_sheet(layout: Layout, games: Sequence[PastResults], totals: Sequence[Row], options: Options) -> list[str]:
    """Return what is odd about one sheet, and what in it was not used."""
    notes = []
    if unused := [
        each for column in layout.columns("") if (each := layout.heading(column)) not in ("", EXPORTED_RANKING)
    ]:
        notes.append(_("Columns that are not used: {names}.").format(names=quoted(unused)))
    if (named := games_named(titles_of(layout))) and options.game not in named:
        other = VARIANTS[min(named)].title() if min(named) in VARIANTS else min(named)
        note = _("The title mentions {other}, but these are imported as games of {game}.")
        notes.append(note.format(other=other, game=variant_named(options.game).title()))
    if layout.kind == ROWS and not layout.columns(*LABELS) and not games[0].label:
        notes.append(_("No column numbers the games, so the rows of each date are taken for one game."))
    notes += first_few((layout.grid.where(row), _("this is taken for a row of totals")) for row in totals)
    for heading, place in stated_places(layout, games) if games[0].rank_by != "places" else ():
        note = _("“{heading}” does not agree with the scores, which are what counts").format(heading=heading)
        notes += first_few(
            (game.where, note) for game in games if game.sign in agreement(game, place) or _parts_a_tie(game, place)
        )
    return notes


def _parts_a_tie(game: PastResults, place: Value) -> bool:
    results = game.results[:10]
    return len({(each.score, place(each)) for each in results}) > len({each.score for each in results})


def in_games(games: Sequence[PastResults]) -> list[str]:
    """Return the games that stand out from the rest, as a typing mistake would."""
    scored = [game for game in games if game.rank_by != "places"]
    kinds = (
        _repeated(scored),
        _all_zeros(scored),
        _far_out(scored),
        _odd_sums(scored),
        _crowded(games),
        _lonely_dates(games),
    )
    return [note for found in kinds for note in first_few(found)]


def _repeated(games: Sequence[PastResults]) -> Found:
    seen: dict[object, PastResults] = {}
    for game in games:
        if (first := seen.setdefault(game.contents, game)) is not game:
            note = _("the date, players and scores are those of another game, and both are imported")
            yield game.where, f"{note}: {first.where.reference}"


def _all_zeros(games: Sequence[PastResults]) -> Found:
    for game in games:
        if not (game.results[0].score or any(each.score for each in game.results)):
            yield game.where, _("every score is 0, so this counts as a tie")


def _far_out(games: Sequence[PastResults]) -> Found:
    sizes = sorted(abs(each.score) for game in games for each in game.results if each.score)
    if len(sizes) < 8 or sizes[-1] <= (limit := 7 * sizes[len(sizes) * 85 // 100]):
        return
    for each in (each for game in games for each in game.results if abs(each.score) > limit):
        yield (
            each.where,
            _("{name} has {score}, which is far from the other scores").format(name=each.name, score=each.score),
        )


def _odd_sums(games: Sequence[PastResults]) -> Found:
    sums = [tidy_score(sum([each.score for each in game.results])) for game in games]
    for usual, count in Counter(sums).most_common(1):
        # Two games may agree by chance, unless it is on nothing at all.
        if count > (1 if usual == 0 else 3) and 3 * count >= 2 * len(games):
            note = _("the scores add up to {total}, and in most games to {usual}")
            for game, total in zip(games, sums, strict=True):
                if total != usual:
                    yield game.where, note.format(total=total, usual=usual)


def _crowded(games: Sequence[PastResults]) -> Found:
    for usual, __ in Counter(len(game.results) for game in games).most_common(1):
        for game in games:
            if len(game.results) >= max(2 * usual, 8):
                yield game.where, _("{game} has enough players for two tables").format(game=game.called)


def _lonely_dates(games: Sequence[PastResults]) -> Found:
    on = {game.day: game for game in games}
    days = sorted(on)
    for day, nearest in ((days[0], days[1]), (days[-1], days[-2])) if days[2:] else ():
        if abs((day - nearest).days) > _LONELY_DAYS:
            yield on[day].where, _("{day} is years from every other date").format(day=day)
