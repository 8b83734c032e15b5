"""The same rows, as people's programs save them."""

import csv
import io
import zipfile
from itertools import groupby
from xml.sax.saxutils import escape

import openpyxl

from tournaments.exchange.parsers.layout import FileOptions
from tournaments.exchange.parsers.roster import read_people
from tournaments.exchange.parsers.roster_layout import find_layout
from tournaments.models import PastGame


def text(rows, separator=",", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue().encode(encoding)


def xlsx(rows, cells=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for address, value in (cells or {}).items():
        book.active[address] = value
    book.save(file)
    return file.getvalue()


def workbook(sheets):
    """Each sheet, by its name, is text with commas."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in csv.reader(rows.splitlines()):
            page.append(row)
    book.save(file)
    return file.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = "".join(
        f"<table:table-row>{''.join(cell.format(escape(each)) for each in row)}</table:table-row>" for row in rows
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    table = f'<table:table table:name="A">{lines}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def zipped(entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def upload(night, path, data):
    return night.api.post(f"/api/{path}", data.encode() if isinstance(data, str) else data, content_type="text/csv")


def people_in(data, pairs=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_people(find_layout(data, FileOptions(**options), pairs), pairs)


def stored_games():
    """Each past game's sides, best first, as "Ala+Sam Omar+Ruth". Sides that tie have "=" between them."""
    found = []
    for game in PastGame.objects.prefetch_related("scores__player"):
        places = groupby(game.sides, lambda side: side.place)
        sides = [sorted("+".join(sorted(each.name for each in side.players)) for side in tied) for _, tied in places]
        found.append(" ".join(map("=".join, sides)))
    return found


def content(reply):
    assert reply.status_code == 200
    return b"".join(reply)
