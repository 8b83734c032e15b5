"""The real commands and the real server, each on a data folder of its own."""

import atexit
import http.client
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import psycopg

ROOT = Path(__file__).parents[1]
PASSWORD = "a long enough phrase"
ON_POSTGRESQL = bool(os.environ.get("TEST_DATABASE_URL"))
LAPTOP = {"DATABASE_URL": "", "REDIS_URL": ""}


@cache
def database_for(data):
    """On PostgreSQL, each data folder has a database of its own."""
    if not ON_POSTGRESQL:
        return ""
    url, name = os.environ["TEST_DATABASE_URL"], f"folder_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


@cache
def _original():
    """A data folder with a migrated database and nothing in it."""
    data = Path(tempfile.mkdtemp(prefix="trickbook-original-"))
    atexit.register(shutil.rmtree, data)
    run = manage(data, "upgrade")
    assert run.returncode == 0, run.stderr
    return data


def migrated(data):
    """Gives a new data folder a copy of a migrated database, which saves the seconds of a first start."""
    original = _original()
    if ON_POSTGRESQL:
        name, template = (database_for(str(each)).rpartition("/")[2] for each in (data, original))
        with psycopg.connect(os.environ["TEST_DATABASE_URL"], autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name}")
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    else:
        data.mkdir(exist_ok=True)
        shutil.copy(original / "trickbook.sqlite3", data)
    return data


def environment(data, **extra):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "TRICKBOOK_"))}
    servers = {"DATABASE_URL": database_for(str(data)), "REDIS_URL": os.environ.get("TEST_REDIS_URL", "")}
    return {**inherited, **servers, "TRICKBOOK_DATA": str(data), **extra}


def sql(data, statement):
    """Behind the product's back."""
    url = database_for(str(data))
    with closing(psycopg.connect(url) if url else sqlite3.connect(data / "trickbook.sqlite3")) as database:
        cursor = database.execute(statement)
        rows = cursor.fetchall() if cursor.description else []
        database.commit()
    return rows


def running(*selection):
    """The command lines, by id, of the selected processes and their children that are still alive."""
    listing = subprocess.run(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], capture_output=True, text=True).stdout
    rows = [line.split(None, 3) for line in listing.splitlines()]
    return {
        int(pid): command
        for pid, parent, state, command in rows
        if {int(pid), int(parent)} & set(selection) and state[0] != "Z"
    }


def manage(data, *arguments, stdin=None, **extra):
    command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    settings = environment(data, **extra)
    return subprocess.run(command, env=settings, input=stdin, capture_output=True, encoding="utf-8", timeout=600)


def with_ulimit(limit):
    """The command line of `manage.py`, under a limit such as `-n 256`."""
    return "sh", "-c", f'ulimit {limit} && exec "$@"', "sh", sys.executable, ROOT / "manage.py"


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome


class Server:
    # A failed test reports on those that still run.
    started = []

    def __init__(self, data, *arguments, port=0, program=(sys.executable, ROOT / "manage.py"), **extra):
        self.data, self.settings = Path(data), extra
        self.data.mkdir(exist_ok=True)
        self.log = self.data / "output.txt"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*program, "serve", "--port", str(port), *arguments],
                env=environment(data, **{"TRICKBOOK_BOT_PAUSE": "0", **extra}),
                cwd=self.data,
                stdout=log,
                stderr=log,
            )
        self.started.append(self)
        try:
            eventually(lambda: "Trickbook is at" in self.output or self.process.poll() is not None, 180)
        except AssertionError as error:
            error.add_note(self.report())
            self.process.kill()
            raise
        assert self.process.poll() is None, self.output
        self.port = int((self.data / "address").read_text().rpartition(":")[2])
        self.url = f"http://127.0.0.1:{self.port}"
        self.request("GET", "/api/clubs/")
        self.invitation = next(iter(re.findall(r"\S+/welcome/\S+", self.output)), None)

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        if error:
            error.add_note(self.report())
        self.process.terminate()
        try:
            self.process.wait(60)
        except subprocess.TimeoutExpired as stuck:
            stuck.add_note(self.report())
            raise
        finally:
            self.process.kill()
        # The second is how `serve` begins the list of its threads when it has to end itself by force.
        assert "Traceback" not in self.output and "Timeout (" not in self.output, self.output

    def report(self):
        """Its log, ending with the stack of every thread if it still runs."""
        if self.process.poll() is None:
            logged = len(self.output)
            self.process.send_signal(signal.SIGUSR1)
            # The main thread is the last in the list.
            with suppress(AssertionError):
                eventually(lambda: re.search(r" in main\n.* in <module>\n", self.output[logged:]), 5)
        return f"The output of the server in {self.data}:\n{self.output}"

    def kill(self):
        """With -9. None of its processes may be left."""
        processes = running(self.process.pid)
        self.process.kill()
        self.process.wait()
        eventually(lambda: not running(*processes))

    def healthy(self):
        return self.request("GET", "/health/")[0] == 200

    @property
    def output(self):
        return self.log.read_text()

    def reply(self, method, path, body=None, token=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        headers = {"Content-Type": "application/json", **headers}
        if token:
            headers["Authorization"] = f"Token {token}"
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        response = connection.getresponse()
        content = response.read()
        connection.close()
        return response, content

    def request(self, *arguments, **options):
        response, content = self.reply(*arguments, **options)
        is_json = response.headers.get("Content-Type") == "application/json"
        return response.status, json.loads(content) if is_json else content.decode(errors="replace")

    def api(self, method, path, body=None, token=None):
        status, content = self.request(method, f"/api/{path}", body, token)
        assert status < 300, (status, content)
        return content

    def new_organizer(self, slug):
        """A club's first token. The organizer's name is the slug."""
        link = manage(self.data, "create_club", slug, **self.settings).stdout.strip()
        return self.api("POST", "invitations/", {"link": link, "username": slug, "password": PASSWORD})["token"]

    def start_table(self, organizer, slug, game, names, **rules):
        """Starts a one-table tournament. Returns its key, the table's, and the personal links in seat order."""
        body = {"club": slug, "name": "Thursday", "game": game, "rules": rules, "rounds": 1}
        if game == "planowanie":
            body["table_size"] = len(names)
        key = self.api("POST", "tournaments/", body, organizer)["key"]
        self.api("POST", f"tournaments/{key}/entrants/", {"names": names}, organizer)
        links = self.api("POST", f"tournaments/{key}/links/", None, organizer)["results"]
        self.api("POST", f"tournaments/{key}/rounds/", None, organizer)
        self.api("POST", f"tournaments/{key}/rounds/1/start/", None, organizer)
        (table,) = self.api("GET", f"tournaments/{key}/rounds/1/tables/")["results"]
        link_of = {each["player"]["id"]: each["link"] for each in links}
        return key, table["key"], [link_of[seat["player"]] for seat in table["seats"]]
