"""Only the engine and the variants know which game it is."""

import ast
import re
from pathlib import Path

import jinja2
import pytest
from jinja2 import nodes

from engine.errors import BadRules
from engine.rules import GAMES
from games.variants import VARIANTS, variant_named
from tests.languages.catalogues import SOURCES, texts
from tournaments.competition.draw.sizes import TableSizes

ROOT = Path(__file__).parents[2]
GAME = "|".join(GAMES)
# A game's key or a key built on it, as opposed to a sentence that mentions the game.
KEY = re.compile(rf"[a-z_/.-]*(?<![a-z])({GAME})(?![a-z])[a-z_/.-]*")
NAME = re.compile(rf"(?<![a-z])({GAME})|{GAME.title()}|{GAME.upper()}")


def in_python(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant):
            yield from [node.value] if isinstance(node.value, str) and KEY.fullmatch(node.value) else []
        else:
            yield from (
                name for key in ("id", "attr", "name", "module") if NAME.search(name := getattr(node, key, None) or "")
            )


def in_template(source):
    for node in jinja2.Environment().parse(source).find_all((nodes.Const, nodes.Name)):
        if KEY.fullmatch(text := str(node.value if isinstance(node, nodes.Const) else node.name)):
            yield text


def in_static(source):
    return re.findall(rf"[\"'`.](?:{GAME})\b", source)


FINDERS = {".py": in_python, ".html": in_template, ".js": in_static, ".css": in_static}


def test_no_other_code_names_a_game():
    found = {
        path.relative_to(ROOT).as_posix(): names
        for package in ("games", "tournaments", "templates")
        for path in (ROOT / package).rglob("*")
        if path.suffix in FINDERS and {"variants", "migrations", "vendor"}.isdisjoint(path.relative_to(ROOT).parts)
        if (names := list(FINDERS[path.suffix](path.read_text(encoding="utf-8"))))
    }
    assert found == {}


@pytest.mark.parametrize("domain", SOURCES)
def test_no_shared_text_names_a_game(domain):
    naming = [text for text in texts(domain) if NAME.search(f"{text.id} {text.context}")]
    files = {file for text in naming for file, __ in text.locations}
    assert {file for file in files if {"engine", "variants"}.isdisjoint(Path(file).parts)} == set()


def test_the_scorepad_script_knows_no_games_words():
    assert re.findall(r"(?i)\b(?:kingdom|bids)", (ROOT / "tournaments/static/pad-view.js").read_text("utf-8")) == []


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (".py", 'game == "trix"'),
        (".py", "isinstance(rules, PlanowanieRules)"),
        (".py", "pool == Pool.TRIX_PARTNERS"),
        (".py", "from games.variants.trix import thing"),
        (".html", '{{ 1 if game != "planowanie" }}'),
        (".js", 'state.game === "trix"'),
        (".css", ".felt.trix {}"),
    ],
)
def test_each_way_of_asking_is_noticed(suffix, source):
    assert list(FINDERS[suffix](source))


def test_an_unknown_game_is_an_error():
    for ask in (variant_named, lambda game: TableSizes.of(game, {})):
        with pytest.raises(BadRules, match="no game called 'bridge'"):
            ask("bridge")


def test_every_game_has_a_variant():
    assert {game: variant.rules_class for game, variant in VARIANTS.items()} == GAMES
