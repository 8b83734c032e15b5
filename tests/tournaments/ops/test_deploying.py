"""The files in deploy/ and for Docker, with a real Caddy on loopback. Their commands run with no systemd or Docker."""

import http.client
import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from configparser import ConfigParser
from contextlib import closing, contextmanager
from datetime import date, timedelta
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import pytest
import yaml
from websockets.sync.client import connect

from games.records.files import MAX_FILE_BYTES
from tests.processes import PASSWORD, ROOT, Server, environment, eventually
from tests.servers import free_port
from tests.tournaments.ops.playing import Room
from tournaments.common import limits

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]

DEPLOY = ROOT / "deploy"
# Seconds after which a command has hung.
PATIENCE = 300
# Caddy signs its own certificate, and touches nothing outside its folder and loopback.
LOCAL_OPTIONS = """
    local_certs
    skip_install_trust
    ocsp_stapling off
    default_bind 127.0.0.1
    http_port {http}
    https_port {https}
"""


def installed(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed.")


class Host:
    """A server set up as the guide says, with a folder in place of its root and localhost for its domain."""

    def __init__(self, root):
        ports = set()
        while len(ports) < 3:
            ports.add(free_port())
        self.root, (self.port, self.http_port, self.upstream) = root, ports
        self.url = f"https://localhost:{self.port}"
        self.program = root / "opt/trickbook/bin/trickbook"
        self.program.parent.mkdir(parents=True)
        self.program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, str(ROOT / "manage.py")])} "$@"\n')
        self.program.chmod(0o755)
        (root / "etc").mkdir()
        (root / "etc/trickbook.env").write_text(self.read("trickbook.env"))
        self.caddy_log = root / "caddy.log"

    def read(self, name):
        """A shipped file, with this host's folders, domain and port."""
        text = (DEPLOY / name).read_text().replace("8000", str(self.upstream))
        text = re.sub(r"(?<![\w/])/(?=(opt|etc|var/lib)/trickbook)", f"{self.root}/", text)
        return text.replace("https://cards.example.org", self.url)

    def unit(self, name):
        """Make a service's folders as systemd would, and return its command and environment."""
        unit = ConfigParser(interpolation=None)
        unit.read_string(self.read(name))
        service = unit["Service"]
        for folder in service["StateDirectory"].split():
            (self.root / "var/lib" / folder).mkdir(int(service["StateDirectoryMode"], 8), parents=True, exist_ok=True)
        lines = (self.root / service["EnvironmentFile"]).read_text().splitlines()
        return shlex.split(service["ExecStart"]), dict(line.split("=", 1) for line in lines if line[0] != "#")

    def serve(self, **more):
        (program, command, option, port, *rest), settings = self.unit("trickbook.service")
        assert (command, option) == ("serve", "--port")
        return Server(settings["TRICKBOOK_DATA"], *rest, port=port, program=[program], **settings, **more)

    def run(self, name, *arguments):
        """Run a service's command, or with arguments another command with its settings."""
        command, settings = self.unit(name)
        command = [command[0], *arguments] if arguments else command
        settings = environment(settings["TRICKBOOK_DATA"], **settings)
        return subprocess.run(command, env=settings, cwd="/", capture_output=True, text=True, timeout=PATIENCE)

    @contextmanager
    def caddy(self, **variables):
        """Run Caddy. Given the Caddyfile's variables, it gets that file without this host's addresses."""
        text = (DEPLOY / "Caddyfile").read_text() if variables else self.read("Caddyfile")
        before, admin, after = text.partition("admin off\n")
        assert admin
        options = LOCAL_OPTIONS.format(http=self.http_port, https=self.port)
        (config := self.root / "Caddyfile").write_text(before + admin + options + after)
        variables |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.root))
        command = [installed("caddy"), "run", "--config", config]
        with self.caddy_log.open("w") as log, subprocess.Popen(command, env=variables, stdout=log, stderr=log) as caddy:
            try:
                eventually(lambda: caddy.poll() is not None or self._shakes_hands(), 60)
                assert caddy.poll() is None, self.caddy_log.read_text()
                yield
            finally:
                # Asked to stop, it would wait without limit for its connections to end.
                caddy.kill()

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.root / "caddy/pki/authorities/local/root.crt")

    def connect(self, source="127.0.0.1"):
        return socket.create_connection(("127.0.0.1", self.port), 60, (source, 0))

    def _shakes_hands(self):
        try:
            with self.connect() as plain, self.trust.wrap_socket(plain, server_hostname="localhost"):
                return True
        except OSError:
            return False


class Browser:
    """A visitor who comes through Caddy, from a loopback address of their own, and keeps cookies."""

    def __init__(self, host, source="127.0.0.1"):
        self.host, self.source, self.cookies = host, source, SimpleCookie()

    @contextmanager
    def connection(self):
        with closing(http.client.HTTPConnection("localhost", self.host.port)) as connection:
            connection.sock = self.host.trust.wrap_socket(self.host.connect(self.source), server_hostname="localhost")
            yield connection

    def reply(self, method, path, body=None, **headers):
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        with self.connection() as connection:
            connection.request(method, path, body, {"Cookie": cookies, **headers})
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return response

    def submit(self, path, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.reply("GET", path).text)[1]
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.host.url}
        return self.reply("POST", path, urlencode({**fields, "csrfmiddlewaretoken": token}), **headers)

    def request(self, method, path, body=None, token=None, **headers):
        headers |= {"Content-Type": "application/json"} | ({"Authorization": f"Token {token}"} if token else {})
        response = self.reply(method, path, None if body is None else json.dumps(body), **headers)
        return response.status, json.loads(response.text or "null")


@contextmanager
def site(host, **settings):
    """Trickbook and Caddy, as a `Server` whose requests go through Caddy."""
    with host.serve(**settings) as server, host.caddy():
        server.request = Browser(host).request
        yield server


def assert_limits_go_by_true_address(host):
    def wrong_link(source, claimed):
        headers = {"X-Forwarded-For": claimed}
        return Browser(host, source).request("POST", "/api/devices/", {"link": "0" * 32}, **headers)[0]

    replies = [wrong_link("127.0.0.2", f"127.0.1.{each}") for each in range(limits.WRONG_LINKS + 1)]
    assert (429 in replies[:-1], replies[-1]) == (False, 429)
    assert wrong_link("127.0.0.3", "127.0.0.2") == replies[0]


@pytest.fixture(scope="class")
def host(tmp_path_factory):
    return Host(tmp_path_factory.mktemp("host"))


@pytest.fixture(scope="class")
def server(host):
    with site(host) as server:
        yield server


@pytest.fixture(scope="class")
def owner(host, server):
    assert server.invitation.startswith(f"{host.url}/welcome/")
    browser = Browser(host)
    reply = browser.submit(urlsplit(server.invitation).path, club_name="First", username="ola", password=PASSWORD)
    assert (reply.status, reply.headers["Location"]) == (302, "/c/first/")
    return browser


@pytest.fixture(scope="class")
def room(server, owner):
    return Room(server, tables=1)


class TestARunningSite:
    def test_it_is_healthy_and_plain_http_leads_to_https(self, host, server):
        eventually(server.healthy)
        with closing(http.client.HTTPConnection("127.0.0.1", host.http_port, timeout=30)) as plain:
            plain.request("GET", "/practice/", headers={"Host": "localhost"})
            reply = plain.getresponse()
        target = urlsplit(reply.headers["Location"])
        assert (reply.status, target.scheme, target.path) == (308, "https", "/practice/")

    def test_signing_in_sets_only_secure_cookies(self, host, owner):
        browser = Browser(host)
        assert browser.submit("/sign-in/", username="ola", password=PASSWORD).status == 302
        account = browser.reply("GET", "/account/")
        assert (account.status, "max-age" in account.headers["Strict-Transport-Security"]) == (200, True)
        assert {"sessionid", "csrftoken", "trickbook_device"} <= browser.cookies.keys()
        assert [name for name, cookie in browser.cookies.items() if not cookie["secure"]] == []

    def test_a_move_reaches_a_websocket(self, host, server, room):
        (table,) = room.tokens
        uri = f"wss://localhost:{host.port}{server.api('GET', f'tables/{table}/')['socket']}"
        with connect(uri, sock=host.connect(), ssl=host.trust, origin=host.url, open_timeout=60) as page:
            seq = room.move(table)
            eventually(lambda: page.recv(60).endswith(f" {seq}"))

    def test_rate_limits_count_the_visitors_address_and_not_one_that_they_claim(self, host, server):
        assert_limits_go_by_true_address(host)

    def test_the_largest_file_gets_through_and_a_larger_one_is_refused_with_the_reason(self, host, room):
        def upload(size):
            headers = {"Authorization": f"Token {room.organizer}", "Content-Type": "application/json"}
            body = b"\n" * (size - 2) + b"{}"
            return json.loads(Browser(host).reply("POST", "/api/clubs/cafe/imports/", body, **headers).text)

        # The error is on the file's last line, so all of it arrived.
        assert f"line {MAX_FILE_BYTES - 1}" in upload(MAX_FILE_BYTES)["detail"]
        assert "50 MB" in upload(MAX_FILE_BYTES + 1)["detail"]

    def test_caddy_leaves_pages_and_files_and_their_headers_as_they_are(self, host, server, room):
        home = Browser(host).reply("GET", "/").text
        assets = re.findall(r'(?:href|src)="(/[^"]+\.\w+(?:\?[^"]*)?)"', home)
        assert len(assets) > 8
        varying = {"date", "server", "via", "set-cookie", "content-length"}
        for path in ("/", f"/t/{room.key}/", f"/t/{room.key}/embed/", "/service-worker.js", *assets):
            direct, _ = server.reply("GET", path, **{"X-Forwarded-Proto": "https"})
            proxied = Browser(host).reply("GET", path)
            before, after = (
                {name.lower(): value for name, value in each.getheaders() if name.lower() not in varying}
                for each in (direct, proxied)
            )
            assert (path, proxied.status, after) == (path, 200, before)


def test_no_log_has_a_personal_link_even_when_trickbook_is_down(tmp_path):
    host = Host(tmp_path)
    with host.caddy():
        with host.serve(TRICKBOOK_LOG="info") as server:
            server.request = Browser(host).request
            room = Room(server, tables=1)
            link = server.api("POST", f"tournaments/{room.key}/links/", None, room.organizer)["results"][0]["link"]
            path = urlsplit(link).path
            assert Browser(host).reply("GET", path).status == 200
        assert Browser(host).reply("GET", path, Referer=link, Authorization=f"Token {room.organizer}").status == 502
    logs = server.output + host.caddy_log.read_text()
    assert ("GET /p/" in logs, "http.log.error" in logs) == (True, True)
    assert [secret for secret in (path.split("/")[2], room.key, room.organizer) if secret in logs] == []


def test_the_daily_backup_prunes_old_ones_and_restores_the_site(tmp_path):
    host = Host(tmp_path)
    backups = tmp_path / "var/lib/trickbook-backups"
    with site(host) as server:
        room = Room(server, tables=1)
        (table,) = room.tokens
        seq = room.move(table)
        host.unit("trickbook-backup.service")
        earlier = [backups / f"trickbook-2020-01-{day:02}.backup" for day in range(1, 21)]
        for each in (*earlier, mine := backups / "trickbook-before-the-cup.backup"):
            each.write_text("old")
        done = host.run("trickbook-backup.service")
        assert done.returncode == 0, done.stderr
        (today,) = set(backups.iterdir()) - {*earlier, mine}
        assert (set(backups.iterdir()), today.stat().st_mode & 0o777) == ({*earlier[-13:], mine, today}, 0o600)
        room.move(table)
    # The unit is not restarted after a clean stop.
    assert server.process.returncode == 0
    done = host.run("trickbook.service", "restore", today, "--overwrite")
    assert done.returncode == 0, done.stderr
    with site(host) as room.server:
        assert room.server.api("GET", f"tables/{table}/")["seq"] == seq
        assert room.move(table) == seq + 1


def test_a_backup_that_is_refused_deletes_nothing(tmp_path):
    host = Host(tmp_path)
    assert host.run("trickbook.service", "create_club", "cafe").returncode == 0
    (folder := tmp_path / "daily").mkdir()
    assert host.run("trickbook.service", "backup", folder, "--keep", "1").returncode == 0
    (today,) = folder.iterdir()
    # Tomorrow's too, in case midnight passes.
    tomorrow = date.fromisoformat(today.stem.removeprefix("trickbook-")) + timedelta(days=1)
    for each in (today, folder / f"trickbook-{tomorrow}.backup"):
        each.write_text("not a backup")
    (old := folder / "trickbook-2020-01-01.backup").touch()
    for place, keep, cause in ((folder, "1", "not replaced"), (folder, "0", "at least 1"), (old, "1", "no folder")):
        done = host.run("trickbook.service", "backup", place, "--keep", keep)
        assert (done.returncode, cause in done.stderr, old.exists()) == (1, True, True)


def test_the_containers_commands_and_settings_work_outside_docker(tmp_path):
    host = Host(tmp_path)
    dockerfile = (ROOT / "Dockerfile").read_text().replace("8000", str(host.upstream))
    (_, *health), (_, *serve) = map(json.loads, re.findall(r"CMD (\[.*)", dockerfile))
    compose = re.sub(r"\${TRICKBOOK_URL.*}", host.url, (ROOT / "compose.yaml").read_text())
    compose = compose.replace("trickbook:8000", f"127.0.0.1:{host.upstream}").replace(" /backups", f" {tmp_path}")
    services = yaml.safe_load(compose)["services"]
    settings = services["trickbook"]["environment"]

    def succeeds(*command):
        path = f"{host.program.parent}:{os.defpath}"
        variables = environment(tmp_path / "data", **settings, PATH=path)
        return not subprocess.run(command, env=variables, timeout=PATIENCE).returncode

    assert (serve[0], succeeds(sys.executable, *health)) == ("serve", False)
    with Server(tmp_path / "data", *serve[1:], **settings) as server, host.caddy(**services["caddy"]["environment"]):
        eventually(lambda: succeeds(sys.executable, *health))
        welcome = urlsplit(server.invitation).path
        assert Browser(host).submit(welcome, club_name="First", username="ola", password=PASSWORD).status == 302
        assert_limits_go_by_true_address(host)
        backed_up = ("sh", "-c", services["backup"]["healthcheck"]["test"][1])
        assert not succeeds(*backed_up)
        assert succeeds("sh", "-c", services["backup"]["command"][2].replace("sleep 86400", "exit 0"))
        assert succeeds(*backed_up)


def test_systemd_finds_nothing_wrong_with_the_units(tmp_path):
    host = Host(tmp_path)
    units = [tmp_path / name for name in ("trickbook.service", "trickbook-backup.service", "trickbook-backup.timer")]
    for unit in units:
        unit.write_text(host.read(unit.name))
    command = [installed("systemd-analyze"), "verify", *units]
    done = subprocess.run(command, env={"PATH": os.defpath}, capture_output=True, text=True, timeout=PATIENCE)
    # It only warns of an unknown setting, and also of faults in this machine's own units.
    assert (done.returncode, [line for line in done.stderr.splitlines() if "trickbook" in line]) == (0, [])


def test_the_guide_installs_every_file():
    guide = (ROOT / "docs/guides/hosting.md").read_text()
    named = {path for pattern in re.findall(r" (deploy/[\w.*-]+)", guide) for path in ROOT.glob(pattern)}
    assert named == set(DEPLOY.iterdir())
