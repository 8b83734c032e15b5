"""The layout of a bracket's match cards and connecting lines, in pixels."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.competition.draw.bracket import Match
from tournaments.competition.results.bracket import BracketDetail, MatchDetail

# bracket.css gives a card's lines these heights.
WIDTH, GUTTER, GAP, LINE, TOP = 248, 36, 14, 28, 34
# A team name, over a line for each partner.
TEAM_LINE: Final = 60
# A larger bracket is shown from its final backwards, with links to the parts before.
_MOST_CARDS: Final = 66


class Card(NamedTuple):
    """The box for one match in a bracket drawing, with its position and size."""

    detail: MatchDetail
    x: int
    y: float
    width: int
    height: int
    # The matches that feed it are not shown.
    cropped: bool


class Drawing(NamedTuple):
    """A laid-out bracket: its size, column headings, match cards and the SVG path that connects them."""

    title: str
    width: int
    height: float
    headings: Sequence[tuple[int, str]]
    cards: Sequence[Card]
    connectors: str


def draw_bracket(detail: BracketDetail, root: int | None) -> list[Drawing]:
    """Lay out the whole bracket, or only the part that leads to match number `root`.

    A whole double elimination has a second drawing, for its losers' side.
    """
    matches = detail.matches
    if root is not None:
        return [_draw(detail, "", [matches[root]])]
    last, losers = _last_matches(matches)
    drawings = [_draw(detail, _("Winners’ side") if losers else "", last)] if last else []
    return drawings + ([_draw(detail, _("Losers’ side"), losers)] if losers else [])


def _last_matches(matches: Sequence[Match]) -> tuple[list[Match], list[Match]]:
    """Return the matches that end the winners' side, and the one that ends the losers' side if there is one."""
    last = [match for match in matches if match.kind not in ("main", "losers")]
    return last, [match for match in matches if match.kind == "losers"][-1:]


def parts(matches: Sequence[Match], most: int) -> list[list[Match]]:
    """Divide a bracket into parts of at most `most` matches that together show all of it, the latest first.

    Each part is given by its last matches, as `columns_before` takes them. Parts may overlap, so that each is full.
    """

    def shown(roots: Sequence[Match]) -> set[int]:
        return {match.number for column in columns_before(matches, roots, most) for match in column}

    ends = [roots for roots in _last_matches(matches) if roots]
    covered = {number for roots in ends for number in shown(roots)}
    leads_to = {each.number: match for match in matches for each in feeders_of(matches, match)}
    earlier = []
    for match in matches:
        if match.number not in covered:
            root, part = match, shown([match])
            while root.number in leads_to and match.number in (wider := shown([leads_to[root.number]])):
                root, part = leads_to[root.number], wider
            earlier.append(root)
            covered |= part
    return ends + [[root] for root in sorted(earlier, key=lambda root: (root.kind == "losers", -root.round))]


def feeders_of(matches: Sequence[Match], match: Match) -> list[Match]:
    """Return the matches on the same side of the bracket whose winners go on to this match."""
    sources = ((matches[source], place) for source, place in match.sources if source is not None)
    won = (
        each for each, place in sources if place < each.advance and (each.kind == "losers") == (match.kind == "losers")
    )
    return list(dict.fromkeys(won))


def columns_before(matches: Sequence[Match], roots: Sequence[Match], most: int) -> list[list[Match]]:
    """Return these matches and those that lead to them, by round, as far back as `most` matches allow."""
    by_round: defaultdict[int, dict[Match, None]] = defaultdict(dict)
    for match in roots:
        by_round[match.round][match] = None
    columns: list[list[Match]] = []
    while by_round and len(column := by_round.pop(max(by_round))) + sum(map(len, columns)) <= most:
        columns.insert(0, list(column))
        for feeder in (each for match in column for each in feeders_of(matches, match)):
            by_round[feeder.round][feeder] = None
    return columns


def _draw(detail: BracketDetail, title: str, roots: Sequence[Match]) -> Drawing:
    columns = columns_before(detail.matches, roots, _MOST_CARDS)
    rows = rows_of(detail.matches, roots, columns)
    height = (TEAM_LINE if detail.has_teams else LINE) * max(len(match.sources) for match in rows) + 2 * LINE
    cards = {
        match: Card(
            detail.see(match),
            index * (WIDTH + GUTTER),
            TOP + rows[match] * (height + GAP),
            WIDTH,
            height,
            any(each not in rows for each in feeders_of(detail.matches, match)),
        )
        for index, column in enumerate(columns)
        for match in sorted(column, key=rows.__getitem__)
    }
    links = (
        (cards[each], card)
        for match, card in cards.items()
        for each in feeders_of(detail.matches, match)
        if each in cards
    )
    connectors = "".join(
        f"M{start.x + WIDTH} {start.y + height / 2}H{end.x - GUTTER / 2}V{end.y + height / 2}H{end.x}"
        for start, end in links
    )
    headings = [(cards[column[0]].x, detail.rounds[column[0].number]) for column in columns]
    size = len(columns) * (WIDTH + GUTTER) - GUTTER, max(card.y for card in cards.values()) + height
    return Drawing(title, *size, headings, list(cards.values()), connectors)


def rows_of(matches: Sequence[Match], roots: Sequence[Match], columns: Sequence[Sequence[Match]]) -> dict[Match, float]:
    """Return the vertical position of each match, in rows.

    A match lies midway between those that feed it, and never on top of another.
    """
    shown = {match for column in columns for match in column}
    rows: dict[Match, float] = {}
    free = 0

    def place(match: Match) -> float:
        nonlocal free
        if match not in rows:
            known = len(rows)
            above = [place(each) for each in feeders_of(matches, match) if each in shown]
            if above and (len(rows) > known or match.kind == "rematch"):
                rows[match] = sum(above) / len(above)
            elif match.kind == "third_place":
                rows[match] = rows.get(roots[0], -1) + 1
            else:
                rows[match], free = free, free + 1
        return rows[match]

    for match in roots:
        place(match)
    for column in columns:
        lowest = 0.0
        for match in sorted(column, key=rows.__getitem__):
            rows[match] = max(rows[match], lowest)
            lowest = rows[match] + 1
    return rows
