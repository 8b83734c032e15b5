"""Pages, API routes and commands, for a three-round Planowanie tournament of each size. Milliseconds."""

from tests.benchmarks.timing import tabulate, timed
from tests.processes import Server, eventually, manage

SIZES = (32, 320, 3200)


def measure(data, players):
    def command(*arguments):
        run = manage(data, *arguments)
        assert run.returncode == 0, run.stderr
        return run.stdout

    def get(path):
        assert server.request("GET", path)[0] == 200, path

    took, output = timed(lambda: command("simulate", "--game", "planowanie", "--players", players))
    yield "`simulate`", took
    key = output.split("/t/")[1].partition("/")[0]
    yield "`standings`", timed(lambda: command("standings", key))[0]
    yield "`verify`", timed(lambda: command("verify"))[0]
    yield "`rebuild`", timed(lambda: command("rebuild"))[0]
    yield "`backup`", timed(lambda: command("backup", f"{data}/backup"))[0]
    yield "`restore`", timed(lambda: command("restore", f"{data}/backup", "--overwrite"))[0]
    with Server(data) as server:
        eventually(lambda: not any((server.data / "queue").glob("*.msg")))
        table = server.api("GET", f"tournaments/{key}/rounds/1/tables/")["results"][0]["key"]
        for name, path in {
            "Standings page": f"/t/{key}/",
            "Tables page": f"/t/{key}/rounds/",
            "Rules page": f"/t/{key}/rules/",
            "Replay page": f"/g/{table}/replay/1/20/",
            "Standings, API": f"/api/tournaments/{key}/standings/",
            "Standings, CSV": f"/t/{key}/standings.csv",
            "Standings, XLSX": f"/t/{key}/standings.xlsx",
        }.items():
            yield name, timed(lambda path=path: get(path), 9)[0]
        token, file = server.new_organizer("bench"), server.data / "games.jsonl"
        took, (_, records) = timed(lambda: server.request("GET", f"/t/{key}/games.jsonl"))
        yield "Download of its games", took
        yield "Download of its event log", timed(lambda: get(f"/t/{key}/events.jsonl"))[0]
        file.write_text(records)
        yield "`replay` of those games", timed(lambda: command("replay", file, "--json"))[0]
        yield "`import_games`", timed(lambda: command("import_games", file, "--club", "bench"))[0]
        root = (
            "tournaments/"
            + server.api("POST", "tournaments/", {"club": "bench", "name": "B", "game": "trix"}, token)["key"]
        )
        for name, path, body in (
            ("Entering the names, API", "entrants", {"names": [f"Player {number}" for number in range(players)]}),
            ("Making their links, API", "links", None),
            ("Drawing a round, API", "rounds", None),
            ("Starting it, API", "rounds/1/start", None),
        ):
            yield name, timed(lambda path=path, body=body: server.api("POST", f"{root}/{path}/", body, token))[0]


def run(sizes=SIZES):
    tabulate(measure, sizes)
