"""The layout of a bracket's match cards and connecting lines, on a grid in which each card is two rows high."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final, NamedTuple

from engine.translation import gettext as _
from tournaments.competition.draw.bracket import Match
from tournaments.competition.results.bracket import BracketDetail, MatchDetail

# bracket.css gives a column and the gap after it the same proportion.
_WIDTH, _GUTTER = 16, 2
# A larger bracket is shown from its final backwards, with links to the parts before.
_MOST_CARDS: Final = 66


class Card(NamedTuple):
    """One match in a bracket drawing."""

    detail: MatchDetail
    # The first of its two rows.
    row: int
    # The matches that feed it are not shown.
    cropped: bool


class Drawing(NamedTuple):
    """A laid-out bracket: its columns of match cards, each with a heading, and the SVG path that connects them."""

    title: str
    columns: Sequence[tuple[str, Sequence[Card]]]
    # The path's own units. The page stretches it over the columns.
    width: int
    rows: int
    connectors: str

    @property
    def opens_at(self) -> Card:
        """The first match being played, or else the next to be played, or else the one that decided it."""
        cards = [card for __, column in self.columns for card in column]
        due = [card for state in ("playing", "waiting") for card in cards if card.detail.state == state]
        decided = [
            card for card in cards if card.detail.state != "needless" and card.detail.match.kind != "third_place"
        ]
        return due[0] if due else (decided or cards)[-1]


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
    row = {match: int(2 * at + 0.5) for match, at in rows.items()}
    left = {match: index * (_WIDTH + _GUTTER) for index, column in enumerate(columns) for match in column}
    feeders = {match: feeders_of(detail.matches, match) for match in left}
    connectors = "".join(
        f"M{left[start] + _WIDTH} {row[start] + 1}H{left[end] - _GUTTER // 2}V{row[end] + 1}H{left[end]}"
        for end in left
        for start in feeders[end]
        if start in left
    )

    def card(match: Match) -> Card:
        return Card(detail.see(match), row[match], any(each not in left for each in feeders[match]))

    cards = [
        (detail.rounds[column[0].number], [card(match) for match in sorted(column, key=row.__getitem__)])
        for column in columns
    ]
    return Drawing(title, cards, max(left.values()) + _WIDTH, max(row.values()) + 2, connectors)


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
