"""No text reaches people without passing through the catalogues."""

import ast
import re
from html.parser import HTMLParser

import jinja2
import pytest
from jinja2 import nodes

from tests.languages.catalogues import ROOT

# The same in every language.
NAMES = re.compile(r"Trickbook|CSV|JSON|Excel|API|\bQR\b|UTC|zip|JavaScript|OpenDocument|\.jsonl?|http\S+")
SPOKEN_ATTRIBUTES = {"alt", "title", "placeholder", "aria-label", "data-confirm", "hx-confirm", "data-over"}
# A capital and then small letters, or two words: names of classes and fields look otherwise.
PROSE = re.compile(r"(?<![\w-])[A-Z][a-z]+(?![\w-])|[a-z]{2,}[.,:] |\b(a|an|the|of|to|and|is|are|with|for|at) [a-z{]")
MARKS = {"_", "ngettext", "pgettext"}
# Commands, files for other programs and the API's schema are in English.
ENGLISH = (
    "migrations",
    "management",
    "config",
    "ops",
    "exports",
    "printing.py",
    "audit.py",
    "demo.py",
    "simulation.py",
)
REFUSALS = {"Refused", "Conflict", "Busy", "MoveRefused", "BadRecord", "PermissionDenied", "Http404", "ValidationError"}


def name_of(call):
    return getattr(call.func, "id", getattr(call.func, "attr", ""))


class Words(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.foreign = [], False

    def handle_starttag(self, tag, attrs):
        self.foreign = tag == "code" or (tag != "html" and "lang" in dict(attrs))
        self.found += [value for name, value in attrs if name in SPOKEN_ATTRIBUTES and value]

    def handle_endtag(self, tag):
        self.foreign = False

    def handle_data(self, data):
        self.found += [] if self.foreign else [data]


def latin_words_in(html):
    words = Words()
    words.feed(html)
    return [text.strip() for text in words.found if re.search("[A-Za-z]{2}", NAMES.sub("", text))]


def unmarked(node):
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    marked = isinstance(node, nodes.Call) and getattr(node.node, "name", "") in MARKS
    for child in node.iter_child_nodes():
        if not (marked and isinstance(child, nodes.Const)):
            yield from unmarked(child)


@pytest.mark.parametrize("folder", sorted({path.parent.name for path in ROOT.glob("templates/**/*.html")}))
def test_templates_have_no_words_of_their_own(folder):
    found = {}
    for path in ROOT.glob("templates/*.html" if folder == "templates" else f"templates/{folder}/*.html"):
        tree = jinja2.Environment().parse(path.read_text())
        for block in tree.find_all(nodes.Block):
            block.body = [] if block.name == "body_class" else block.body
        words = latin_words_in(" ".join(each.data for each in tree.find_all(nodes.TemplateData)))
        # A macro may give just attributes.
        words = [text for text in words if '="' not in text]
        if words := words + [text for text in unmarked(tree) if PROSE.search(NAMES.sub("", text))]:
            found[path.name] = words
    assert found == {}


def test_refusals_and_notices_are_translated():
    found = []
    for path in (path for package in ("games", "tournaments") for path in ROOT.glob(f"{package}/**/*.py")):
        if set(ENGLISH) & set(path.relative_to(ROOT).parts):
            continue
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and name_of(call) in {*REFUSALS, "success", "add_error"}:
                given = [part for each in call.args for part in getattr(each, "values", [each])]
                if any(isinstance(each, ast.Constant) and PROSE.search(str(each.value or "")) for each in given):
                    found.append(f"{path.relative_to(ROOT)}:{call.lineno}")
    assert found == []
