"""Measuring and ordering text, checked against what resvg really draws."""

import subprocess
import sys

import pytest
import resvg_py
from django.utils import translation

from tests.processes import ROOT
from tournaments.common import typesetting
from tournaments.exchange.sharing import pictures
from tournaments.exchange.sharing.canvas import Canvas, fit
from tournaments.exchange.sharing.directions import in_readers_direction, isolate


def drawing(*pieces):
    """Draw each (text, x) as a label of its own."""
    canvas = Canvas(700, mirrored=False)
    canvas.height = 70
    for text, x in pieces:
        canvas.write(fit(text, 40), x, 12, "#fff")
    return pictures.png_of(canvas)


@pytest.mark.parametrize("name", ["Małgorzata Wiśniewska", "عبد الرحمن الخطيب", "عمر Smith الثاني", "−1250"])
def test_a_text_is_as_wide_as_it_was_measured(name):
    def drawn_before(limit):
        text = f'<text x="{limit}" y="50" font-size="40" text-anchor="end" font-family="Rubik">{name}</text>'
        # Only what is left of 0 is in view.
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="70" viewBox="-20 0 20 70">{text}</svg>'
        return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=[typesetting.FONT])

    width = typesetting.width(name, 40)
    assert drawn_before(width + 2) == drawn_before(5000) != drawn_before(width - 8)


def test_arabic_is_joined():
    assert typesetting.width("سلمى", 40) < 0.8 * sum(typesetting.width(letter, 40) for letter in "سلمى")


def test_a_mixed_name_is_drawn_from_the_right():
    gap = typesetting.width(" ", 40)
    second = 10 + typesetting.width("Smith", 40) + gap
    assert drawing(("عمر Smith", 10)) == drawing(("Smith", 10), ("عمر", second))


def test_a_minus_stays_on_the_left_in_arabic():
    assert drawing(("\u200e−5", 10)) == drawing(
        ("−", 10), ("5", 10 + typesetting.width("−5", 40) - typesetting.width("5", 40))
    )


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Ala 🎉♠️", "Ala"),
        ("👩\u200d🍳Ola", "Ola"),
        ("🐶", "dog"),
        ("李明", "LiMing"),
        ("Νίκος", "Nikos"),
        ("Thị", "Thi"),
        ("Əliyeva-Çələbi", "Әliyeva-Çәlәbi"),
        ("ʿAlī", "‘Alī"),
        ("Ǥáŋa", "Gáŋa"),
        ("Bielska\u2011Żak", "Bielska-Żak"),
        ("زھراء", "زهراء"),
        ("فاطمہ بٹ", "فاطمه بت"),
        ("بلڨاسم", "بلقاسم"),
        ("ڕێبوار", "ريبوار"),
        ("\ufee3\ufea4\ufee4\ufeaa", "محمد"),
        ("Żaneta Иванова مُحَمَّد", "Żaneta Иванова مُحَمَّد"),
        ("می\u200cخواهم", "می\u200cخواهم"),
    ],
)
def test_what_the_font_lacks_is_left_out_or_respelt(typed, drawn):
    assert typesetting.drawable(typed).replace("\u200d", "") == drawn


@pytest.mark.parametrize(
    "letters",
    [
        "ءآأؤإئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىيٱڤ٠١٢٣٤٥٦٧٨٩بًبٌبٍبَبُبِبّبْبٰ",
        "پچژکگی۰۱۲۳۴۵۶۷۸۹",
        "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ",
        "".join(map(chr, range(0xC0, 0x180))) + "ȘșȚțẞẀŵỳ’ʼ",
        "".join(map(chr, range(0x400, 0x460))) + "Ґґ",
    ],
)
def test_arabic_persian_and_european_letters_are_drawn_as_typed(letters):
    assert typesetting.drawable(letters) == letters


@pytest.mark.parametrize("name", ["W" * 80, "Brzęczyszczykiewicz-Chrząszczyżewoszycki Jr", "عبد الرحمن " * 7 + "بن"])
def test_wrapping_loses_nothing(name):
    text = fit(name, 30, 200)
    assert text.width <= 200
    assert "".join(text.lines).replace(" ", "") == name.replace(" ", "")


def test_a_double_surname_that_must_break_starts_beside_the_first_name():
    lines = fit("Jan Brzęczyszczykiewicz-Chrząszczyżewoszycki", 30, 480).lines
    assert lines == ["Jan Brzęczyszczykiewicz-", "Chrząszczyżewoszycki"]


def test_a_message_keeps_each_line_in_the_readers_direction():
    with translation.override("en"):
        assert (isolate("Ala"), in_readers_direction("1. Ala")) == ("Ala", "1. Ala")
        assert in_readers_direction(f"1. {isolate('ليلى')}: 5") == "\u200e1. \u2068ليلى\u2069: 5"
    with translation.override("ar"):
        assert in_readers_direction(f"1. {isolate('Ala')}: 5") == "\u200f1. \u2068Ala\u2069: 5"


@pytest.mark.thorough
def test_starting_up_loads_neither_the_drawing_libraries_nor_numpy():
    script = (
        "import django, sys; django.setup(); import tournaments.ops.urls, tournaments.ops.jinja, tournaments.ops.tasks;"
        "print({'numpy', 'resvg_py', 'uharfbuzz', 'tournaments.exchange.sharing.pictures'} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, capture_output=True, text=True)
    assert printed.stdout.strip() == "{'tournaments.exchange.sharing.pictures'}"
