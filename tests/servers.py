"""Throwaway PostgreSQL and Redis servers on free loopback ports.

`python -m tests.servers COMMAND…` runs a command with TEST_DATABASE_URL and TEST_REDIS_URL leading to a new pair."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from tests.processes import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    # Debian keeps PostgreSQL's off the PATH.
    found = next(iter(sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), reverse=True)), shutil.which(name))
    return found or sys.exit(f"{name} is not installed. On Debian: apt install postgresql redis-server")


def answers(connect):
    try:
        return connect() or True
    except (psycopg.OperationalError, redis.ConnectionError):
        return False


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)


@contextmanager
def postgresql(durable=False):
    with tempfile.TemporaryDirectory(prefix="trickbook-postgresql-") as folder:
        # It refuses to run as root.
        options = {"cwd": folder, "user": "nobody" if os.geteuid() == 0 else None}
        if options["user"]:
            shutil.chown(folder, "nobody")
        create = [program("initdb"), "-D", "data", "-U", "trickbook", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([*create, "--locale", "C"], check=True, stdout=subprocess.DEVNULL, **options)
        port = free_port()
        url = f"postgres://trickbook@127.0.0.1:{port}/postgres"
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-N", "200"]
        with running(command if durable else [*command, "-F"], **options):
            eventually(lambda: answers(lambda: psycopg.connect(url).close()))
            yield url


@contextmanager
def redis_server(port=None):
    port = port or free_port()
    url = f"redis://127.0.0.1:{port}/0"
    with running([program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]):
        eventually(lambda: answers(redis.Redis.from_url(url).ping))
        yield url


if __name__ == "__main__":
    with postgresql() as database_url, redis_server() as redis_url:
        settings = {"TEST_DATABASE_URL": database_url, "TEST_REDIS_URL": redis_url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | settings).returncode)
