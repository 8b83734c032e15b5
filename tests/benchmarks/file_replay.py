"""`replay --json` on 2,000 whole games of Planowanie, as a whole process."""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from engine.rules import PlanowanieRules
from games.dealing import shuffle
from games.records.writing import write_record
from games.setup import Setup
from games.state import GameState
from tests.benchmarks.timing import timed
from tests.processes import ROOT

GAMES, REPEATS = 2000, 7


def random_game(rng):
    state = GameState(Setup(PlanowanieRules(), 4, rng.randrange(4)))
    while not state.over:
        state.deal(shuffle(rng, 4, state.next_plan().size))
        while state.open:
            state.play([rng.choice(state.open.position.legal_moves())])
    return write_record(list("ABCD"), state).strip()


def run():
    rng = Random()
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "games.jsonl")).write_bytes(b"\n".join(random_game(rng) for _ in range(GAMES)))

        def python(*arguments):
            with file.open("rb") as games:
                return subprocess.run([sys.executable, *arguments], stdin=games, capture_output=True, check=True).stdout

        times = []
        for _ in range(REPEATS):
            own, answers = timed(lambda: python(ROOT / "manage.py", "replay", file, "--json"))
            peer, expected = timed(lambda: python(Path(__file__).with_name("openspiel_replay.py")))
            assert answers == expected, "the two gave different scores"
            times.append((own, peer))
    own, peer = map(median, zip(*times, strict=True))
    print(f"  Trickbook {own:.0f} ms, a script on OpenSpiel {peer:.0f} ms: {peer / own:.2f}x its speed")
