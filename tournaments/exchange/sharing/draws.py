"""The posters of who plays whom: a round's seating, the fixtures and the bracket."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from engine.translation import gettext as _
from engine.translation import pgettext
from games.numbers import number
from tournaments.common.not_found import NotFound
from tournaments.common.web.formatting import moment, weekday
from tournaments.competition.draw.bracket import Match
from tournaments.competition.fixtures.selectors import FixtureDetail, FixtureList, Side
from tournaments.competition.results import bracket_layout
from tournaments.competition.results.bracket import BracketDetail, MatchDetail, MatchSlot
from tournaments.competition.rounds.selectors import RoundDetail
from tournaments.competition.selectors import sitting_out_of
from tournaments.exchange.sharing.events import path_to, poster_of
from tournaments.exchange.sharing.posters import Block, Panels, Poster, Row, Tie, Tree, page_of, paginate, partners_in
from tournaments.exchange.sharing.results import rows_at, standing_of
from tournaments.models import Round, Table, Tournament
from tournaments.tables.selectors import with_seats

# A page has as many tables or matches as hold about this many people, in an even number.
PEOPLE_ON_A_PAGE: Final = 64
MOST_TABLES: Final = 16
MOST_FIXTURES: Final = 12
MOST_TIES: Final = 17


def _panels_on_a_page(tournament: Tournament, most: int) -> int:
    return min(PEOPLE_ON_A_PAGE // tournament.table_size // 2 * 2, most)


def seating_poster(tournament: Tournament, round_number: int, page: int) -> Poster:
    """Return one page of a started round's tables. A round of fixtures gives its fixtures, and a league its games."""
    if tournament.fixtures.filter(round=round_number).exists():
        return fixtures_poster(tournament, round_number, None, None, page)
    round = tournament.rounds.started().filter(number=round_number).first()
    if round is None:
        raise NotFound(_("Round {number} has not started.").format(number=round_number))
    detail, league = RoundDetail(round), round.stage.plan.league
    ids = round.tables.order_by("-number" if league else "number").values_list("pk", flat=True)
    # Those with no game take a panel of their own, after the tables.
    panels: list[int | Block] = [*ids, *_without_a_game(round, detail, tournament.table_size)]
    pages = paginate(panels, _panels_on_a_page(tournament, MOST_TABLES), lambda panel: "")
    shown = page_of(pages, page)
    tables = with_seats(Table.objects.all()).in_bulk([each for each in shown if isinstance(each, int)])
    blocks = [_table(tables[each], detail) if isinstance(each, int) else each for each in shown]
    subtitle = round.title if league else _("{round}: the draw").format(round=round.title)
    path = path_to("round", tournament.key, round_number)
    return poster_of(tournament, subtitle, Panels([("", blocks)]), path, (), page, len(pages))


def _table(table: Table, detail: RoundDetail) -> Block:
    title = table.title if table.league else _("Table {number}").format(number=table.number)
    return Block(title, rows_at(table), " · ".join(filter(None, [detail.title(table), standing_of(table)])))


def _without_a_game(round: Round, detail: RoundDetail, most: int) -> list[Block]:
    idle = {
        _("Sitting out"): list(sitting_out_of(round)),
        _("Seeded past this round"): detail.skipping(None),
        _("Through without a game"): detail.walkovers(None),
    }
    most //= 2 if round.tournament.partners else 1
    return [
        Block(title, [Row("", partners_in(each.name), each.team) for each in entrants[first : first + most]])
        for title, entrants in idle.items()
        for first in range(0, len(entrants), most)
    ]


def fixtures_poster(
    tournament: Tournament, round: int | None, group: int | None, entrant: int | None, page: int | None
) -> Poster:
    """Return one page of the fixtures, or with no `page` the first that has a match still to be decided."""
    fixtures = FixtureList(tournament)
    if entrant not in (None, *fixtures.state.entries):
        raise NotFound(_("This tournament has no such entrant."))
    if not (listed := fixtures.matching(round, group, entrant)):
        raise NotFound(_("No matches yet."))
    pages = paginate(listed, _panels_on_a_page(tournament, MOST_FIXTURES), lambda each: each.fixture.round)
    page = page or next((at for at, some in enumerate(pages, 1) if not all(each.over for each in some)), len(pages))
    shown = page_of(pages, page)
    rounds = [list(some) for __, some in groupby(shown, lambda each: each.fixture.round)]
    sections = [
        (fixtures.round_title(some[0].fixture), [_fixture(each, tournament) for each in some]) for some in rounds
    ]
    if entrant:
        # One match in each round would leave half of the picture empty.
        sections = [("", [each._replace(title=title) for title, blocks in sections for each in blocks])]
    path = path_to("fixtures", tournament.key, group=group, entrant=entrant)
    return poster_of(tournament, _("Fixtures"), Panels(sections), path, (), page, len(pages))


def _fixture(detail: FixtureDetail, tournament: Tournament) -> Block:
    fixture, zone = detail.fixture, tournament.club.time_zone
    tags = {"playing": pgettext("of a match", "playing"), "unconfirmed": _("unconfirmed"), "walkover": _("walkover")}
    tag = _("postponed") if detail.to_play and fixture.postponed else tags.get(detail.state, "")
    when = f"{weekday(at, zone)} {moment(at, zone, 'both')}" if (at := fixture.starts_at) else ""
    captions = [each for each in (when, fixture.place) if each]
    decided = detail.state != "playing"
    return Block(detail.title, [_side(each, "", _("forfeit"), decided) for each in detail.sides], tag, captions)


def _side(side: Side | MatchSlot, mark: str, gone: str, decided: bool) -> Row:
    if side.entrant is None:
        return Row("", [side.name], style="open")
    figures = [number(side.score)] if decided and side.score is not None and not side.gone else []
    return Row(mark, partners_in(side.name), side.team, figures, gone if side.gone else "", "won" if side.won else "")


def bracket_poster(tournament: Tournament, match: int | None, page: int | None) -> Poster:
    """Return one part of the bracket, or with no `page` the latest part that anyone has reached."""
    detail = BracketDetail(tournament)
    if not detail.matches:
        raise NotFound(detail.problem or _("This tournament has no knockout."))
    if match is not None and match >= len(detail):
        raise NotFound(_("The bracket has no such match."))
    matches = detail.matches
    pages = bracket_layout.parts(matches, MOST_TIES) if match is None else [[matches[match]]]
    page = page or next((at for at, roots in enumerate(pages, 1) if _has_entrants(detail, roots)), 1)
    columns = bracket_layout.columns_before(matches, roots := page_of(pages, page), MOST_TIES)
    rows = bracket_layout.rows_of(matches, roots, columns)
    index = {each: at for at, each in enumerate(each for column in columns for each in column)}
    feeders = {each: bracket_layout.feeders_of(matches, each) for each in index}
    ties = [
        Tie(_tie(detail.see(each)), at, rows[each], [index[one] for one in feeders[each] if one in index])
        for at, column in enumerate(columns)
        for each in sorted(column, key=index.__getitem__)
    ]
    notes = [
        "" if detail.drawn else _("Not started yet: this is its shape for the field as it stands."),
        ""
        if len(index) == len(matches)
        else _("This is {shown} of the bracket’s {total} matches.").format(shown=len(index), total=len(matches)),
    ]
    subtitle = _("Losers’ side") if roots[0].kind == "losers" else _("Bracket")
    tree = Tree([detail.rounds[column[0].number] for column in columns], ties)
    return poster_of(
        tournament, subtitle, tree, path_to("bracket", tournament.key, match=match), notes, page, len(pages)
    )


def _has_entrants(detail: BracketDetail, roots: Sequence[Match]) -> bool:
    columns = bracket_layout.columns_before(detail.matches, roots, MOST_TIES) if detail.drawn else []
    return any(berth.entrant for column in columns for each in column for berth in detail.see(each).berths)


def _tie(detail: MatchDetail) -> Block:
    tags = {"playing": pgettext("of a match", "playing"), "walkover": _("Walkover"), "needless": _("Not needed")}
    gone = pgettext("of the tournament", "out")
    rows = [_side(each, str(each.seed or ""), gone, detail.state == "played") for each in detail.berths]
    return Block(detail.title, rows, tags.get(detail.state, ""))
