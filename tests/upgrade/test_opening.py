"""What the release stored opens with the same results, replays and sign-ins."""

import json
import re

import pytest

from tests.processes import manage, sql
from tests.upgrade.client import cookie_header
from tests.upgrade.comparing import differences
from tests.upgrade.make_fixtures import ERASED, PAST_RESULTS

# Computed standings now treat short games, absences and people who never played differently. Editions do not.
RESCORED = ("by score", "cancelled")
# These follow the log, which a held move joins.
OF_THE_LOG = frozenset({"seq", "moved_at", "turn"})
PENDING = {
    "held void": ["voided"],
    "held last void": ["voided"],
    "held ending": ["ended"],
    "held last ending": ["ended"],
    "held void and ending": ["voided", "ended"],
}
SUBJECTS = {
    "standings": r"/(standings|bracket)/$",
    "editions": r"/editions/",
    "seasons": r"/seasons/",
    "ratings": r"/ratings/",
    "corrections": r"/corrections/$",
    "history": r"/history/$",
    "logs": r"/events/$",
    "replays": r"/deals/|/record\.json$|/games\.jsonl$",
    "seating": r"/rounds/|^tables/",
    "the rest": r"",
}


def paths_about(subject, expected):
    paths = [
        path
        for path in expected["organizer"]
        if subject == next(name for name, pattern in SUBJECTS.items() if re.search(pattern, path))
    ]
    assert paths
    return paths


def waiting_tables(site):
    """The paths that tell of a table at which the release held a move."""
    return {path for name in site.club["held"] for path in (site.tables(name)[0], f"{site.root(name)}rounds/1/tables/")}


def changes(site, expected, paths, ignored=frozenset()):
    return [each for path in paths for each in differences(expected["organizer"][path], site.get(path), ignored, path)]


@pytest.mark.parametrize("subject", ["editions", "seasons", "ratings", "replays", "the rest"])
def test_it_reads_as_it_did(site, expected, subject):
    assert changes(site, expected, paths_about(subject, expected)) == []


def test_its_past_results_are_known_when_imported_again_with_or_without_labels(site):
    unlabelled = PAST_RESULTS.replace(",game,", ",").replace(",1,", ",")
    for data in (PAST_RESULTS, unlabelled):
        again = site.upload("past-imports/?game=planowanie&dry_run=true", data)
        assert (again["added"], again["known"]) == (0, 2)


def test_its_past_imports_know_their_players_names(site):
    ((names,),) = sql(site.server.data, "SELECT names FROM tournaments_pastimport")
    assert "halszka" in str(names)
    assert ERASED.lower() not in str(names)


def test_standings_are_the_same(site, expected):
    apart = {f"{site.root(name)}standings/" for name in (*RESCORED, "knockout")}
    paths = [path for path in paths_about("standings", expected) if path not in apart]
    assert changes(site, expected, paths, {"reason"}) == []


def test_a_knockouts_standings_lack_only_the_figures_that_never_decided_them(site, expected):
    path, blank = f"{site.root('knockout')}standings/", dict.fromkeys(("points", "above_mean", "opponents_points"))
    assert differences([row | blank for row in expected["organizer"][path]], site.get(path), {"reason"}) == []


def test_corrections_are_all_listed_now_with_those_of_withdrawn_rounds(site, expected):
    gained = {}
    for name in site.club["tournaments"].keys() - {"held everywhere"}:
        path = f"{site.root(name)}corrections/"
        before, now = expected["organizer"][path], site.get(path)
        tables = {each["table"] for each in before}
        assert differences(before, [each for each in now if each["table"] in tables], where=path) == []
        if added := [each["kind"] for each in now if each["table"] not in tables]:
            gained[name] = added
    assert gained == {"by score": ["penalty"], "void and withdrawn": ["void"]}


def test_everyone_sits_where_they_sat(site, expected):
    paths, waiting = set(paths_about("seating", expected)), waiting_tables(site)
    assert changes(site, expected, paths - waiting) + changes(site, expected, paths & waiting, OF_THE_LOG) == []


def test_logs_have_gained_only_the_voids_and_endings_that_were_pending(site, expected):
    gained = {}
    for path in paths_about("logs", expected):
        before, now = expected["organizer"][path], site.get(path)
        assert differences(before, now[: len(before)], where=path) == []
        if added := [event["type"] for event in now[len(before) :]]:
            gained[path] = added
    assert gained == {f"{site.tables(name)[0]}events/": types for name, types in PENDING.items()}


def test_the_history_has_lost_nothing(site, expected):
    for path in paths_about("history", expected):
        before, now = (
            [(entry["at"], entry["action"], entry["by"]) for entry in entries]
            for entries in (expected["organizer"][path], site.get(path))
        )
        assert now[-len(before) :] == before


def test_each_device_sees_its_own_hand_and_no_more(site, expected):
    waiting = waiting_tables(site)
    for table, players in expected["players"].items():
        for name, seen in players.items():
            assert differences(seen, site.get(table, by=name), OF_THE_LOG if table in waiting else set(), name) == []


def test_verify_agrees_and_rebuilding_changes_nothing(site, expected):
    for command in ("verify", "rebuild"):
        done = manage(site.server.data, command)
        assert done.returncode == 0, done.stdout + done.stderr
    sheets = [path for path in expected["organizer"] if path.endswith("/deals/")]
    assert changes(site, expected, [*paths_about("ratings", expected), *sheets]) == []


@pytest.mark.parametrize("name", ["halina", "marek"])
def test_an_organizers_password_token_and_browser_still_work(site, name):
    organizer = site.club["organizers"][name]
    new = site.server.api("POST", "tokens/", {"username": name, "password": organizer["password"]})["token"]
    for token in (organizer["token"], new):
        me = site.server.api("GET", "me/", token=token)
        assert (me["username"], [club["slug"] for club in me["organizes"]]) == (name, ["cafe"])
    status, page, _ = site.raw("GET", "/account/", Cookie=cookie_header(organizer["cookies"]))
    assert (status, name in page) == (200, True)


def test_players_devices_are_still_signed_in(site):
    for name in ("Ala", "ليلى", "Owen Price", "Ula", "Piotr, registering", "Samir, registering"):
        assert [player["name"] for player in site.get("me/", by=name)["plays_as"]] == [name.partition(",")[0]]
    assert "Jonas" in site.raw("GET", "/", Cookie=cookie_header(site.club["browser"]))[1]
    assert site.server.request("GET", "/api/me/", token=site.club["devices"]["Ula, before"])[0] == 401


def test_a_device_from_before_stays_signed_in_beside_a_new_one(site):
    (ala,) = site.get("me/", by="Ala")["plays_as"]
    link = site.post(f"players/{ala['id']}/links/")["link"]
    site.server.api("POST", "devices/", {"link": link, "carry_on": False})
    assert [each["current"] for each in site.get(f"players/{ala['id']}/devices/", by="Ala")] == [True, False]


def test_those_who_have_played_online_are_known_by_their_devices(site):
    """Otherwise their next change of device would be taken for a borrowed link, and the cards dealt again."""
    played = """
        SELECT DISTINCT seat.player_id, seat.holder FROM tournaments_seat seat
        JOIN tournaments_table tbl ON tbl.id = seat.table_id AND tbl.fingerprint IS NULL
        JOIN games_event event ON event.game_id = tbl.game_id AND event.seat = seat.number
        WHERE NOT event.by_bot AND event.move > '' AND seat.holder > ''
    """
    seats = sql(site.server.data, "SELECT player_id, CAST(movers AS TEXT) FROM tournaments_seat")
    known = {(player, device) for player, movers in seats for device in json.loads(movers)}
    assert known == set(sql(site.server.data, played)) != set()


def test_an_unused_personal_link_signs_its_player_in(site):
    link = site.club["organizers"]["marek"]["links"]["Ida"]
    device = site.server.api("POST", "devices/", {"link": link})
    assert [player["name"] for player in site.server.api("GET", "me/", token=device["token"])["plays_as"]] == ["Ida"]


def test_a_merged_records_link_leads_to_the_member_who_was_kept(site):
    status, page, _ = site.raw("GET", site.club["organizers"]["halina"]["links"]["Owen Prise"])
    assert (status, "Owen Price" in page, "Owen Prise" in page) == (200, True, False)


def test_the_invitation_is_still_open(site):
    status, page, _ = site.raw("GET", site.club["invitation"])
    assert (status, 'name="password"' in page) == (200, True)


def test_the_erased_member_stays_erased(site):
    link = site.club["organizers"]["halina"]["links"]["Wanda Znikoma"]
    assert site.server.request("POST", "/api/devices/", {"link": link})[1]["code"] == "dead_link"
    assert site.server.request("GET", "/api/me/", token=site.club["devices"]["Wanda Znikoma"])[0] == 401
    backup = site.server.data / "again.backup"
    assert manage(site.server.data, "backup", backup).returncode == 0
    stored = backup.read_bytes().lower()
    assert [text in stored for text in (b"znikoma", b"wanda@example.org", b"ala@example.org")] == [False, False, True]


@pytest.mark.parametrize("table", ["games_event", "tournaments_historyentry", "tournaments_edition"])
def test_no_migration_has_dropped_the_triggers(site, table):
    for statement in (f"UPDATE {table} SET at = '2000-01-01 00:00:00'", f"DELETE FROM {table}"):
        with pytest.raises(Exception, match=r"immutable|append-only"):
            sql(site.server.data, statement)
