"""Members and guests act at random at an online friendly and its rematches, checked against docs/friendlies.md."""

from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

import pytest
from openskill.models import PlackettLuce

from tests.club import game_of
from tests.friendlies import SHORT, members, run_bots
from tests.stateful.client import Client, Refusal
from tests.stateful.worker import Worker
from tournaments.models import Table
from tournaments.ops import tasks

MEMBERS, GUESTS = ["Ala", "Błażej", "ليلى"], ["Ruth", "Sam"]
LOBBY = {"sit": 8, "leave": 2, "add_bot": 1, "clear": 1, "ask_to_host": 3, "wait": 2, "change_phone": 1, "rematch": 3}
GAME = {"move": 10, "leave": 0.4, "set_bot": 6, "vote": 10, "end": 0.3, "wait": 3, "change_phone": 2, "agree": 3}
GAME["react"] = 2


class Friends:
    """Sends each action whether or not it is allowed, and asserts that whatever is accepted was fair."""

    def __init__(self, night, rng, worker):
        self.rng, self.worker, self.api = rng, worker, Client()
        self.tokens = {name: phone.token for name, phone in zip(MEMBERS, members(night), strict=True)}
        self.tokens |= dict.fromkeys(GUESTS, "")
        self.done, self.results, self.before = Counter(), [], None

    def open(self):
        body = {**SHORT, "table_size": self.rng.choice([2, 3]), "rated": self.rng.random() < 0.5}
        self.before = None
        self.go_to(self.api.send("POST", "clubs/cafe/tables/", body, token=self.tokens["Ala"])["key"], "Ala")

    def go_to(self, key, who):
        self.key, self.willing, self.may_be_rated = key, {who}, self.get("lobby/", key=key)["rated"]
        self.votes, self.asked_at, self.moved_at, self.unagreed = {}, None, None, {}

    def get(self, route, who=None, key=None):
        return self.api.get(f"tables/{key or self.key}/{route}", self.tokens.get(who))

    def send(self, who, route, body=None, method="POST", key=None):
        reply = self.api.send(method, f"tables/{key or self.key}/{route}", body, token=self.tokens[who])
        self.tokens[who] = (reply or {}).get("token", self.tokens[who])
        return reply

    def step(self):
        try:
            self.lobby = self.get("lobby/")
        except Refusal:
            return self.open()
        self.names = [seat["name"] for seat in self.lobby["seats"]]
        self.table = self.get("") if self.lobby["started"] else None
        if self.table and self.table["view"] is None:
            return self.finish()
        if self.table:
            self.check_game()
        weights = GAME if self.table else LOBBY
        (action,) = self.rng.choices(list(weights), list(weights.values()))
        people = [name for name in self.tokens if name in self.names or not self.table or self.rng.random() < 0.1]
        try:
            if getattr(self, action)(self.rng.choice(people), self.rng.randrange(len(self.names))) is not False:
                self.done[action] += 1
        except Refusal:
            self.forget_dead_tokens()
        if self.table:
            run_bots(Table.objects.get(key=self.key))
        self.moved_at = (table := Table.objects.filter(key=self.key).first()) and table.game and game_of(table).moved_at

    def forget_dead_tokens(self):
        """A guest with no seat anywhere is a stranger again."""
        for guest in GUESTS:
            try:
                self.api.get("me/tables/", self.tokens[guest])
            except Refusal:
                self.tokens[guest] = ""

    def check_game(self):
        people = [name for name in self.names if name in self.tokens]
        assert len(set(people)) == len(people)
        assert set(people) <= self.willing
        assert not self.table["rated"] or (self.may_be_rated and set(self.names) <= set(MEMBERS))
        assert self.table["view"]["hand"] == []
        for name in self.names:
            if self.unagreed.get((name, self.deal)):
                assert self.get("", name)["view"]["hand"] == []

    @property
    def deal(self):
        return self.table["progress"]["deal"]

    def finish(self):
        progress = self.table["progress"]
        if self.table["rated"]:
            assert progress["deals_finished"] == progress["deal_count"] or self.all_agree()
            if progress["deals_finished"]:
                self.results.append((self.names, [seat["total"] for seat in self.table["seats"]]))
        if self.rng.random() < 0.5:
            return self.open()
        who, self.before = self.rng.choice([name for name in self.names if name in self.tokens]), self.key
        self.go_to(self.send(who, "rematch/")["key"], who)
        assert self.table["rated"] or not self.may_be_rated

    def all_agree(self):
        return all(self.votes.get(name) == self.deal for name in self.names)

    def rematch(self, who, _):
        if self.before is None:
            return False
        assert self.send(who, "rematch/", key=self.before)["key"] == self.key
        self.willing.add(who)

    def sit(self, who, number):
        if who in GUESTS and who not in self.names:
            with pytest.raises(Refusal):
                self.send(who, f"lobby/{number}/", {"name": "blazej"})
        self.send(who, f"lobby/{number}/", {"name": who})
        self.willing.add(who)

    def add_bot(self, who, number):
        self.send(who, f"lobby/{number}/bot/")
        assert who == self.names[self.lobby["host"]]

    def clear(self, who, number):
        self.send(who, f"lobby/{number}/", method="DELETE")
        assert who in (self.names[number], self.names[self.lobby["host"]])
        self.willing.discard(self.names[number])

    def leave(self, who, _):
        self.send(who, "leave/")
        if self.table is None:
            self.willing.discard(who)

    def ask_to_host(self, who, _):
        after = self.send(who, "lobby/host/")
        if after["host"] != self.lobby["host"]:
            assert self.worker.now - self.asked_at >= timedelta(minutes=2)
            self.done["take_over"] += 1
        elif not self.lobby["host_due"]:
            self.asked_at = self.worker.now - timedelta(milliseconds=1)

    def wait(self, *_):
        self.worker.now += timedelta(seconds=self.rng.choice([50, 125]))

    def move(self, *_):
        who = self.names[self.table["view"]["turn"]]
        if not (legal := self.get("", who)["view"]["legal"]):
            return False
        self.send(who, "moves/", {"move": self.rng.choice(legal), "seq": self.table["seq"]})

    def set_bot(self, who, number):
        bot, number = self.rng.random() < 0.6, self.rng.choice([number, self.table["view"]["turn"]])
        self.send(who, f"seats/{number}/", {"bot": bot}, "PATCH")
        assert who in self.names
        if self.table["rated"] and who != self.names[number] and bot != self.table["seats"][number]["bot"]:
            assert (bot, number) == (True, self.table["view"]["turn"])
            assert self.worker.now - self.moved_at >= timedelta(minutes=2)
            self.done["pass_over"] += 1

    def vote(self, who, _):
        agree = self.rng.random() < 0.9
        after = self.send(who, "end/vote/", {"agree": agree})
        self.votes = {**self.votes, who: self.deal} if agree else {}
        assert (after["view"] is None) == self.all_agree()
        self.done["all_agree"] += self.all_agree()

    def react(self, who, _):
        self.send(who, "reactions/", {"reaction": "thanks"})
        assert who in self.names
        assert self.table["reactions_socket"] is None
        assert self.get("")["seq"] == self.table["seq"]

    def end(self, who, _):
        self.send(who, "end/")
        assert not self.table["rated"]

    def change_phone(self, who, number):
        number = next((seat for seat, name in enumerate(self.names) if name in GUESTS), number)
        guest, old = self.names[number], self.tokens.get(self.names[number])
        code = self.get(f"seats/{number}/link/", who)["code"]
        assert guest in GUESTS
        reply = self.api.send("POST", f"tables/{self.key}/seats/{number}/reclaim/", {"code": code}, token="")
        self.tokens[guest] = reply["token"]
        assert (reply["lobby"]["me"], reply["token"] != old) == (number, True)
        if self.table:
            others = {name for name in self.names if name in self.tokens} - {guest}
            self.unagreed[guest, self.deal] = others if who == guest else {"nobody can"}

    def agree(self, who, _):
        if not (asked := next((each for each in self.table["handovers"] if each["state"] == "asked"), None)):
            return False
        self.send(who, f"handovers/{asked['id']}/", {"agree": True})
        self.unagreed[self.names[asked["seat"]], self.deal].discard(who)

    def abandon(self):
        """Everyone walks away. A day later, a rated game has been played to its end."""
        self.worker.now += timedelta(hours=25)
        tasks.sweep_tables()
        if table := Table.objects.playing().filter(key=self.key).first():
            run_bots(table)
        if (table := Table.objects.filter(key=self.key, rated=True).exclude(game=None).first()) is not None:
            assert game_of(table).finished_at
            self.step()


def ratings_from(results):
    model = PlackettLuce()
    ratings = defaultdict(model.rating)
    for names, totals in results:
        ranks = [sum(other > total for other in totals) for total in totals]
        rated = model.rate([[ratings[name]] for name in names], ranks=ranks)
        ratings.update((name, new) for name, (new,) in zip(names, rated, strict=True))
    return {name: round(1000 + 40 * (each.mu - 3 * each.sigma)) for name, each in ratings.items()}


def run(night, monkeypatch, seed, steps):
    friends = Friends(night, Random(seed), Worker(monkeypatch, seed))
    friends.open()
    try:
        for _ in range(steps):
            friends.step()
        friends.abandon()
    finally:
        print(*friends.api.log[-30:], friends.done, sep="\n")
    friends.worker.rate()
    listed = friends.api.get("clubs/cafe/ratings/?pool=planowanie", friends.tokens["Ala"])
    assert {each["name"]: each["rating"] for each in listed} == ratings_from(friends.results)
    return friends


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_a_long_evening(night, monkeypatch, seed):
    assert set(run(night, monkeypatch, seed, 500).done) >= {"move", "rematch", "vote", "set_bot", "react"}
