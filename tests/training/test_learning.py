"""Run by `make test-training`, since only the trainer needs PyTorch."""

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file

from engine.bots import network
from engine.bots.inputs import legal_actions
from tests.processes import ROOT
from tests.training.deals import KINDS, Dealer
from tests.training.self_play import Trainer


def mean_points(trainer):
    """Returns the first seat's points when the player moves for it, and the others move at random."""
    batch, points, rng = Dealer("planowanie", 1, stock=500).deal(1500), [], np.random.default_rng(1)
    while len(batch):
        with torch.no_grad():
            values = trainer.move_values(trainer.observe(batch))[0].numpy()
        values = np.where(batch.turn[:, None] == 0, values, 0) + 1e-6 * rng.random(values.shape)
        batch.apply(np.where(legal_actions(batch), values, -np.inf).argmax(1))
        points.extend(batch.outlook(0 * batch.turn)[batch.settled()])
        batch = batch[np.flatnonzero(~batch.settled())]
    return np.mean(points)


def small_trainer():
    torch.manual_seed(0)
    torch.set_num_threads(1)
    return Trainer(Dealer("planowanie", 0, stock=500), 32)


def train(trainer, rounds):
    for _ in range(rounds):
        trainer.learn(trainer.play(256, warmth=0.05, wildness=0.1), 5e-3, 1024)


def test_it_learns_to_score():
    trainer = small_trainer()
    before = mean_points(trainer)
    train(trainer, 15)
    assert mean_points(trainer) > before + 2


def test_a_run_that_is_stopped_and_resumed_ends_with_the_same_weights(tmp_path):
    whole = small_trainer()
    train(whole, 1)
    torch.save(whole.state(), tmp_path / "checkpoint")
    train(whole, 1)
    resumed = small_trainer()
    resumed.restore(torch.load(tmp_path / "checkpoint"))
    train(resumed, 1)
    assert all(torch.equal(one, other) for one, other in zip(whole.weights, resumed.weights, strict=True))


@pytest.mark.parametrize("name", KINDS)
def test_the_shipped_weights_fit_the_trainer_and_give_the_same_values_in_numpy(name):
    trainer = Trainer(Dealer(name, 0, stock=20), 128)
    stored = load_file(ROOT / "engine/bots/weights" / f"{name}.safetensors")
    assert {key: each.shape for key, each in stored.items()} == {
        key: each.shape for key, each in trainer.player.items()
    }
    trainer.player = {key: torch.from_numpy(each) for key, each in stored.items()}
    batch = trainer.dealer.deal(20)
    values = (
        trainer.move_values(trainer.observe(batch))[0].numpy() * batch.stake()[:, None]
        + batch.outlook(batch.turn)[:, None]
    )
    legal = legal_actions(batch)
    assert network.action_values(batch)[legal] == pytest.approx(values[legal], abs=0.01)
