"""Members and an organizer act at random at kitchen tables, checked against docs/club-games.md."""

from collections import Counter
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from openskill.models import PlackettLuce

from tests.club import takes_all
from tests.kitchen import Kitchen
from tests.stateful.client import Client, Refusal
from tests.stateful.worker import Worker
from tournaments.clubs.accounts import services as accounts_services

ORGANIZER = "organizer"
WEIGHTS = {"open": 3, "write": 6, "mend": 2, "end": 2, "agree": 7, "dispute": 2, "correct": 2, "void": 1, "switch": 1}


class Evening:
    """Sends each action whether or not it is allowed, and remembers who had a hand in each game."""

    def __init__(self, night, rng, worker):
        kitchen = Kitchen(night, 5)
        self.rng, self.worker, self.ids = rng, worker, kitchen.ids
        self.api = Client(accounts_services.issue_token(account=night.account))
        self.tokens = {ORGANIZER: None, **{pk: phone.token for pk, phone in zip(self.ids, kitchen.phones, strict=True)}}
        # In half of the runs the organizer is also the first member.
        self.person = {who: who for who in self.tokens}
        if rng.random() < 0.5:
            night.account.devices.create(device=kitchen.phones[0].visitor.device)
            self.person[ORGANIZER] = self.ids[0]
        self.games, self.rating, self.done = [], True, Counter()

    def act(self):
        (name,) = self.rng.choices(list(WEIGHTS), WEIGHTS.values()) if self.games else ("open",)
        game = self.rng.choice(self.games[-2:]) if self.games else None
        seated = [each for each in game["players"] if each in self.tokens] if game else []
        who = self.rng.choice([*self.tokens, *seated * 3])
        if name in ("correct", "void", "switch") and self.rng.random() < 0.9:
            who = ORGANIZER
        try:
            getattr(self, name)(game, who)
        except Refusal:
            return
        self.done[name] += 1

    def send(self, game, who, route, body=None, method="POST"):
        reply = self.api.send(method, f"tables/{game['key']}/{route}/", body, token=self.tokens[who])
        assert who in (ORGANIZER, *game["players"]), "an outsider changed a game"
        return reply

    def pad(self, game):
        return self.api.get(f"tables/{game['key']}/scorepad/")

    def tally(self, game, deal):
        return takes_all(self.rng.randrange(len(game["players"])), 3 - deal, len(game["players"]))

    def open(self, _, who):
        players, rated = (
            self.rng.sample(self.ids + ["Guest"] * (self.rng.random() < 0.3), self.rng.randint(2, 4)),
            self.rng.random() < 0.8,
        )
        body = {"game": "planowanie", "rules": {"max_hand": 2}, "real_cards": True, "players": players, "rated": rated}
        key = self.api.send("POST", "clubs/cafe/tables/", body, token=self.tokens[who])["key"]
        assert not rated or (self.rating and "Guest" not in players)
        self.games.append({"key": key, "players": players, "rated": rated, "void": False, "opener": self.person[who]})
        self.games[-1] |= {"wrote": set(), "agreed": set()}

    def changed(self, game, who):
        assert not game["void"]
        game["wrote"].add(self.person[who])

    def write(self, game, who):
        # A deal that comes too late is refused, but calls the organizer, which the client would take for a fault.
        if not (pad := self.pad(game))["over"]:
            deal = len(pad["sheet"]) + 1
            self.send(game, who, "scorepad", {"deal": deal, "tally": self.tally(game, deal)})
            self.changed(game, who)

    def mend(self, game, who):
        if not (pad := self.pad(game))["sheet"]:
            raise Refusal
        body = {"deal": 1, "tally": self.tally(game, 1), "replaces": pad["sheet"][0]["tally"]}
        if self.send(game, who, "scorepad", body)["seq"] > pad["seq"]:
            assert pad["verdict"] != "confirmed"
            self.changed(game, who)
            game["agreed"].clear()

    def end(self, game, who):
        self.send(game, who, "end")

    def agree(self, game, who):
        self.send(game, who, "scorepad/verdict", {"seq": self.pad(game)["seq"], "agree": True})
        game["agreed"].add(self.person[who])

    def dispute(self, game, who):
        assert (
            self.send(game, who, "scorepad/verdict", {"seq": self.pad(game)["seq"], "agree": False})["verdict"]
            == "disputed"
        )

    def correct(self, game, who):
        change = self.rng.choice(
            [{"kind": "penalty", "seat": 0, "points": 7}, {"kind": "void", "deal": 1}, {"kind": "resume"}]
        )
        self.send(game, who, "corrections", {**change, "reason": "A slip"})
        assert who == ORGANIZER
        self.changed(game, who)
        if game["rated"] and self.person[who] in game["players"]:
            assert self.pad(game)["verdict"] != "confirmed", "a player's own correction counted at once"

    def void(self, game, who):
        self.send(game, who, "void", method="DELETE" if game["void"] else "POST")
        assert who == ORGANIZER
        game["void"] = not game["void"]

    def switch(self, _, who):
        rating = not self.rating or self.rng.random() < 0.6
        self.api.send("PATCH", "clubs/cafe/", {"rated_games": rating}, token=self.tokens[who])
        self.rating = rating
        for game in self.games:
            game["rated"] &= self.rating or self.pad(game)["verdict"] == "confirmed"

    def check(self):
        """Recompute the ratings, and each player's number of games, from the confirmed sheets."""
        self.worker.rate()
        tables = {table["key"]: table for table in self.api.get("clubs/cafe/tables/")}
        counted = [game for game in self.games if tables[game["key"]]["verdict"] == "confirmed" and not game["void"]]
        model, skills = PlackettLuce(), {}
        for game in sorted(counted, key=lambda game: tables[game["key"]]["progress"]["finished_at"]):
            if game["rated"]:
                hands = game["wrote"] | game["agreed"]
                if self.person[ORGANIZER] in hands - {*game["players"]}:
                    hands.add(game["opener"])
                assert len(hands) > 1, "one person alone gave a rated result"
                totals = tables[game["key"]]["progress"]["totals"]
                sides = [[skills.get(player) or model.rating()] for player in game["players"]]
                rated = model.rate(sides, ranks=[1 + sum(other > total for other in totals) for total in totals])
                skills |= {player: new for player, (new,) in zip(game["players"], rated, strict=True)}
        shown = {row["player"]: row["rating"] for row in self.api.get("clubs/cafe/ratings/?pool=planowanie")}
        assert shown == {player: round(1000 + 40 * skill.ordinal()) for player, skill in skills.items()}
        player = self.rng.choice(self.ids)
        listed = {each["table"] for each in self.api.get(f"players/{player}/games/?pool=planowanie")}
        assert listed == {game["key"] for game in counted if player in game["players"]}
        self.done["rated"] += bool(skills)


def run(night, monkeypatch, seed, steps):
    evening = Evening(night, Random(seed), Worker(monkeypatch, seed))
    try:
        for step in range(1, steps + 1):
            evening.act()
            if step % 10 == 0:
                evening.check()
        call_command("verify", stdout=StringIO())
    except BaseException:
        print(f"Seed {seed}:", *evening.api.log, sep="\n")
        raise
    return evening.done


def test_a_short_evening(night, monkeypatch):
    assert run(night, monkeypatch, 0, 40)["write"]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(1, 5))
def test_a_long_evening_in_which_every_action_succeeds(night, monkeypatch, seed):
    assert set(+run(night, monkeypatch, seed, 300)) == {*WEIGHTS, "rated"}
