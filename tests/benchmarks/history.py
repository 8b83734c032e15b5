"""A club of 200 that imports its past games, four players to each. Milliseconds."""

from datetime import date, timedelta
from pathlib import Path
from random import randrange, sample
from urllib.request import ProxyHandler, Request, build_opener

from tests.benchmarks.timing import tabulate, timed
from tests.processes import Server, manage
from tests.spreadsheets import text, xlsx

SIZES = (100, 2000, 20_000, 50_000)
POOL = ("--club", "bench", "--game", "trix")


def measure(data, count):
    def command(*arguments):
        took, run = timed(lambda: manage(data, *arguments))
        assert run.returncode == 0, run.stderr
        return took

    games = [{f"Player {each}": randrange(-300, 300) for each in sample(range(200), 4)} for _ in range(count)]
    rows = [("date", "game", "player", "score")]
    rows += [(date(2000, 1, 1) + timedelta(n // 10), n, *each) for n, game in enumerate(games) for each in game.items()]
    files = {name: Path(data, name) for name in ("a.csv", "a.xlsx", "b.csv", "roster.csv")}
    files["a.csv"].write_bytes(text(rows))
    files["a.xlsx"].write_bytes(xlsx(rows))
    files["b.csv"].write_bytes(text([rows[0], *((date(2020, 1, 1), *row[1:]) for row in rows[1:5])]))
    files["roster.csv"].write_bytes(
        text([("name", "email"), *((f"Someone {n}", f"{n}@example.org") for n in range(count))])
    )
    members = [f"Player {each}" for each in range(200)]
    days = [date(2000, 1, 1) + timedelta(n // 10) for n in range(count)]
    side_by_side = [
        ("date", *("player", "score") * 4),
        *((day, *sum(game.items(), ())) for day, game in zip(days, games, strict=True)),
    ]
    columns = [("date", *members), *((day, *map(game.get, members)) for day, game in zip(days, games, strict=True))]
    with Server(data) as server:
        token = server.new_organizer("bench")
    yield "`import_results`, XLSX, dry", command("import_results", files["a.xlsx"], *POOL, "--dry-run")
    for name, other in (("side by side", side_by_side), ("200 players' columns", columns)):
        (path := Path(data, "other.csv")).write_bytes(text(other))
        yield f"`import_results`, {name}, dry", command("import_results", path, *POOL, "--dry-run")
    yield "`import_results`, CSV", command("import_results", files["a.csv"], *POOL)
    yield "The same again", command("import_results", files["a.csv"], *POOL)
    yield "`ratings`, all games", command("ratings", *POOL)
    command("import_results", files["b.csv"], *POOL)
    yield "`ratings`, one more game", command("ratings", *POOL)
    yield "`export club`", command("export", "club", "bench", "--output", Path(data, "club.zip"))
    with Server(data) as server:
        server.api("PATCH", "clubs/bench/", {"published": True}, token)
        player = server.api("GET", "clubs/bench/ratings/?pool=trix")["results"][0]["player"]
        upload = f"{server.url}/api/clubs/bench/past-imports/?game=planowanie&dry_run=true"
        request = Request(upload, text(side_by_side), {"Authorization": f"Token {token}", "Content-Type": "text/csv"})
        yield "Preview, side by side, API", timed(lambda: build_opener(ProxyHandler({})).open(request).read(), 3)[0]
        for name, path in (
            ("Ratings page", "/c/bench/ratings/"),
            ("Player page", f"/players/{player}/"),
            ("Head to head", f"/players/{player}/head-to-head/"),
            ("Past games, API", "/api/clubs/bench/past-games/"),
        ):
            took, (status, _) = timed(lambda path=path: server.request("GET", path, token=token), 5)
            assert status == 200, path
            yield name, took
    yield "`import_players`, as many", command("import_players", files["roster.csv"], "--club", "bench")


def run(sizes=SIZES):
    tabulate(measure, sizes, "Games")
