"""`make bench`: each piece of work beside its peer, in one run, on fresh random inputs. Name some to run only those."""

import os
import platform
import sqlite3
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.processes import ROOT
from tests.wheels import build_wheel, compiled_tree

BOTH_WAYS = ("engine_replay", "file_replay", "playouts", "loading")
ALL = (
    *BOTH_WAYS,
    "http_move",
    "ratings",
    "seating",
    "big_event",
    "every_route",
    "sizes",
    "formats",
    "history",
    "club_games",
    "league",
    "fixtures",
    "sharing",
    "group_link",
    "names",
    "strong_bot",
    "released_bot",
    "marks",
)


@cache
def compiled(folder):
    return compiled_tree(build_wheel(Path(folder)), Path(folder, "tree"))


def run(name, tree, label):
    script = f"import tests.benchmarks.{name} as it; print('\\n' + it.__doc__ + {label!r}, flush=True); it.run()"
    subprocess.run([sys.executable, "-c", script], cwd=tree, check=True)


print(
    f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} x {platform.machine()}",
    flush=True,
)
with tempfile.TemporaryDirectory() as folder:
    for name in sys.argv[1:] or ALL:
        run(name, ROOT, "")
        if name in BOTH_WAYS:
            run(name, compiled(folder), " Compiled.")
