import pytest
from django.core.management import call_command
from rest_framework.test import APIClient

from tests.club import NAMES, finish_deal
from tests.processes import PASSWORD
from tournaments.clubs.accounts import services as accounts_services
from tournaments.models import ApiToken, PersonalLink


def client(token):
    return APIClient(headers={"Authorization": f"Token {token}"})


def test_a_whole_tournament_by_api(db):
    body = {"link": accounts_services.invite(club=None), "username": "ola", "password": PASSWORD, "club_name": "Cafe"}
    organizer = client(APIClient().post("/api/invitations/", body).json()["token"])
    body = {"club": "cafe", "name": "Cup", "game": "planowanie", "rules": {"max_hand": 2}, "rounds": 1}
    root = f"/api/tournaments/{organizer.post('/api/tournaments/', body).json()['key']}/"
    entered = organizer.post(f"{root}entrants/", {"names": NAMES[:4]}).json()["results"]
    assert organizer.delete(f"{root}entrants/{entered[3]['id']}/").status_code == 204
    organizer.patch(f"/api/players/{entered[0]['players'][0]['id']}/", {"name": "Alicja"})
    players = [
        client(APIClient().post("/api/devices/", {"link": each["link"]}).json()["token"])
        for each in organizer.post(f"{root}links/").json()["results"]
    ]
    assert organizer.post(f"{root}rounds/").json()["started_at"] is None
    assert organizer.post(f"{root}rounds/1/start/").json()["started_at"]
    at = f"/api/tables/{players[0].get('/api/me/tables/').json()['results'][0]['key']}/"
    by_seat = {player.get(at).json()["me"]: player for player in players}
    while view := organizer.get(at).json()["view"]:
        table = by_seat[view["turn"]].get(at).json()
        move = {"move": table["view"]["legal"][0].lower(), "seq": table["seq"]}
        assert [by_seat[view["turn"]].post(f"{at}moves/", move).status_code for _ in range(2)] == [201, 200]
    assert organizer.post(f"{root}publish/").json()["published_at"]
    totals = {seat["name"]: seat["total"] for seat in organizer.get(at).json()["seats"]}
    assert {row["name"]: row["score"] for row in organizer.get(f"{root}standings/").json()["results"]} == totals
    assert "Alicja" in organizer.get(f"{root}standings.csv", headers={"Accept": "text/csv"}).text
    assert organizer.get(f"{root}history/").json()["results"][0]["action"] == "published"


def test_a_replay_shows_all_hands_or_one_seats(night):
    table, phones = night.table(max_hand=2)
    dealt = [list(phone.sees(table).view.hand) for phone in phones]
    finish_deal(table, phones)
    path = f"/api/tables/{table.key}/deals/1/"
    assert APIClient().get(path).json()["hands"] == dealt
    position = APIClient().get(f"{path}?move=5&seat=2").json()
    assert position["hands"] == [None, None, dealt[2], None]
    assert position["view"]["trick"]["cards"] == [position["steps"][4]["move"]]


def test_a_handover_and_the_bot_by_api(night):
    table, phones = night.table(names=NAMES[:2])
    at, player = f"/api/tables/{table.key}/", table.seats.first().player_id
    link = night.api.post(f"/api/players/{player}/links/").json()["link"]
    new = client(APIClient().post("/api/devices/", {"link": link}).json()["token"])
    handover = new.get(at).json()["handovers"][0]
    phones[1].api.post(f"{at}handovers/{handover['id']}/", {"agree": True})
    assert len(new.get(at).json()["view"]["hand"]) == 10
    assert "a hand that it saw was voided" in phones[0].api.get(at).json()["detail"]
    assert night.api.patch(f"{at}seats/0/", {"bot": True}).json()["seats"][0]["bot"]
    assert night.api.post(f"{at}end/").json()["view"] is None


def test_practice_gives_a_token_to_play_with(db):
    reply = APIClient().post("/api/practice/", {"game": "trix", "rules": {"open_twos": True}}).json()
    view = client(reply["token"]).get(f"/api/tables/{reply['table']['key']}/").json()["view"]
    assert (len(view["hand"]), view["planowanie"], len(view["trix"]["contracts"])) == (13, None, 5)


def test_tokens_are_stored_hashed_and_can_be_revoked(night):
    assert APIClient().post("/api/tokens/", {"username": "cafe", "password": "wrong"}).status_code == 401
    token = APIClient().post("/api/tokens/", {"username": "cafe", "password": PASSWORD}).json()["token"]
    link = client(token).post(f"/api/tournaments/{night.tournament().key}/links/").json()["results"][0]["link"]
    dump = str([*ApiToken.objects.values(), *PersonalLink.objects.values()])
    assert token not in dump
    assert link.split("/")[-2] not in dump
    assert client(token).get("/api/me/").json()["username"] == "cafe"
    client(token).delete("/api/tokens/")
    assert client(token).get("/api/me/").status_code == 401


def test_lists_are_paged_with_links_to_the_sites_own_address(night, settings):
    settings.SITE_URL = "https://cards.example.org"
    night.tournament(names=NAMES)
    page = night.api.get("/api/clubs/cafe/players/?page_size=4&page=2").json()
    assert (page["count"], len(page["results"])) == (10, 4)
    assert page["next"] == "https://cards.example.org/api/clubs/cafe/players/?page=3&page_size=4"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "Not valid JSON"),
        pytest.param("[" * 100_000, "Not valid JSON", id="deep"),
        pytest.param(" " * 3_000_000, "over 2.5 MB", id="large"),
        ("[]", "Expected a dictionary"),
        ('{"club": "cafe", "game": "trix"}', "name: This field is required"),
        ('{"club": "cafe", "name": "x", "game": "trix", "round": 2}', "round: There is no such field"),
        ('{"club": "cafe", "name": "x", "game": "trix", "rounds": 0}', "1 to 50 rounds"),
        ('{"club": "cafe", "name": "x", "game": "trix", "rules": {"partners": "yes"}}', "true or false"),
    ],
)
def test_bad_input_names_its_cause(night, body, cause):
    reply = night.api.post("/api/tournaments/", body, content_type="application/json")
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert reply.json()["code"]


def test_the_schema_is_valid_and_served(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yml")
    assert "/api/tables/{key}/moves/" in APIClient().get("/api/schema/").text


def test_options_is_not_an_error(db):
    assert APIClient().options("/api/tournaments/").status_code == 405


def test_a_signed_out_token_can_return_to_its_hand_and_a_guests_can_be_revoked(night):
    table, phones = night.table()
    link = night.api.post(f"/api/players/{table.seats.first().player_id}/links/").json()["link"]
    APIClient().post("/api/devices/", {"link": link})
    assert phones[0].api.delete("/api/tokens/").status_code == 204
    assert phones[0].api.post("/api/devices/", {"link": link}).json()["token"] == phones[0].token
    assert phones[0].sees(table).view.hand
    guest = client(APIClient().post("/api/practice/", {"game": "trix"}).json()["token"])
    assert [guest.delete("/api/tokens/").status_code, guest.get("/api/me/").status_code] == [204, 401]


def test_a_missing_slash_does_not_turn_a_post_into_a_get(db):
    assert APIClient().post("/api/tournaments").status_code == 308
