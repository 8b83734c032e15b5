import re

import pytest

from games.models import Event
from tests.club import Phone, game_of, numbered
from tests.friendlies import deal, members
from tournaments.common import limits, live
from tournaments.competition.corrections import forfeits
from tournaments.config import broadcast
from tournaments.tables.play import services


@pytest.fixture
def react(monkeypatch, django_capture_on_commit_callbacks):
    """Sends a reaction by the API. Gives the reply, and what was broadcast."""

    def send(phone, table, reaction="thanks"):
        sent = []
        monkeypatch.setattr(broadcast, "send", sent.append)
        with django_capture_on_commit_callbacks(execute=True):
            reply = phone.api.post(f"/api/tables/{table.key}/reactions/", {"reaction": reaction})
        return reply, sent

    return send


def topics_of(client, table):
    """Every topic that the table's page lets this browser hear."""
    page = client.get(table.get_absolute_url()).text
    return {topic for path in re.findall(r'data-socket="([^"]+)"', page) for topic in live.topics_in(path)}


def test_a_reaction_goes_to_the_players_alone_and_is_no_event(night, react):
    table, phones = night.table()
    events = Event.objects.count()
    reply, sent = react(phones[2], table)
    topic = f"reaction:{table.pk}:2"
    assert (reply.status_code, sent, Event.objects.count()) == (204, [f"{topic} thanks"], events)
    seen = phones[0].api.get(f"/api/tables/{table.key}/").json()
    assert topic in live.topics_in(seen["reactions_socket"])
    assert live.topics_in(seen["socket"]) == [f"table:{table.pk}"]
    assert topic in topics_of(phones[0].pages, table)
    assert topics_of(Phone().pages, table) == topics_of(night.pages, table) == {f"table:{table.pk}"}
    assert night.api.get(f"/api/tables/{table.key}/").json()["reactions_socket"] is None
    reply, sent = react(night, table)
    assert (reply.status_code, sent) == (403, [])


def test_there_is_no_free_text(night, react):
    table, phones = night.table()
    reply, sent = react(phones[0], table, "lead a spade")
    assert (reply.status_code, sent) == (400, [])
    reply = phones[0].pages.post(f"/g/{table.key}/react/", {"reaction": "lead a spade"}, headers={"HX-Request": "true"})
    assert (reply.status_code, reply.text) == (400, "Choose one of the reactions on offer.")


def test_someone_who_has_left_their_seat_to_the_bot_has_none(night, react):
    table, phones = night.table()
    forfeits.forfeit(table=table, number=1, by=night.account, then="bot")
    assert [react(phone, table)[0].status_code for phone in phones[:2]] == [204, 403]


def test_partners_in_a_tournament_have_none(night, react):
    table, phones = night.table("trix", names=numbered(2, pairs=True), partners=True)
    reply, sent = react(phones[0], table)
    assert (reply.status_code, reply.json()["code"], sent) == (409, "no_reactions", [])
    assert phones[2].api.get(f"/api/tables/{table.key}/").json()["reactions_socket"] is None
    assert "eaction" not in phones[2].pages.get(table.get_absolute_url()).text.replace("reactions.js", "")


def test_friends_have_them_unless_only_bots_would_see(night, react):
    ala, omar, ruth = members(night)
    assert react(ala, deal([ala, omar, None]))[0].status_code == 204
    assert react(ruth, deal([ruth, None]))[0].json()["code"] == "no_reactions"


def test_each_seat_has_a_limit_of_its_own(night, react):
    table, phones = night.table()
    assert {react(phones[0], table)[0].status_code for _ in range(limits.REACTIONS)} == {204}
    reply, sent = react(phones[0], table)
    assert (reply.status_code, sent) == (429, [])
    assert "a lot of reactions" in reply.json()["detail"]
    assert react(phones[1], table)[0].status_code == 204


def test_they_outlast_the_game_by_a_few_minutes(night, react, monkeypatch):
    table, phones = night.table(max_hand=1)
    services.play_out(table=table)
    assert game_of(table).finished_at
    assert react(phones[0], table, "good_game")[0].status_code == 204
    monkeypatch.setattr(limits, "REACTION_MINUTES", 0)
    assert react(phones[0], table, "good_game")[0].status_code == 409
