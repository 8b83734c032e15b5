import pytest

from tests.club import Phone, enter, finish_deal, game_of, numbered, takes_all
from tests.tournaments.competition.cups import PAIRS, Cup, groups
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import Entrant, MoveClock
from tournaments.tables.play import bots

REAL = {"real_cards": True}


class Leaver:
    """The entrant in one seat of a running table, as the organizer deals with them."""

    def __init__(self, night, table, seat=0):
        self.night, self.entrant = night, table.seats.get(number=seat).entrant
        self.page = f"/t/{table.tournament.key}/entrants/{self.entrant.pk}/"
        self.path = f"/api/tournaments/{table.tournament.key}/entrants/{self.entrant.pk}/"
        self.desk = f"/t/{table.tournament.key}/desk/"

    def outcomes(self):
        playing = self.night.api.get(self.path).json()["playing"]
        return playing and playing["outcomes"]

    def withdraw(self, **body):
        return self.night.api.patch(self.path, {"status": "withdrawn", **body})

    def status(self):
        return Entrant.objects.get(pk=self.entrant.pk).status

    def flagged(self):
        return "is withdrawn, but still in a game" in self.night.pages.get(self.desk).text


def test_the_button_asks_first_and_then_the_bot_takes_the_seat_and_its_clock(night):
    table, _ = night.table(settings={"move_seconds": 30})
    leaver = Leaver(night, table, turn := game_of(table).turn)
    asked = night.pages.post(leaver.page + "status/withdrawn/", headers={"HX-Request": "true"})
    assert (asked.headers["HX-Redirect"], leaver.status()) == (leaver.page + "withdraw/", "present")
    page = night.pages.get(leaver.page + "withdraw/").text
    assert "They forfeit this game" in page and "They are left out of later rounds" in page
    assert night.pages.post(leaver.page + "withdraw/", {"then": "bot"}).url == leaver.desk
    assert (leaver.status(), game_of(table).forfeited, table.seats.get(number=turn).bot) == ("withdrawn", [turn], True)
    assert not MoveClock.objects.filter(table=table).exclude(deadline=None).exists()
    assert not leaver.flagged()


@pytest.mark.parametrize("body", [{}, {"then": "finish"}])
def test_someone_who_finishes_their_game_forfeits_nothing_and_stays_on_the_desk_until_they_leave(night, body):
    table, phones = night.table()
    leaver = Leaver(night, table)
    assert leaver.withdraw(**body).json()["playing"]["seats"] == [0]
    finish_deal(table, phones)
    assert (game_of(table).forfeited, leaver.flagged()) == ([], True)
    assert leaver.withdraw(then="end").json()["playing"] is None
    assert (game_of(table).forfeited, game_of(table).ended_early, leaver.flagged()) == ([0], True, False)


@pytest.mark.parametrize(
    ("setup", "outcomes"),
    [
        ({}, ["bot", "end", "finish"]),
        ({"settings": REAL}, ["without", "end", "finish"]),
        ({"settings": REAL, "names": numbered(2), "table_size": 2}, ["end", "finish"]),
        ({"settings": REAL, "game": "trix"}, ["end", "without", "finish"]),
        ({**PAIRS, "names": numbered(2, pairs=True)}, ["end", "bot", "finish"]),
        ({**PAIRS, "names": numbered(2, pairs=True), "settings": REAL}, ["end", "finish"]),
        ({"names": numbered(8), "settings": {"stages": [StagePlan("knockout", advance=2)]}}, ["bot", "finish"]),
        (
            {**PAIRS, "names": numbered(4, pairs=True), "settings": {"stages": [StagePlan("knockout")]}},
            ["end", "bot", "finish"],
        ),
        ({"names": numbered(8), "settings": {"stages": [StagePlan("swiss", 2, duplicate=True)]}}, None),
    ],
)
def test_what_is_offered_works_and_nothing_else_does(night, setup, outcomes):
    outcomes = outcomes or ["bot", "end", "finish"]
    for then in ("bot", "without", "end"):
        table = night.start(night.tournament(**setup))[0]
        leaver, seats = Leaver(night, table), [0, 2] if "partners" in setup else [0]
        assert leaver.outcomes() == outcomes
        reply, game = leaver.withdraw(then=then), game_of(table)
        if then in outcomes:
            assert (leaver.status(), game.forfeited, bool(game.finished_at)) == ("withdrawn", seats, then == "end")
            assert then != "bot" or [each.number for each in table.seats.filter(bot=True)] == seats
        else:
            assert (reply.status_code, leaver.status(), game.forfeited) == (400, "present", [])
            assert ", ".join(outcomes) in reply.text


def test_the_others_keep_score_without_the_leaver(night):
    table, phones = night.table(settings=REAL)
    Leaver(night, table, 3).withdraw(then="without")
    assert enter(phones[0].api, table, 1, takes_all(0, 10)).status_code == 201


def test_a_return_leaves_the_forfeit_and_a_seat_given_back_is_asked_about_again(night):
    table, _ = night.table()
    leaver = Leaver(night, table)
    leaver.withdraw(then="bot")
    night.api.patch(leaver.path, {"status": "present"})
    assert (leaver.status(), game_of(table).forfeited, leaver.outcomes()) == ("present", [0], None)
    bots.set_bot(table=table, number=0, visitor=night.visitor, bot=False)
    assert leaver.withdraw(then="bot").status_code == 200
    assert table.seats.get(number=0).bot


def test_a_stand_in_for_a_forfeited_seat_plays_on_but_the_entrys_own_substitute_leaves_with_it(night):
    table, _ = night.table()
    night.api.post(f"/api/tables/{table.key}/seats/0/forfeit/", {"then": "substitute", "substitute": "Nour"})
    night.api.post(Leaver(night, table, 1).path + "substitute/", {"name": "Hala"})
    for seat in (0, 1):
        assert Leaver(night, table, seat).withdraw(then="bot").status_code == 200
    assert [(each.name, each.bot) for each in table.seats.all()[:2]] == [("Nour", False), ("Hala", True)]


def test_a_game_that_ends_while_the_question_is_open_is_not_forfeited(night):
    table, _ = night.table()
    leaver = Leaver(night, table)
    night.api.post(f"/api/tables/{table.key}/end/")
    assert night.pages.get(leaver.page + "withdraw/").url == leaver.page
    night.pages.post(leaver.page + "withdraw/", {"then": "bot"})
    assert (leaver.status(), game_of(table).forfeited) == ("withdrawn", [])


def test_a_fixture_in_progress_is_forfeited_and_the_page_says_that_the_rest_are_given_up(night):
    cup = Cup(night, 4, groups(1))
    night.api.post(cup.at(cup.fixtures()[0], "start/"))
    leaver = Leaver(night, table := cup.tournament.tables.get())
    assert "Their remaining matches are given up" in night.pages.get(leaver.page + "withdraw/").text
    night.pages.post(leaver.page + "withdraw/", {"then": "end"})
    assert (game_of(table).forfeited, game_of(table).ended_early) == ([0, 2], True)


def test_then_needs_a_withdrawal_and_an_organizer(night):
    table, _ = night.table()
    leaver = Leaver(night, table)
    assert "only with the status" in night.api.patch(leaver.path, {"then": "bot"}).text
    assert Phone(leaver.entrant.player).pages.post(leaver.page + "withdraw/", {"then": "bot"}).status_code == 403
    assert game_of(table).forfeited == []
