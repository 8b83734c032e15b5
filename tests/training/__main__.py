"""Trains the network for one kind of deal, and writes its weights with a note of how they were made.

A run that was stopped goes on from its checkpoint. If the folder has weights and no checkpoint, it starts from those.
"""

import argparse
import json
import time
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from tests.training.deals import KINDS, Dealer
from tests.training.self_play import Trainer

WIDTH = 128
# In a round: the deals played, and the samples in each step.
DEALS, STEP = 512, 2048
RATE = 1.6e-3
# The last share of a run, over which the learning rate falls and play settles.
COOLING = 0.6


def train(kind, millions, seed, folder):
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    trainer, run = Trainer(Dealer(kind, seed), WIDTH, torch.bfloat16), {"rounds": 0, "decisions": 0, "cpu_seconds": 0}
    checkpoint, note, earlier = folder / f"{kind}.checkpoint", folder / f"{kind}.json", []
    files = {folder / f"{kind}.safetensors": trainer.player, folder / f"{kind}.critic.safetensors": trainer.critic}
    command = f"python -m tests.training {kind} {millions:g} FOLDER --seed {seed}"
    if checkpoint.exists():
        state = torch.load(checkpoint)
        trainer.restore(state)
        run, (*earlier, last) = state["run"], json.loads(note.read_text())
        if last["command"] != command or run["decisions"] >= millions * 1e6:
            raise SystemExit(f"{checkpoint} is from a finished run, or another command. Delete it to start a new run.")
    elif note.exists():
        earlier = json.loads(note.read_text())
        for file, weights in files.items():
            for name, stored in load_file(file).items():
                weights[name].data.copy_(stored)
    before = run["cpu_seconds"]
    while (left := 1 - run["decisions"] / millions / 1e6) > 0:
        heat = min(1, left / COOLING)
        samples = trainer.play(DEALS, warmth=0.015 + 0.025 * heat, wildness=0.04 + 0.04 * heat)
        losses = trainer.learn(samples, RATE * min(heat, (run["rounds"] + 1) / 5), STEP)
        run = {
            "rounds": run["rounds"] + 1,
            "decisions": run["decisions"] + len(samples[0]),
            "cpu_seconds": round(before + time.process_time()),
        }
        if run["rounds"] % 50 == 0 or run["decisions"] >= millions * 1e6:
            print(kind, run, "critic {:.4f}, player {:.4f}, holders {:.2f}".format(*losses), flush=True)
            for file, weights in files.items():
                save_file({name: each.detach().half() for name, each in weights.items()}, file)
            note.write_text(json.dumps([*earlier, {"command": command, **run, "torch": torch.__version__}], indent=2))
            torch.save({**trainer.state(), "run": run}, draft := checkpoint.with_suffix(".draft"))
            draft.replace(checkpoint)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.training", description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("millions", type=float, help="how many million decisions to learn from")
    parser.add_argument("folder", type=Path, help="for the weights and the checkpoint")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    train(**vars(options))
