import pytest
from django.test import Client

from engine.options import options_of
from engine.presets import PRESETS
from engine.rules import GAMES, TrixRules, resolve
from tests.club import NAMES
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.setup.services import setup_of
from tournaments.models import Tournament
from tournaments.tables.play import services as play_services
from tournaments.tables.rules.rulebook import rulebook


def other_values(option):
    values = option.choices or (option.bounds and (2, 3)) or (True, False)
    return [value for value in values if value != option.default]


CHANGES = [
    (game, {name: value, **({option.needs: True} if option.needs else {})}, name)
    for game, rules in GAMES.items()
    for name, option in options_of(rules).items()
    for value in other_values(option)
]


def words(rules, sizes=(4,)):
    return " ".join(sentence for section in rulebook(rules, sizes) for sentence in section.sentences)


@pytest.mark.parametrize(("game", "options", "name"), CHANGES)
def test_every_option_reaches_the_form_the_api_and_the_rules_page(night, game, options, name):
    form = {"name": "Cup", "game": game, "round_count": 1, "planowanie-hook": True}
    form.update((f"{game}-{each}", value) for each, value in options.items())
    night.pages.post("/c/cafe/new/", form)
    key = Tournament.objects.get().key
    assert night.api.get(f"/api/tournaments/{key}/").json()["rules"] == options
    without = {each: value for each, value in options.items() if each != name}
    assert words(resolve(game, options, 4)) != words(resolve(game, without, 4))
    assert "Those in bold" in Client().get(f"/t/{key}/rules/").text


def test_the_rules_page_leaves_out_what_is_not_in_force():
    assert "own doubled card" not in words(TrixRules(self_capture="single"))
    assert "All 13 tricks are played" in words(TrixRules(complex=True, early_finish=True))
    assert "all four" not in words(TrixRules(open_twos=True))
    assert "one side was dealt all four" in words(TrixRules(open_twos=True, partners=True))
    assert "no trump" in words(resolve("planowanie", {"max_hand": 13}, 4)) != words(resolve("planowanie", {}, 4))


def test_the_rules_page_gives_the_hands_of_the_tables_that_will_really_play(night):
    tournament = night.tournament(names=[f"P{n}" for n in range(11)], table_size=6, ones="total")
    page = Client().get(f"/t/{tournament.key}/rules/").text
    assert "table of 5: 8, 7, 6, 5, 4, 3, 2, 1, 1, 1, 1, 1. " in page
    assert "table of 6: 8, 7, 6, 5, 4, 3, 2, 1, 1, 1, 1, 1, 1. " in page


@pytest.mark.parametrize(("preset", "deals"), list(zip(PRESETS, [20, 20, 8, 10, 16, 19], strict=True)))
def test_each_preset_has_its_number_of_deals(night, preset, deals):
    assert night.api.post("/api/rules/", {"preset": preset}).json()["deals"] == deals
    created = night.api.post("/api/tournaments/", {"club": "cafe", "name": "Cup", "preset": preset}).json()
    assert created["rules"] == PRESETS[preset].options


@pytest.mark.parametrize(
    ("query", "says"),
    [
        (
            "game=trix&trix-complex=on&round_count=2",
            "Trix Complex:</b> 8 deals, about 30 min a game; 1 h of play for 2 rounds.",
        ),
        ("game=planowanie&table_size=5&planowanie-max_hand=13", "5 players cannot get 13 cards each"),
        ("game=planowanie&planowanie-bonus=900", "Bonus for an exact bid: Enter a whole number from 0 to 100"),
    ],
)
def test_the_form_says_how_long_a_game_is_or_why_it_cannot_be(db, query, says):
    assert says in Client().get(f"/rules/length/?{query}").text.replace("\u00a0", " ")


@pytest.mark.parametrize("same_entrants", [False, True])
def test_same_as_last_time_copies_the_whole_set_up(night, same_entrants):
    last = night.tournament(names=NAMES[:6], round_count=5, table_size=3, max_hand=7, hook=False)
    night.play_round(last)
    night.api.post(f"/api/tournaments/{last.key}/copy/", {"same_entrants": same_entrants})
    copy = Tournament.objects.first()
    assert (copy != last, setup_of(copy), copy.rounds.count()) == (True, setup_of(last), 0)
    assert [entrant.name for entrant in copy.entrants.all()] == NAMES[:6] * same_entrants


@pytest.mark.parametrize(("game", "word"), [("trix", "شيخ الكبة"), ("planowanie", "Oh Hell")])
def test_each_game_has_an_illustrated_lesson(db, game, word):
    page = Client().get(f"/learn/{game}/").text
    assert word in page
    assert 'class="card' in page


def test_a_latecomer_does_not_change_the_rules_shown_for_the_round_being_played(night):
    tournament = night.tournament(names=NAMES[:5], table_size=5)
    (table,) = night.start(tournament)
    entrants_services.enter(tournament=tournament, by=None, names="Late")
    path = f"/api/tournaments/{tournament.key}/rules/"
    assert night.api.get(path).json()["deals"] == 10
    play_services.end_table(table=table, by=None)
    assert night.api.get(path).json()["deals"] == 8
