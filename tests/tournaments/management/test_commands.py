import json
import subprocess
import sys

import pytest

from tests.games.samples import PLANOWANIE, PLANOWANIE_POINTS
from tests.processes import ROOT, environment, manage, migrated, sql
from tournaments import __version__
from tournaments.competition.draw.templates import TITLES
from tournaments.tokens import digest


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    data = tmp_path_factory.mktemp("simulated") / "new folder"
    run = manage(data, "simulate", "--game", "trix", "--partners", "--players", 6, "--format", "rotation", "--seed", 4)
    assert run.returncode == 0, run.stderr
    return data, run.stdout.splitlines()[-1]


def test_replay_judges_each_record_and_touches_no_data(tmp_path):
    file = tmp_path / "games.jsonl"
    file.write_text(f"{json.dumps(PLANOWANIE)}\n{json.dumps(PLANOWANIE).replace('KS 3S', 'KS TH')}\n")
    run = manage(tmp_path / "data", "replay", file, "--json")
    assert run.returncode == 1
    assert list(map(json.loads, run.stdout.splitlines())) == [
        {"ok": True, "finished": True, "totals": [9, 12], "deals": PLANOWANIE_POINTS},
        {"ok": False, "deal": 1, "move": 4, "error": "Ala must follow spades"},
    ]
    assert not (tmp_path / "data").exists()


def test_replay_prints_a_score_sheet(tmp_path):
    run = manage(tmp_path, "replay", "-", stdin=json.dumps(PLANOWANIE))
    assert (run.returncode, run.stdout.split()[-3:]) == (0, ["Total", "9", "12"])


def test_importing_the_settings_creates_no_files(tmp_path):
    command = [sys.executable, "-c", "import tournaments.config.settings as s; assert not s.DEBUG"]
    subprocess.run(command, cwd=ROOT, env=environment(tmp_path / "data"), check=True)
    assert not (tmp_path / "data").exists()


def test_a_simulation_is_repeatable_and_its_standings_export(simulated, tmp_path):
    data, tournament = simulated
    document = json.loads(manage(data, "standings", tournament, "--format", "json").stdout)
    assert [row["games"] for row in document["standings"]] == [2, 2, 2]
    again = manage(migrated(tmp_path), "simulate", "--game", "trix", "--partners", "--players", 6, "--seed", 4)
    manage(tmp_path, "standings", again.stdout.splitlines()[-1], "--output", tmp_path / "standings.json")
    assert json.loads((tmp_path / "standings.json").read_text()) == document


@pytest.mark.parametrize("format", TITLES)
def test_every_format_can_be_simulated(simulated, format):
    data, _ = simulated
    pairs = format in ("round_robin", "double_elimination")
    game = ("trix", "--partners", "--players", 6) if pairs else ("planowanie", "--players", 9)
    run = manage(data, "simulate", "--game", *game, "--format", format, "--rounds", 2, "--seed", 1)
    document = json.loads(manage(data, "standings", run.stdout.split()[-1], "--format", "json").stdout)
    assert (document["final"], len(document["standings"])) == (True, 3 if pairs else 9)
    assert all(row["games"] for row in document["standings"])


def test_seating_needs_no_data_and_a_seed_repeats_it(tmp_path):
    runs = [
        manage(
            tmp_path / "data", "seating", "--players", 22, "--rounds", 3, "--game", "planowanie", "--seed", 2, "--json"
        )
        for _ in range(2)
    ]
    assert runs[0].stdout == runs[1].stdout
    assert [[len(table) for table in sorted(round, key=len)] for round in json.loads(runs[0].stdout)] == [
        [3, 3, 4, 4, 4, 4]
    ] * 3
    assert manage(tmp_path / "data", "seating", "--players", 16, "--rounds", 6).stdout.endswith("Repeat meetings: 24\n")
    refused = manage(tmp_path / "data", "seating", "--players", 3, "--rounds", 1)
    assert (refused.returncode, "at least 4 players" in refused.stderr) == (1, True)
    assert not (tmp_path / "data").exists()


def test_verify_fails_on_a_damaged_result_until_it_is_rebuilt(simulated):
    data, _ = simulated
    assert manage(data, "verify").returncode == 0
    sql(data, "UPDATE games_dealresult SET points = '[0,0,0,0]' WHERE id = 3")
    run = manage(data, "verify")
    assert (run.returncode, run.stdout) == (1, "Game 1: the result of deal 3 differs from the log\n")
    assert manage(data, "rebuild").returncode == manage(data, "verify").returncode == 0


def test_the_secret_and_the_database_are_for_their_owner_only(simulated):
    assert [(simulated[0] / name).stat().st_mode & 0o077 for name in ("", "secret", "trickbook.sqlite3")] == [0, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay missing.json", "No such file"),
        ("standings 99", "no tournament 99"),
        ("standings 1 --output /no/such/folder.csv", "No such file"),
        ("simulate --game trix --players 3", "at least 4 players"),
        ("simulate --game planowanie --partners --players 4", "no option called 'partners'"),
        ("create_club Bad!", "small Latin letters"),
        ("create_club simulation", "already a club"),
    ],
)
def test_failure_is_a_message(simulated, arguments, cause):
    run = manage(simulated[0], *arguments.split())
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize("option", ["--workers", "--task-workers"])
def test_several_processes_without_redis_are_refused(tmp_path, option):
    run = manage(tmp_path, "serve", option, 2, REDIS_URL="")
    assert (run.returncode, "Set REDIS_URL" in run.stderr) == (1, True)


def test_the_https_set_up_passes_djangos_deployment_check(tmp_path):
    run = manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", TRICKBOOK_URL="https://cards.example.org")
    assert run.returncode == 0, run.stderr


def test_help_lists_only_trickbooks_commands(tmp_path):
    listed = manage(tmp_path).stdout
    assert ("serve" in listed, "flush" in listed) == (True, False)
    assert manage(tmp_path, "--version").stdout == f"{__version__}\n"


def test_verify_does_not_call_a_wrong_folder_clean(tmp_path):
    assert "no Trickbook data" in manage(tmp_path, "verify").stderr


@pytest.mark.parametrize(
    "setting",
    [
        {"TRICKBOOK_URL": "http://["},
        {"TRICKBOOK_BOT_PAUSE": "soon"},
        {"DATABASE_URL": "postgres://me:sec/ret@localhost/name"},
        {"DATABASE_URL": "postgres://me:123/secret@localhost/name"},
        {"DATABASE_URL": "me:secret@localhost/name"},
        {"DATABASE_URL": "postgres://me:secret@localhost:abc/name"},
        {"REDIS_URL": "redis://localhost:abc/0"},
    ],
)
def test_a_bad_setting_is_named(tmp_path, setting):
    error = manage(tmp_path, "serve", **setting).stderr
    assert error.startswith(f"Error: {min(setting)} must be")
    assert "secret" not in error and "'sec'" not in error


def test_import_games_prints_the_new_games_links(simulated, tmp_path):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(PLANOWANIE))
    first, second = (manage(simulated[0], "import_games", file, "--club", "simulation").stdout for _ in range(2))
    assert ("/g/" in first, first.splitlines()[-1]) == (True, "Games added: 1.")
    assert second == "Games added: 0. Already imported: 1.\n"
    assert "no club nowhere" in manage(simulated[0], "import_games", file, "--club", "nowhere").stderr


def test_advise_answers_each_line_as_it_arrives(tmp_path):
    deal = {"hands": ["2H 3H", "AS KS"], "turned": "2S", "moves": ""}
    position = json.dumps({**PLANOWANIE, "first": 0, "rules": {"max_hand": 2}, "deals": [deal]})
    command = [sys.executable, ROOT / "manage.py", "advise", "-", "--seed", "3"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, env=environment(tmp_path), **pipes) as adviser:
        for line, answer in ((position, "2\n"), ("{", "\n"), (json.dumps(PLANOWANIE), "\n"), (position, "2\n")):
            print(line, file=adviser.stdin, flush=True)
            assert adviser.stdout.readline() == answer
        assert "Record at line 2: Not valid JSON" in adviser.communicate()[1]


def test_creating_a_club_again_before_it_has_an_organizer_replaces_its_link(tmp_path):
    migrated(tmp_path)
    first, second = (manage(tmp_path, "create_club", "cafe").stdout.split("/")[-2] for _ in range(2))
    assert first != second
    assert sql(tmp_path, "SELECT digest FROM tournaments_invitation") == [(digest(second),)]
