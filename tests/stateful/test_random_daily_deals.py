"""Members play today's deals at random over several days, checked against docs/todays-deal.md."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from tests.club import Phone
from tests.friendlies import members, run_bots
from tests.stateful.client import Client, Refusal
from tests.stateful.worker import Worker
from tournaments.clubs import access
from tournaments.clubs.accounts.services import issue_token
from tournaments.models import Table

WEIGHTS = {"begin": 6, "move": 14, "peek": 8, "misbehave": 3, "midnight": 0.7, "merge": 0.4, "erase": 0.2}
GAMES = ["planowanie", "trix"]
ROUTES = ["", "deals/", "deals/1/", "events/", "record.json", "daily-results/"]


class Club:
    """Keeps its own account of who has played what, and compares each reply with it."""

    def __init__(self, night, rng, worker):
        self.rng, self.worker, self.api, self.done = rng, worker, Client(issue_token(account=night.account)), Counter()
        # Each member's two devices, by the member's id.
        self.tokens = {}
        for phone in members(night, 6):
            player = access.players_on(phone.visitor).get()
            self.tokens[player.pk] = [phone.token, Phone(player).token]
        # By deal and member: their table. By table, in order of finishing: its score.
        self.tables, self.scores = {}, {}
        # By deal and the member's moves so far: what they then saw.
        self.seen, self.moves = {}, {}

    def step(self):
        (action,) = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        who = self.rng.choice(list(self.tokens))
        if getattr(self, action)(who, self.rng.choice(self.tokens[who])) is not False:
            self.done[action] += 1

    def own(self, who, finished):
        found = self.tables.items()
        return [(deal, key) for (deal, owner), key in found if owner == who and (key in self.scores) == finished]

    def begin(self, who, token):
        deal = self.worker.now.date(), self.rng.choice(GAMES)
        key = self.api.send("POST", f"clubs/cafe/daily/{deal[1]}/", token=token)["key"]
        assert self.tables.setdefault((deal, who), key) == key
        self.moves.setdefault(key, ())

    def move(self, who, token):
        if not (playing := self.own(who, finished=False)):
            return False
        deal, key = self.rng.choice(playing)
        table = self.look(deal, key, token)
        for _ in range(self.rng.choice([1, 4, 14])):
            if table["view"]:
                move = self.rng.choice(table["view"]["legal"][:2])
                self.api.send("POST", f"tables/{key}/moves/", {"move": move, "seq": table["seq"]}, token=token)
                self.moves[key] += (move,)
                table = self.look(deal, key, token)

    def look(self, deal, key, token):
        """Lets the bots answer. Whoever has made the same moves must see the same."""
        run_bots(Table.objects.get(key=key))
        table = self.api.get(f"tables/{key}/", token)
        position = table["view"], [seat["total"] for seat in table["seats"]]
        assert self.seen.setdefault((deal, self.moves[key]), position) == position
        if table["view"] is None:
            self.scores[key] = table["seats"][0]["total"]
            self.done["finish"] += 1
        return table

    def peek(self, who, token):
        if not self.tables:
            return False
        (deal, owner), key = self.rng.choice(list(self.tables.items()))
        route = self.rng.choice(ROUTES)
        with pytest.raises(Refusal, match=r"^404"):
            self.api.get(f"tables/{key}/{route}")
        if self.tables.get((deal, who)) in self.scores:
            self.check_results(deal, key, token)
        elif owner != who:
            with pytest.raises(Refusal, match=r"^404"):
                self.api.get(f"tables/{key}/{route}", token)

    def check_results(self, deal, key, token):
        scores = {
            each: self.scores[each] for (of, _), each in self.tables.items() if of == deal and each in self.scores
        }
        lines = self.api.get(f"tables/{key}/daily-results/", token)
        assert {line["table"]: line["points"] for line in lines} == scores
        for line in lines:
            others = [score for each, score in scores.items() if each != line["table"]]
            won = sum((score < line["points"]) + (score == line["points"]) / 2 for score in others)
            assert line["percentage"] == (pytest.approx(100 * won / len(others)) if others else None)
            assert line["place"] == 1 + sum(score > line["points"] for score in others)
        self.done["compare"] += len(lines) > 1

    def misbehave(self, who, token):
        if not (own := self.own(who, False) + self.own(who, True)):
            return False
        method, route, body = self.rng.choice(
            [("PATCH", "seats/0/", {"bot": True}), ("GET", "hint/", None)]
            + [("POST", each, None) for each in ("end/", "rematch/", "leave/")]
        )
        with pytest.raises(Refusal):
            self.api.send(method, f"tables/{self.rng.choice(own)[1]}/{route}", body, token=token)

    def midnight(self, *_):
        self.worker.now += timedelta(days=1)

    def merge(self, who, _):
        if len(self.tokens) <= 3:
            return False
        into = self.rng.choice([each for each in self.tokens if each != who])
        self.api.send("POST", f"players/{who}/merge/", {"into": into})
        self.tokens[into] += self.tokens.pop(who)
        order = [*self.scores, *self.moves]
        for deal, key in self.own(who, False) + self.own(who, True):
            del self.tables[deal, who]
            self.tables[deal, into] = min(key, self.tables.get((deal, into), key), key=order.index)

    def erase(self, who, _):
        if len(self.tokens) <= 3:
            return False
        self.api.send("POST", f"players/{who}/erase/")
        del self.tokens[who]
        for deal, _ in self.own(who, finished=False):
            del self.tables[deal, who]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(2))
def test_a_few_days(night, monkeypatch, seed):
    club = Club(night, Random(seed), Worker(monkeypatch, seed))
    try:
        for _ in range(220):
            club.step()
    finally:
        print(*club.api.log[-30:], club.done, sep="\n")
    assert set(+club.done) >= {"finish", "compare", "midnight", "misbehave"}
