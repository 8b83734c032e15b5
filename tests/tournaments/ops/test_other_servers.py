"""The site beside a real nginx, PostgreSQL and Redis."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, suppress

import psycopg
import pytest
import redis
from websockets.sync.client import connect

from tests.processes import ROOT, Server, database_for, environment, eventually, migrated, sql
from tests.servers import answers, free_port, program, running
from tests.tournaments.ops.playing import Room
from tournaments.ops.connections.limits import raise_open_files_limit


@pytest.fixture
def certificate(tmp_path):
    """For 127.0.0.1, signed by itself. Gives its file and its key's."""
    files = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-out", files[0], "-keyout", files[1]], check=True, capture_output=True
    )
    return files


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.mark.thorough
@pytest.mark.laptop
def test_the_documented_nginx_carries_a_hall(tmp_path, certificate):
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("nginx is not installed.")
    raise_open_files_limit()
    *main, site = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)
    port = free_port()
    with Server(tmp_path / "data") as server, ExitStack() as stack:
        for documented, here in {
            "listen 443": f"listen 127.0.0.1:{port}",
            ":8000": f":{server.port}",
            "/etc/letsencrypt/live/cards.example.org/fullchain.pem": certificate[0],
            "/etc/letsencrypt/live/cards.example.org/privkey.pem": certificate[1],
            "/var/log/nginx": tmp_path,
        }.items():
            assert documented in site
            site = site.replace(documented, str(here))
        temporary = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        debian = "events { worker_connections 768; }"
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; {''.join(main) or debian} http {{ access_log off; {temporary} {site} }}"
        )
        stack.enter_context(running([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]))
        eventually(lambda: listens(port))
        room = Room(server, tables=1)
        (table,) = room.tokens
        uri = f"wss://127.0.0.1:{port}{server.api('GET', f'tables/{table}/')['socket']}"
        trust = ssl.create_default_context(cafile=certificate[0])
        pages = [stack.enter_context(connect(uri, ssl=trust, proxy=None, ping_interval=None)) for _ in range(600)]
        seq = room.move(table)
        for page in pages:
            eventually(lambda page=page: page.recv(15).endswith(f" {seq}"))


@pytest.mark.cluster
def test_workers_keep_their_connections_to_postgresql_and_replace_broken_ones(tmp_path):
    def sessions_after(ticks):
        """While a move clock runs, the task of each second leaves a heartbeat."""
        beats = set()

        def count_beats():
            beats.update(watcher.execute("SELECT at FROM tournaments_heartbeat"))
            return len(beats)

        eventually(lambda: count_beats() > ticks)
        return watcher.execute("SELECT sessions FROM pg_stat_database WHERE datname = current_database()").fetchone()[0]

    with Server(migrated(tmp_path)) as server, psycopg.connect(database_for(str(tmp_path)), autocommit=True) as watcher:
        room = Room(server, tables=1, move_seconds=120)
        (table,) = room.tokens
        eventually(server.healthy)
        before = sessions_after(2)
        assert sessions_after(5) - before <= 2
        others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        sql(tmp_path, f"SELECT pg_terminate_backend(pid) FROM {others}")
        before = server.api("GET", f"tables/{table}/")
        server.api("PATCH", f"tables/{table}/seats/{before['view']['turn']}/", {"bot": True}, room.organizer)
        eventually(lambda: server.api("GET", f"tables/{table}/")["seq"] > before["seq"])


@pytest.mark.cluster
def test_over_tls_the_task_queue_checks_redis_certificate_and_name(tmp_path, certificate):
    def queue_connects(url, **more):
        code = "from tournaments.config.celery import app; app.connection().ensure_connection(max_retries=0)"
        settings = environment(tmp_path, REDIS_URL=url, DJANGO_SETTINGS_MODULE="tournaments.config.settings", **more)
        run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=settings, capture_output=True, text=True)
        assert run.returncode == 0 or "CERTIFICATE_VERIFY_FAILED" in run.stderr, run.stderr
        return run.returncode == 0

    port = free_port()
    url, trusted = f"rediss://127.0.0.1:{port}/0", f"?ssl_ca_certs={certificate[0]}"
    options = {"bind": "127.0.0.1", "port": 0, "tls-port": port, "tls-auth-clients": "no", "save": ""}
    options |= {"tls-cert-file": certificate[0], "tls-key-file": certificate[1]}
    with running([program("redis-server"), *(part for name in options for part in (f"--{name}", str(options[name])))]):
        eventually(lambda: answers(redis.Redis.from_url(url + trusted).ping))
        assert not queue_connects(url)
        assert queue_connects(url, SSL_CERT_FILE=str(certificate[0]))
        misnamed = url.replace("127.0.0.1", "localhost")
        assert not queue_connects(misnamed, SSL_CERT_FILE=str(certificate[0]))
        assert not queue_connects(misnamed + trusted)
        with Server(tmp_path, REDIS_URL=url + trusted) as server:
            eventually(server.healthy)
