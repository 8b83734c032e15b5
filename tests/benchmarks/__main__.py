"""`make bench`: each piece of work beside its peer, in one run, on fresh random inputs."""

import os
import platform
import sqlite3

from tests.benchmarks import engine_replay, formats, history, http_move, seating, sizes, strong_bot

print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} x {platform.machine()}")
for benchmark in (engine_replay, http_move, seating, sizes, formats, history, strong_bot):
    print(f"\n{benchmark.__doc__}")
    benchmark.run()
