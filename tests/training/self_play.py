"""Self-play. A critic that sees every hand learns each move's value, and teaches a player that sees only its own.

The player also learns who holds each card that it cannot see, which is what search samples deals from.
"""

from typing import NamedTuple

import numpy as np
import torch

from engine.bots.batches.base import ACTIONS, CALL
from engine.bots.inputs import inputs, legal_actions, other_hands
from engine.bots.layers import BLOCKS, Layers

# Retrace's lambda: how much of a move's target is what happened next, rather than what the critic expected.
TRACE = 0.7


class Seen(NamedTuple):
    suits: torch.Tensor
    hidden: torch.Tensor
    facts: torch.Tensor
    top: torch.Tensor
    bottom: torch.Tensor
    legal: torch.Tensor


def new_weights(suits, facts, width, others=0):
    shapes = {"suits": suits, "facts": facts, "table": facts}
    for block in range(BLOCKS + 1):
        parts = ["hear", "recall", "table", *(["own", "tell", "suit"] if block < BLOCKS else [])]
        shapes |= {f"{block}.{part}": width for part in parts}
    weights = {name: torch.randn(rows, width) / rows**0.5 for name, rows in shapes.items()}
    heads = {"cards": 26, "calls": 1 + ACTIONS - CALL, **({"holders": 13 * others} if others else {})}
    weights |= {name: torch.zeros(width, columns) for name, columns in heads.items()}
    biased = [name for name in weights if name.endswith(("facts", "recall", "tell", "calls", "holders"))]
    return weights | {f"{name}.bias": torch.zeros(weights[name].shape[1]) for name in biased}


def layers(weights, dtype):
    cast = {name: each.to(dtype) for name, each in weights.items()}
    return Layers(cast, torch.relu_, lambda values, places: values.float().gather(2, places.long()))


class Trainer:
    def __init__(self, dealer, width, dtype=torch.float32):
        self.dealer, self.dtype = dealer, dtype
        seen = self.observe(dealer.deal(1))
        suits, hidden, facts = seen.suits.shape[2], seen.hidden.shape[2], seen.facts.shape[1]
        self.others = dealer.stock.most_seats - 1
        self.player, self.critic = (
            {name: each.requires_grad_() for name, each in weights.items()}
            for weights in (new_weights(suits, facts, width, self.others), new_weights(suits + hidden, facts, width))
        )
        named = [*self.player.items(), *self.critic.items()]
        inner = {name for name, each in named if each.dim() == 2 and name not in ("cards", "calls", "holders")}
        self.weights = [each for _, each in named]
        self.optimizers = [
            torch.optim.Muon(
                [each for name, each in named if name in inner], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW([each for name, each in named if name not in inner], betas=(0.9, 0.99), fused=True),
        ]

    def observe(self, batch):
        known = inputs(batch)
        # Low cards decide the penalty contracts, so there the critic sees the hands from both ends.
        hidden = [other_hands(batch), *([other_hands(batch, False)] if batch.name == "penalties" else [])]
        numbers = (
            torch.from_numpy(each).to(self.dtype) for each in (known.suits, np.concatenate(hidden, 2), known.facts)
        )
        return Seen(*numbers, *map(torch.from_numpy, (known.top, known.bottom, legal_actions(batch))))

    def judge(self, seen):
        """Return the player's values for each action, the critic's, and what the player makes of each suit."""
        player, critic = layers(self.player, self.dtype), layers(self.critic, self.dtype)
        own, true = player.states(seen.suits, seen.facts), critic.states(torch.cat(seen[:2], 2), seen.facts)
        values = torch.cat(player.values(*own, seen.top, seen.bottom), 1)
        return values, torch.cat(critic.values(*true, seen.top, seen.bottom), 1), own[0]

    @torch.no_grad()
    def play(self, count, warmth, wildness):
        """Play so many deals, and return each decision's inputs, action and target.

        A move is chosen by a softmax at `warmth`, or with a chance of `wildness` at random.
        """
        batch, deals, log = self.dealer.deal(count), np.arange(count), []
        returns = np.zeros((count, batch.most_seats))
        while len(batch):
            legal = legal_actions(batch)
            actions = legal.argmax(1)
            # The first position's value is learned even if it leaves no choice, since contracts are chosen by it.
            if len(rows := np.flatnonzero((legal.sum(1) > 1) | (not log))):
                choosing = batch[rows]
                seen = self.observe(choosing)
                values, true, _ = self.judge(seen)
                wanted = (values.masked_fill(~seen.legal, -1e4) / warmth).softmax(1)
                tried = (1 - wildness) * wanted + wildness * seen.legal / seen.legal.sum(1, keepdim=True)
                shares = tried.cumsum(1)
                draw = shares[:, -1:] * (1 - torch.rand(len(rows), 1))
                chosen = (shares < draw).sum(1, keepdim=True)
                trace = TRACE * (wanted.gather(1, chosen) / tried.gather(1, chosen)).clamp(max=1)
                figures = torch.cat([(wanted * true).sum(1, keepdim=True), true.gather(1, chosen), trace], 1)
                mover, base = (deals[rows], choosing.turn), choosing.outlook(choosing.turn)
                log.append((seen, chosen, mover, base, choosing.stake(), *figures.numpy().T))
                actions[rows] = chosen[:, 0].numpy()
            batch.apply(actions)
            if (settled := batch.settled()).any():
                over = batch[np.flatnonzero(settled)]
                for seat in range(batch.most_seats):
                    returns[deals[settled], seat] = over.outlook(np.full(len(over), seat))
                batch, deals = batch[np.flatnonzero(~settled)], deals[~settled]
        samples = []
        for seen, chosen, mover, base, stake, expected, of_chosen, trace in reversed(log):
            target = (returns[mover] - base) / stake
            returns[mover] = base + stake * (expected + trace * (target - of_chosen))
            samples.append((*seen, chosen, torch.from_numpy(target).float()))
        return [torch.cat(column) for column in zip(*samples, strict=True)]

    def loss(self, *sample):
        seen, (chosen, target) = Seen(*sample[:-2]), sample[-2:]
        values, true, suit = self.judge(seen)
        critic = (true.gather(1, chosen)[:, 0] - target).square().mean()
        # The differences between moves decide play, so they count for more than the level.
        gaps = (values - true.detach()) * seen.legal
        level = gaps.sum(1, keepdim=True) / seen.legal.sum(1, keepdim=True)
        player = 1.5 * ((gaps - level) * seen.legal).square().sum(1).mean() + 0.1 * level.square().mean()
        # The holders have so many outputs that a quarter of the samples teaches them enough.
        part = len(target) // 4
        odds = layers(self.player, self.dtype).holders(suit[: 4 * part]).float()
        holds = seen.hidden[:part, :, : 13 * self.others].reshape(odds.shape)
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
