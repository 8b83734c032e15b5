"""Drawing a poster as a PNG: its frame, and the wide version for a link's preview."""

from math import sqrt
from typing import Final

from django.template.loader import render_to_string
from django.utils import translation

from engine.translation import gettext as _
from tournaments.common import typesetting
from tournaments.exchange.sharing import blocks, diagrams
from tournaments.exchange.sharing import canvas as colours
from tournaments.exchange.sharing.canvas import Canvas, fit
from tournaments.exchange.sharing.posters import Body, Panels, Poster, Ranking, Tree, page_label

WIDTH, MARGIN = 1080, 44
PREVIEW_SIZE: Final = (1200, 630)
# A larger picture is scaled down, since the time to draw one goes by its area.
MOST_PIXELS: Final = 1_600_000
_PREVIEW_ROWS: Final = 5


def lay_out(poster: Poster) -> Canvas:
    """Lay out a poster's picture, which is as tall as its content."""
    inner = WIDTH - 2 * MARGIN
    inner = int(blocks.tree_width(poster.body, inner)) if isinstance(poster.body, Tree) else inner
    canvas = Canvas(inner + 2 * MARGIN, translation.get_language_bidi())
    y = canvas.place(_heading(canvas.part(inner - 150), poster, 58), MARGIN + 4, MARGIN)
    y = canvas.place(_body(canvas.part(inner), poster.body), MARGIN, y + 30) + 18
    for note in poster.notes:
        y = canvas.write(fit(note, 24, inner - 8), MARGIN + 4, y, colours.FAINT_ON_FELT) + 4
    _signature(canvas, y + 16)
    canvas.write(fit(page_label(poster), 26), canvas.width - MARGIN - 4, y + 20, colours.ON_FELT, "end")
    canvas.height = y + 92
    return canvas


def lay_out_preview(poster: Poster) -> Canvas:
    """Lay out the wide picture that chat apps show under a link: the heading, beside the start of the content."""
    width, height = PREVIEW_SIZE
    canvas = Canvas(width, translation.get_language_bidi())
    canvas.height = height
    heading = _heading(canvas.part(440), poster, 54)
    scale = min(1, (height - 170) / heading.height)
    canvas.place(heading, MARGIN + 4, (height - 70 - heading.height * scale) / 2, scale)
    _signature(canvas, height - 84)
    glimpse, more = _glimpse(poster.body)
    body = _body(canvas.part(680 if isinstance(glimpse, Ranking | Panels) else WIDTH - 2 * MARGIN), glimpse)
    if more or poster.pages > 1:
        note = fit(_("Open the link to see it all."), 26, body.width)
        body.height = body.write(note, body.width / 2, body.height + 12, colours.FAINT_ON_FELT, "middle")
    scale = min(640 / body.width, (height - 60) / max(body.height, 1))
    canvas.place(body, width - MARGIN - (640 + body.width * scale) / 2, (height - body.height * scale) / 2, scale)
    return canvas


def svg_of(canvas: Canvas) -> str:
    scale = min(1, sqrt(MOST_PIXELS / (canvas.width * canvas.height)))
    size = {"width": int(canvas.width * scale), "height": int(canvas.height * scale)}
    return render_to_string(
        "sharing/picture.svg",
        {"canvas": canvas, "colours": colours, "ornament": (canvas.width, canvas.height) != PREVIEW_SIZE, **size},
    )


def png_of(canvas: Canvas) -> bytes:
    # Here, so that commands that draw nothing do not load it.
    import resvg_py

    return resvg_py.svg_to_bytes(svg_string=svg_of(canvas), skip_system_fonts=True, font_files=[typesetting.FONT])


def _heading(canvas: Canvas, poster: Poster, size: float) -> Canvas:
    y = canvas.write(fit(poster.club, 28, canvas.width), 0, 0, colours.FAINT_ON_FELT)
    title = fit(poster.title, size, canvas.width)
    title = fit(poster.title, size * 0.78, canvas.width) if title.lines[2:] else title
    y = canvas.write(title, 0, y + 2, colours.ON_FELT)
    y = canvas.write(fit(poster.subtitle, 36, canvas.width), 0, y + 4, colours.BRASS)
    # A date or a table's number is kept on one line.
    details = " · ".join(each.replace(" ", "\xa0") if len(each) < 25 else each for each in poster.details)
    canvas.height = canvas.write(fit(details, 26, canvas.width), 0, y + 6, colours.FAINT_ON_FELT)
    return canvas


def _signature(canvas: Canvas, y: float) -> None:
    canvas.write(fit("Trickbook", 26), MARGIN + 4, y + 4, colours.BRASS)


def _body(canvas: Canvas, body: Body) -> Canvas:
    if isinstance(body, Ranking):
        blocks.draw_ranking(canvas, body)
    elif isinstance(body, Panels):
        blocks.draw_panels(canvas, body)
    elif isinstance(body, Tree):
        blocks.draw_tree(canvas, body)
    else:
        diagrams.draw_position(canvas, body)
    return canvas


def _glimpse(body: Body) -> tuple[Body, bool]:
    """Return as much of a poster's content as a preview has room for, and whether that leaves any out."""
    if isinstance(body, Ranking) and body.blocks:
        block = body.blocks[0]
        rows = block.rows[: _PREVIEW_ROWS - any(row.names[1:] for row in block.rows)]
        only = slice(block.main, block.main + 1)
        rows = [row._replace(figures=row.figures[only]) for row in rows]
        first = block._replace(rows=rows, columns=block.columns[only], main=0)
        return Ranking([first]), len(rows) < sum(len(each.rows) for each in body.blocks)
    if isinstance(body, Panels) and body.sections:
        heading, found = body.sections[0]
        return Panels([(heading, found[:1])]), bool(found[1:] or body.sections[1:])
    if isinstance(body, Tree):
        known = [tie for tie in body.ties if any(row.style != "open" for row in tie.block.rows)] or body.ties
        latest = max(known, key=lambda tie: (tie.column, -tie.row))
        return Panels([("", [latest.block])]), len(body.ties) > 1
    return body, False
