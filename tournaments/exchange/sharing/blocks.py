"""Laying out blocks of rows as cream panels: one under another, side by side, or as a bracket."""

from collections.abc import Sequence
from typing import Final

from tournaments.exchange.sharing import canvas as colours
from tournaments.exchange.sharing.canvas import Canvas, Text, fit
from tournaments.exchange.sharing.posters import Block, Panels, Ranking, Row, Tree

GAP: Final = 20
_RADIUS: Final = 18
_MEDALS: Final = {1: colours.BRASS, 2: "#cfd2cf", 3: "#d9a679"}
_WINNERS_WASH: Final = "#f8edcd"
_TIE_WIDTH, _GUTTER = 400, 36


def draw_ranking(canvas: Canvas, ranking: Ranking) -> None:
    """Fill a canvas with full-width blocks. The fewer the rows and columns, the larger the type."""
    rows = [row for block in ranking.blocks for row in block.rows]
    size = 42 if len(rows) <= 7 and all(len(row.figures) <= 1 for row in rows) else 32 if len(rows) <= 20 else 29
    y = 0.0
    for block in ranking.blocks:
        alike = [each for each in ranking.blocks if each.columns == block.columns]
        y = canvas.place(_panel(canvas.part(canvas.width), block, size, alike), 0, y) + GAP
    canvas.height = max(y - GAP, 0)


def draw_panels(canvas: Canvas, panels: Panels) -> None:
    """Fill a canvas with blocks in two columns, or with one block across it."""
    across = 1 if sum(len(blocks) for __, blocks in panels.sections) == 1 else 2
    width, y = (canvas.width + GAP) / across - GAP, 0.0
    for heading, blocks in panels.sections:
        if heading:
            y = canvas.write(fit(heading, 32, canvas.width), 4, y + (8 if y else 0), colours.BRASS) + 12
        for first in range(0, len(blocks), across):
            drawn = [_panel(canvas.part(width), each, 27 if across > 1 else 40) for each in blocks[first:][:across]]
            tallest = max(each.height for each in drawn)
            for column, each in enumerate(drawn):
                canvas.box(column * (width + GAP), y, width, tallest, colours.PANEL, _RADIUS)
                canvas.place(each, column * (width + GAP), y)
            y += tallest + GAP
    canvas.height = max(y - GAP, 0)


def tree_width(tree: Tree, least: float) -> float:
    return max(len(tree.headings) * (_TIE_WIDTH + _GUTTER) - _GUTTER, least)


def draw_tree(canvas: Canvas, tree: Tree) -> None:
    """Fill a canvas with a bracket. Each match is as tall as its names need, and lies between those that feed it."""
    step = (canvas.width + _GUTTER) / len(tree.headings)
    width = step - _GUTTER
    top = 12 + max(
        canvas.write(fit(heading, 28, width), column * step + 4, 0, colours.BRASS)
        for column, heading in enumerate(tree.headings)
    )
    drawn = [_panel(canvas.part(width), tie.block, 27 if width < 450 else 30) for tie in tree.ties]
    pitch = GAP + sorted(each.height for each in drawn)[len(drawn) // 2]
    middles: dict[int, float] = {}
    free = [top] * len(tree.headings)
    for index, tie in sorted(enumerate(tree.ties), key=lambda each: (each[1].column, each[1].row)):
        fed = [middles[each] for each in tie.feeders]
        # A match that nothing feeds keeps its distance from the nearest that has been placed.
        near = min(middles, key=lambda each: abs(tree.ties[each].row - tie.row), default=None)
        alone = top + (tie.row + 0.5) * pitch - GAP / 2
        if near is not None and tree.ties[near].row < tie.row:
            alone = middles[near] + (tie.row - tree.ties[near].row) * pitch
        y = max(free[tie.column], (sum(fed) / len(fed) if fed else alone) - drawn[index].height / 2)
        middles[index], x = y + drawn[index].height / 2, tie.column * step
        for each in tie.feeders:
            start, turn = tree.ties[each].column * step + width, x - _GUTTER / 2
            corners = [(start, middles[each]), (turn, middles[each]), (turn, middles[index]), (x, middles[index])]
            canvas.stroke(corners, colours.BRASS)
        free[tie.column] = canvas.place(drawn[index], x, y) + GAP
    canvas.height = max(free) - GAP


def _panel(canvas: Canvas, block: Block, size: float, alike: Sequence[Block] = ()) -> Canvas:
    """Draw one block across an empty canvas. Its columns line up with those of the blocks in `alike`."""
    rows = [row for each in alike or [block] for row in each.rows]
    pad = size * 0.7
    marks = max((fit(row.mark, size * 0.85).width for row in rows if row.mark), default=0)
    start = pad + (max(marks, size * 1.3 if any(row.medal for row in rows) else 0) + size * 0.5 if marks else 0)
    inner = _column_widths(block, rows, size)
    space = size * (1.3 if inner[1:] and sum(inner) < canvas.width * 0.3 else 0.6)
    widths = [each + space for each in inner]
    edges = [canvas.width - pad - sum(widths[number + 1 :]) for number in range(len(widths))]
    if canvas.mirrored:
        # Digits line up on the right in Arabic too, where that is a column's start.
        edges = [end - each for end, each in zip(edges, inner, strict=True)]
    content = canvas.part(canvas.width)
    y = _head(content, block, size, edges, inner, sum(widths))
    for number, row in enumerate(block.rows):
        if number or y:
            content.box(pad, y - 1, canvas.width - 2 * pad, 2, colours.LINE)
        y = _row(content, block, row, size, y + (0 if number or y else 6), start, edges, widths)
    canvas.height = y + 6
    canvas.box(0, 0, canvas.width, canvas.height, colours.PANEL, _RADIUS)
    canvas.shapes += content.shapes
    return canvas


def _figure(block: Block, column: int, text: str, size: float) -> Text:
    return fit(text, size * (1 if column == block.main and not any(map(str.isalpha, text)) else 0.85))


def _column_widths(block: Block, rows: Sequence[Row], size: float) -> list[float]:
    """Return the width of each column of figures. Headings wrap, and figures never do."""
    widths = []
    for column in range(max((len(row.figures) for row in rows), default=0)):
        cells = [_figure(block, column, row.figures[column], size) for row in rows if row.figures]
        heading = [fit(word, size * 0.66) for each in block.columns[column:][:1] for word in each.split(" ")]
        widths.append(max(each.width for each in cells + heading))
    return widths


def _head(
    canvas: Canvas, block: Block, size: float, edges: Sequence[float], widths: Sequence[float], taken: float
) -> float:
    """Draw a block's title, captions and column headings, and return where they end."""
    pad = size * 0.7
    if not (block.title or block.tag or block.captions or block.columns):
        return 0
    headings = [fit(each, size * 0.66, room + 1) for each, room in zip(block.columns, widths, strict=False)]
    tag = fit(block.tag, size * 0.75, canvas.width * 0.42)
    room = canvas.width - 2 * pad - (taken if headings else tag.width + size * 0.4)
    title = fit(block.title, size * (0.95 if headings else 0.9), room)
    y = size * 0.45 + max(each.height for each in (title, tag, *headings))
    canvas.write(title, pad, y - title.height, colours.GOOD)
    canvas.write(tag, canvas.width - pad, y - tag.height - size * 0.05, colours.MUTED, "end")
    for heading, end in zip(headings, edges, strict=False):
        canvas.write(heading, end, y - heading.height - size * 0.08, colours.MUTED, "right")
    for caption in block.captions:
        y = canvas.write(fit(caption, size * 0.8, canvas.width - 2 * pad), pad, y, colours.MUTED)
    return y + size * 0.35


def _row(
    canvas: Canvas,
    block: Block,
    row: Row,
    size: float,
    y: float,
    start: float,
    edges: Sequence[float],
    widths: Sequence[float],
) -> float:
    """Draw one row from `y`, with its names from `start`, and return where it ends."""
    pad = size * 0.7
    room = canvas.width - pad - start - sum(widths)
    ink = colours.MUTED if row.style == "open" else colours.INK
    texts = [
        (fit(row.team, size, room), ink),
        *(
            (fit(name, size * (0.78 if row.team else 1), room), colours.MUTED if row.team else ink)
            for name in row.names
        ),
        (fit(row.note, size * 0.7, room), colours.MUTED),
    ]
    texts = [each for each in texts if each[0].lines]
    # Otherwise the second line of a name would look like a partner.
    between = size * 0.3 if row.names[1:] and any(text.lines[1:] for text, __ in texts) else 0
    height = sum(text.height + between for text, __ in texts) - between + size * 0.66
    middle = y + height / 2
    if row.style == "won" or row.medal == 1:
        canvas.box(6, y + 3, canvas.width - 12, height - 6, _WINNERS_WASH, 12)
    if row.style == "through":
        canvas.box(6, y + 6, 7, height - 12, colours.GOOD, 3.5)
    centre = (pad + start - size * 0.5) / 2
    if row.medal:
        canvas.box(
            centre - size * 0.68, middle - size * 0.68, size * 1.36, size * 1.36, _MEDALS[row.medal], size * 0.68
        )
    mark = fit(row.mark, size * 0.85)
    canvas.write(mark, centre, middle - mark.height / 2, colours.ON_BRASS if row.medal else colours.MUTED, "middle")
    top = y + size * 0.33
    for text, colour in texts:
        top = canvas.write(text, start, top, colour) + between
    for column, figure in enumerate(row.figures):
        text = _figure(block, column, figure, size)
        canvas.write(
            text, edges[column], middle - text.height / 2, ink if column == block.main else colours.MUTED, "right"
        )
    return y + height
