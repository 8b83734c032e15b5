"""Self-play. A critic that sees every hand learns what a position is worth to each seat.

The player sees only its own hand, and learns the critic's value of the position after each move. It also learns who
holds each card that it cannot see, which is what search samples deals from.
"""

from typing import NamedTuple

import numpy as np
import torch

from engine.bots.batches.base import ACTIONS, CALL
from engine.bots.inputs import inputs, legal_actions, other_hands
from engine.bots.layers import BLOCKS, Layers

# Retrace's lambda: how much of a position's target is what happened next, rather than what the critic expected.
TRACE = 0.9
# How many of a position's moves the critic is asked about.
ASKED = 4
HEADS = ("cards", "calls", "holders", "points")


class Seen(NamedTuple):
    suits: torch.Tensor
    hidden: torch.Tensor
    facts: torch.Tensor
    top: torch.Tensor
    bottom: torch.Tensor


class Choice(NamedTuple):
    # By row and action: whether the critic is asked about it.
    asked: np.ndarray
    # By row: which of all the asked moves is made.
    made: np.ndarray
    # For each asked move: the chance that the player would make it, if it were never wild.
    shares: np.ndarray
    trace: np.ndarray


def new_weights(suits, facts, width, **heads):
    shapes = {"suits": suits, "facts": facts, "table": facts}
    for block in range(BLOCKS + 1):
        parts = ["hear", "recall", "table", *(["own", "tell", "suit"] if block < BLOCKS else [])]
        shapes |= {f"{block}.{part}": width for part in parts}
    weights = {name: torch.randn(rows, width) / rows**0.5 for name, rows in shapes.items()}
    weights |= {name: torch.zeros(width, columns) for name, columns in heads.items()}
    biased = [name for name in weights if name.endswith(("facts", "recall", "tell", "calls", "holders", "points"))]
    weights |= {f"{name}.bias": torch.zeros(weights[name].shape[1]) for name in biased}
    return {name: each.requires_grad_() for name, each in weights.items()}


def layers(weights, dtype):
    cast = {name: each.to(dtype) for name, each in weights.items()}
    return Layers(cast, torch.relu_, lambda values, places: values.float().gather(2, places.long()))


def outlooks(batch):
    return np.stack([batch.outlook(np.full(len(batch), seat)) for seat in range(batch.most_seats)], 1)


def make_forced_moves(batch):
    rows, rest = np.arange(len(batch)), batch
    while len(forced := np.flatnonzero(((actions := rest.forced()) >= 0) & ~rest.settled())):
        rows, rest = rows[forced], rest[forced]
        rest.apply(actions[forced])
        batch[rows] = rest


class Trainer:
    def __init__(self, dealer, width, dtype=torch.float32):
        self.dealer, self.dtype, self.seats = dealer, dtype, dealer.stock.most_seats
        seen = self.observe(dealer.deal(1))
        suits, hidden, facts = seen.suits.shape[2], seen.hidden.shape[2], seen.facts.shape[1]
        heads = {"cards": 26, "calls": 1 + ACTIONS - CALL, "holders": 13 * (self.seats - 1)}
        self.player = new_weights(suits, facts, width, **heads)
        self.critic = new_weights(suits + hidden, facts, width, points=self.seats)
        named = [*self.player.items(), *self.critic.items()]
        inner = {name for name, each in named if each.dim() == 2 and name not in HEADS}
        self.weights = [each for _, each in named]
        self.optimizers = [
            torch.optim.Muon(
                [each for name, each in named if name in inner], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW([each for name, each in named if name not in inner], betas=(0.9, 0.99), fused=True),
        ]

    def observe(self, batch):
        known = inputs(batch)
        numbers = (torch.from_numpy(each).to(self.dtype) for each in (known.suits, other_hands(batch), known.facts))
        return Seen(*numbers, *map(torch.from_numpy, (known.top, known.bottom)))

    def move_values(self, seen):
        """Return the player's value of each action, and what it makes of each suit."""
        player = layers(self.player, self.dtype)
        suit, table = player.states(seen.suits, seen.facts)
        return torch.cat(player.values(suit, table, seen.top, seen.bottom), 1), suit

    def seat_values(self, seen):
        """Return the critic's value of a position to each seat, in order of play."""
        critic = layers(self.critic, self.dtype)
        return critic.linear("points", critic.states(torch.cat(seen[:2], 2), seen.facts)[1]).float()

    def points_after(self, batch, asked):
        """Make each of the asked moves in a copy of its deal, and return the deals and each seat's expected points."""
        rows, actions = np.nonzero(asked)
        after = batch[rows]
        after.apply(actions)
        make_forced_moves(after)
        points = outlooks(after).astype(np.float32)
        for going in np.array_split(np.flatnonzero(~after.settled()), 1 + len(after) // 1024):
            if len(part := after[going]):
                values = self.seat_values(self.observe(part)).numpy() * part.stake()[:, None]
                points[going[:, None], part.around()[1]] += values
        return after, points

    def choose(self, seen, legal, warmth, wildness):
        """Choose each move by a softmax at `warmth`, or with a chance of `wildness` at random."""
        rng, rows = self.dealer.rng, np.arange(len(legal))
        values = self.move_values(seen)[0].masked_fill(torch.from_numpy(~legal), -1e4)
        wanted = (values / warmth).softmax(1).numpy()
        tried = (1 - wildness) * wanted + wildness * legal / legal.sum(1, keepdims=True)
        shares = tried.cumsum(1)
        chosen = (shares < shares[:, -1:] * (1 - rng.random((len(rows), 1)))).sum(1)
        # The chosen move, the favourite, and others by lot, the better ones more often.
        lots = values.numpy() + 0.7 * rng.random(legal.shape, np.float32)
        lots[rows, chosen] = lots[rows, wanted.argmax(1)] = np.inf
        asked = legal & (lots >= np.partition(lots, -ASKED, 1)[:, -ASKED, None])
        trace = TRACE * np.minimum(wanted[rows, chosen] / tried[rows, chosen], 1)
        return Choice(asked, asked.cumsum().reshape(asked.shape)[rows, chosen] - 1, wanted[asked], trace)

    @torch.no_grad()
    def play(self, count, warmth, wildness):
        """Play so many deals, and return each decision's inputs, with the player's targets and the critic's.

        A deal's first position counts even if it leaves no choice, since contracts are chosen by its value.
        """
        batch, deals, steps = self.dealer.deal(count), np.arange(count), []
        while len(batch):
            seen = self.observe(batch)
            asked, made, shares, trace = self.choose(seen, legal_actions(batch), warmth, wildness)
            after, points = self.points_after(batch, asked)
            rows, going = np.nonzero(asked)[0], ~after.settled()[made]
            gains = points[np.arange(len(rows)), batch.turn[rows]] - batch.outlook(batch.turn)[rows]
            taught = np.zeros(asked.shape, np.float32)
            taught[asked] = gains / batch.stake()[rows]
            starts, shares = np.searchsorted(rows, np.arange(len(batch))), shares[:, None]
            expected = np.add.reduceat(points * shares, starts) / np.add.reduceat(shares, starts)
            sample = (*seen, torch.from_numpy(asked), torch.from_numpy(taught))
            steps.append((sample, batch, deals, expected, points[made], trace * going))
            batch, deals = after[made[going]], deals[going]
        returns, samples = np.zeros((count, self.seats)), []
        for sample, batch, deals, expected, of_made, trace in reversed(steps):
            returns[deals] = expected + trace[:, None] * (returns[deals] - of_made)
            target = (returns[deals] - outlooks(batch))[batch.around()] / batch.stake()[:, None]
            seated = np.arange(self.seats) < batch.seats[:, None]
            samples.append((*sample, torch.from_numpy(target * seated).float()))
        return [torch.cat(column) for column in zip(*samples, strict=True)]

    def loss(self, *sample):
        seen, (asked, taught, target) = Seen(*sample[:-3]), sample[-3:]
        critic = (self.seat_values(seen) - target).square().sum(1).mean() / 4
        values, suit = self.move_values(seen)
        # The differences between moves decide play, so they count for more than the level.
        gaps = (values - taught) * asked
        level = gaps.sum(1, keepdim=True) / asked.sum(1, keepdim=True)
        player = 1.5 * ((gaps - level) * asked).square().sum(1).mean() + 0.1 * level.square().mean()
        # The holders have so many outputs that a quarter of the samples teaches them enough.
        part = len(target) // 4
        odds = layers(self.player, self.dtype).holders(suit[: 4 * part]).float()
        holds = seen.hidden[:part, :, : 13 * (self.seats - 1)].reshape(odds.shape)
        surprise = odds.clamp(max=30).exp().sum(2).log1p() - (odds * holds).sum(2)
        # In every batch's features the unseen cards come second.
        holders = (surprise * seen.suits[:part, :, 13:26]).sum((1, 2)).mean()
        return critic + player + 0.02 * holders, torch.stack([critic, player, holders]).detach()

    def learn(self, samples, rate, size):
        """Take a step for every `size` samples, and return the mean losses of the critic, player and holders."""
        losses = []
        for group in (group for optimizer in self.optimizers for group in optimizer.param_groups):
            group["lr"] = rate
        order = torch.randperm(len(samples[0]))
        for rows in order[: len(order) // size * size].split(size):
            loss, parts = self.loss(*(column.index_select(0, rows) for column in samples))
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.weights, 2.0, foreach=True)
            for optimizer in self.optimizers:
                optimizer.step()
                optimizer.zero_grad()
            losses.append(parts)
        return torch.stack(losses).mean(0).tolist()

    def state(self):
        """Return all that a run needs to go on as if it had never stopped."""
        return {
            "weights": [each.detach() for each in self.weights],
            "optimizers": [each.state_dict() for each in self.optimizers],
            "chance": (torch.get_rng_state(), self.dealer.rng.bit_generator.state),
        }

    @torch.no_grad()
    def restore(self, state):
        for own, kept in zip(self.weights, state["weights"], strict=True):
            own.copy_(kept)
        for own, kept in zip(self.optimizers, state["optimizers"], strict=True):
            own.load_state_dict(kept)
        torch.set_rng_state(state["chance"][0])
        self.dealer.rng.bit_generator.state = state["chance"][1]
