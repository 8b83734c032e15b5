"""Games and tournaments that the release left unfinished can be played to their end."""

import pytest

from tests.processes import eventually, manage
from tests.upgrade.comparing import differences
from tests.upgrade.fixtures import read_club

pytestmark = pytest.mark.thorough
HELD = read_club()["held"]


def games_played(site, tournament):
    return sorted(row["games"] for row in site.get(f"{site.root(tournament)}standings/"))


def test_a_half_played_game_is_finished_and_the_next_round_drawn(site, expected):
    (table,) = site.tables("half played")
    before = expected["organizer"][table]
    assert site.get(table)["clock"]["seat"] == before["progress"]["turn"]
    site.move(table)
    assert site.get(table)["seq"] == before["seq"] + 1
    site.play_out([table])
    first, _ = site.get(f"{table}deals/")
    assert differences(expected["organizer"][f"{table}deals/"], [first]) == []
    assert games_played(site, "half played") == [1, 1]
    (table,) = site.start_round("half played")
    site.move(table)


def test_the_scorepad_takes_further_deals_and_knows_the_earlier_ones(site):
    table, _ = site.tables("paper", 2)
    pad, scorer = site.get(f"{table}scorepad/"), site.names(table)[1]
    again = {"deal": 2, "tally": pad["sheet"][1]["tally"], "request_id": "deal-2"}
    assert site.post(f"{table}scorepad/", again, by=scorer)["seq"] == pad["seq"]
    rest = [
        {"contract": "diamonds", "taken": [13, 0, 0, 0]},
        {"contract": "trix", "out": [0, 1, 2, 3]},
        {"contract": "tricks", "taken": [0, 0, 0, 13]},
    ]
    for number, tally in enumerate(rest, 3):
        after = site.post(f"{table}scorepad/", {"deal": number, "tally": tally, "revision": pad["revision"]}, by=scorer)
    gained = [now["total"] - then["total"] for then, now in zip(pad["seats"], after["seats"], strict=True)]
    assert (gained, after["over"]) == ([70, 150, 100, -145], True)
    sat_out = [each["sitting_out"] for each in site.get(f"{site.root('paper')}rounds/")]
    site.post(f"{site.root('paper')}confirm/")
    assert len(site.start_round("paper")) == 2
    assert site.get(f"{site.root('paper')}rounds/")[2]["sitting_out"] not in sat_out


def test_a_preview_starts_as_it_was_swapped_and_leads_to_a_final(site, expected):
    root = site.root("previewed")
    site.post(f"{root}rounds/2/start/")
    previewed = expected["organizer"][f"{root}rounds/2/tables/"]
    tables = site.tables("previewed", 2)
    assert [site.names(table) for table in tables] == [[seat["name"] for seat in each["seats"]] for each in previewed]
    site.play_out(tables)
    site.play_out(site.start_round("previewed"))
    site.post(f"{root}publish/")
    assert [row["stage"] for row in site.get(f"{root}editions/1/")] == [2] * 4 + [1] * 4


def test_a_new_device_gets_its_hand_once_the_last_player_agrees(site):
    (table,) = site.tables("new device")
    assert site.get(table, by="Ula")["withheld"]
    site.post(f"{table}handovers/{site.get(table)['handovers'][0]['id']}/", {"agree": True}, by="Omar")
    assert site.get(table, by="Ula")["view"]["hand"]
    site.play_out([table])
    assert games_played(site, "new device") == [1, 1, 1]


def test_the_waiting_list_moves_up_and_the_application_is_answered(site):
    root = site.root("registration")
    site.post(f"{root}cancel/", by="Piotr, registering")
    (application,) = site.get(f"{root}applications/")
    site.post(f"{root}applications/{application['id']}/", {"approve": True})
    assert [player["name"] for player in site.get("me/", by="Kasia, registering")["plays_as"]] == ["Kasia"]
    late = site.server.api("POST", "registrations/", {"link": site.club["registration"], "name": "Tomek"})
    present = [each["name"] for each in site.get(f"{root}entrants/") if each["status"] == "present"]
    assert (present, late["status"]) == (["Ala", "Quentin", "Rania"], "waiting")


def test_the_bots_answer_in_a_practice_game(site):
    table = site.club["tables"]["practice"]
    while not (seen := site.get(table, by="Stranger"))["progress"]["finished_at"]:
        if legal := seen["view"]["legal"]:
            site.post(f"{table}moves/", {"move": legal[0], "seq": seen["seq"]}, by="Stranger")
        eventually(lambda: site.get(table, by="Stranger")["seq"] > seen["seq"])
    assert len(site.get(f"{table}deals/", by="Stranger")) == 3


def test_a_friendly_lobby_fills_and_deals(site):
    table = site.club["tables"]["lobby"]
    site.post(f"{table}lobby/1/", {}, by="Ruth")
    site.post(f"{table}lobby/2/bot/", by="Omar")
    assert len(site.get(table, by="Ruth")["view"]["hand"]) == 3


def test_a_correction_adds_an_edition_and_leaves_the_earlier_ones(site, expected):
    root, (table, _) = site.root("corrected"), site.tables("corrected")
    site.post(f"{table}corrections/", {"kind": "penalty", "seat": 0, "points": 99, "reason": "Found out later"})
    for path in (f"{root}editions/1/", f"{root}editions/2/"):
        assert differences(expected["organizer"][path], site.get(path)) == []
    scores = [sum(row["score"] for row in site.get(f"{root}editions/{number}/")) for number in (2, 3)]
    assert scores[1] == scores[0] - 99


def assert_nothing_shows(site, tournament, deal):
    """The deal that the first table has finished gives nothing away, to the organizer or to anyone playing."""
    waiting, *_, playing = site.tables(tournament)
    for by in (None, site.names(waiting)[0], site.names(playing)[0]):
        token = site.club["devices"][by] if by else site.club["organizers"]["halina"]["token"]
        assert site.server.request("GET", f"/api/{waiting}deals/{deal}/", token=token)[0] in (403, 404, 409)
        assert len(site.get(f"{waiting}deals/", by)) == len(site.get(f"{waiting}record.json", by)["deals"]) == deal - 1
        assert not [each for each in site.get(f"{waiting}events/", by) if each["deal"] == deal and each["move"]]
        progress = site.get(waiting, by)["progress"]
        assert (progress["deals_finished"], progress["finished_at"]) == (deal - 1, None)
    assert site.get(waiting, by=site.names(playing)[0])["view"] is None


def outcome(path, answer):
    """Leave out of an answer what depends on the next deal's cards, or on when and where an event was logged."""
    if path.endswith("/events/"):
        return [
            [each["deal"], each["seat"], each["move"], each["by_bot"], "timeout" in (each["data"] or {})]
            for each in answer
            if each["move"]
        ]
    if "progress" in answer:
        progress = answer["progress"]
        return [progress["deals_finished"], progress["totals"], progress["forfeited"], bool(progress["finished_at"])]
    return answer


@pytest.mark.parametrize("tournament", HELD)
def test_a_held_move_is_neither_lost_nor_shown_early(site, expected, tournament):
    deal, last_move, tables = HELD[tournament]["deal"], HELD[tournament]["last_move"], site.tables(tournament)
    if tournament == "held and discarded":
        site.post(f"{site.root(tournament)}restore/")
    if tournament != "held everywhere":
        assert_nothing_shows(site, tournament, deal)
        # Even when one other table, of two, has finished it as well.
        for table in tables[1:-1]:
            site.play_deal(table, deal)
            assert_nothing_shows(site, tournament, deal)
    site.finish_deal(tables, deal)
    for path, answer in expected["finished"][tournament].items():
        assert differences(outcome(path, answer), outcome(path, site.get(path)), {"reason"}, path) == []
    if last_move and not site.get(tables[0])["seats"][site.names(tables[0]).index(last_move[0])]["bot"]:
        # A phone that never had its answer sends the move again.
        name, body = last_move
        assert site.server.request("POST", f"/api/{tables[0]}moves/", body, site.club["devices"][name])[0] == 200
    site.play_out(tables)
    one, *_, other = site.start_round(tournament)
    hands = [site.get(table, by=site.names(table)[0])["view"]["hand"] for table in (one, other)]
    assert hands[0] == hands[1] != []


def test_a_withdrawn_duplicate_round_is_drawn_again(site):
    site.play_out(site.start_round("void and withdrawn"))
    assert games_played(site, "void and withdrawn") == [1] * 6


def test_verify_agrees_after_further_play(site):
    site.play_out(site.tables("held everywhere"))
    done = manage(site.server.data, "verify")
    assert done.returncode == 0, done.stdout + done.stderr
