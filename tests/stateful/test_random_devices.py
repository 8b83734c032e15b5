"""Devices sign in and out, open tables and ask for seats at random. No hand may reach a second one without consent."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest

from tests.club import NAMES, Phone, game_of
from tests.stateful.client import Client, Refusal
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.members import services as members_services
from tournaments.common import limits
from tournaments.competition.draw.stages import StagePlan
from tournaments.models import Handover, Player, Table
from tournaments.tables.play import bots, duplicate
from tournaments.tables.play.selectors import get_table

WEIGHTS = {
    **{"sign_in": 5, "sign_out": 1.5, "revoke": 0.2, "open": 5, "play_here": 4, "answer": 8},
    **{"play": 4, "substitute": 0.3, "redeal": 0.3},
}


class Room:
    """Sends each action whether or not it is allowed, and remembers who was shown which hand, and who agreed."""

    def __init__(self, night, rng, same_cards, opened):
        self.rng, self.done = rng, Counter()
        self.api = Client(accounts_services.issue_token(account=night.account))
        settings = {"stages": [StagePlan(duplicate=same_cards)]}
        tournament = night.tournament(names=NAMES[: 6 if same_cards else 3], table_size=3, settings=settings)
        members_services.find_or_add(club=night.club, names=["Substitute"])
        self.players, self.devices = list(night.club.players.all()), []
        for player in rng.sample(self.players * 2, len(self.players) + 2):
            self.devices.append(Phone().sign_in(player))
        self.tables = night.start(tournament)
        # By table, deal and seat: the devices that were shown the hand.
        self.shown = defaultdict(set)
        # By handover: the seats that were asked, and those that agreed.
        self.asked, self.agreed = {}, defaultdict(set)
        # Agreeing deals again if the hand was on a device that has never moved, so some move first.
        for table in self.tables if opened else ():
            for device in self.devices:
                device.sees(table)
            self.check()
            self.play(table, None)

    def act(self):
        (name,) = self.rng.choices(list(WEIGHTS), WEIGHTS.values())
        table = self.rng.choice(self.tables)
        seated = [each for each in self.devices if self.peek(each, table).me is not None]
        try:
            getattr(self, name)(table, self.rng.choice(seated * 4 + self.devices))
            self.done[name] += 1
        except Refusal:
            pass
        self.check()

    def peek(self, device, table):
        """What a device is shown, without the opening that could give it the seat."""
        return get_table(device.visitor, table)

    def send(self, table, device, route, body=None):
        return self.api.send("POST", f"tables/{table.key}/{route}/", body, token=device and device.token)

    def sign_in(self, table, device):
        (link,) = members_services.issue_links(players=[self.rng.choice(self.players)])
        body = {"link": link, "carry_on": self.rng.random() < 0.3}
        fresh = len(self.devices) < 14 and self.rng.random() < 0.4
        token = self.api.send("POST", "devices/", body, token="" if fresh else device.token)["token"]
        if token != device.token:
            self.devices.append(Phone(token=token))

    def sign_out(self, table, device):
        (player,) = self.api.get("me/", device.token)["plays_as"]
        listed = self.api.get(path := f"players/{player['id']}/devices/", device.token)
        self.api.send("DELETE", f"{path}{self.rng.choice(listed)['id']}/", token=device.token)

    def revoke(self, table, device):
        self.api.send("DELETE", f"players/{self.rng.choice(self.players).pk}/links/")

    def open(self, table, device):
        device.pages.get(table.get_absolute_url() + self.rng.choice(["", "?called"]))
        self.api.log.append(f"a page opens {table.key}")

    def play_here(self, table, device):
        self.send(table, device, "play-here")
        # Often at once, or nearly every question would be overtaken by another.
        if self.rng.random() < 0.6:
            self.check()
            with suppress(Refusal):
                self.answer(table, device)

    def answer(self, table, device):
        """Every device at the table answers one question, whether or not it has a say."""
        if not (questions := [each for each in self.peek(device, table).handovers if each.state == "asked"]):
            raise Refusal
        question, agree = self.rng.choice(questions), self.rng.random() < 0.85
        for each in self.rng.sample(self.devices, len(self.devices)):
            if (seat := self.peek(each, table).me) is None:
                continue
            try:
                self.send(table, each, f"handovers/{question.id}", {"agree": agree})
            except Refusal:
                continue
            self.agreed[question.id] |= {seat} if agree else set()
            self.check()

    def play(self, table, device):
        """Whoever has the cards makes a few moves, or else the bot if the seat is its."""
        for _ in range(self.rng.randint(3, 15)):
            seq = game_of(table).seq
            views = {each: self.peek(each, table).view for each in self.devices}
            if mover := next((each for each, view in views.items() if view and view.legal), None):
                self.send(table, mover, "moves", {"move": self.rng.choice(views[mover].legal), "seq": seq})
            bots.bot_move(table=table, seq=seq)
            if table.duplicate:
                duplicate.finish_deal(round=table.round, rng=self.rng)
            if game_of(table).seq == seq:
                break
            self.check()

    def substitute(self, table, device):
        self.send(
            table, None, f"seats/{self.rng.randrange(3)}/forfeit", {"then": "substitute", "substitute": "Substitute"}
        )

    def redeal(self, table, device):
        self.send(table, None, "corrections", {"kind": "redeal", "deal": game_of(table).deal, "reason": "A slip"})

    def check(self):
        for each in Handover.objects.exclude(pk__in=self.asked):
            self.asked[each.pk] = set(each.waiting_for)
        for table in Table.objects.playing():
            details = {device.visitor.device: self.peek(device, table) for device in self.devices}
            holders = {device: each for device, each in details.items() if each.view and each.view.seat is not None}
            assert len(holders) == len({each.me for each in holders.values()}), "two devices show one hand"
            for device, detail in holders.items():
                self.note_shown(table, detail, device)
        for player in Player.objects.prefetch_related("sign_ins"):
            assert sorted(player.devices) == sorted(each.device for each in player.sign_ins.all() if not each.ended_at)
            assert len(player.devices) <= limits.DEVICES

    def note_shown(self, table, detail, device):
        game = detail.game
        cards = ("every table", game.deal) if table.duplicate else (table.pk, game.deal_seq)
        seen_by = self.shown[cards, table.pk, detail.me]
        if device not in seen_by:
            seen_another = any(device in others for (deal, *_), others in self.shown.items() if deal == cards)
            if seen_by or seen_another:
                asks = Handover.objects.filter(seat__table=table, seat__number=detail.me, deal=game.deal, device=device)
                asked = self.asked[asks.last().pk] if asks else None
                assert asked, "a hand moved, and nobody was asked"
                assert asked <= self.agreed[asks.last().pk] - {detail.me}, "a hand moved without consent"
                self.done["consent"] += 1
            seen_by.add(device)


def run(night, seed, steps):
    room = Room(night, Random(seed), same_cards=seed % 2 == 1, opened=seed % 4 != 1)
    try:
        for _ in range(steps):
            room.act()
    except BaseException:
        print(f"Seed {seed}:", *room.api.log, sep="\n")
        raise
    return room.done


def test_a_short_while_in_which_a_hand_moves(night):
    assert run(night, 0, 15)["consent"]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(1, 5))
def test_a_long_while(night, seed):
    assert {"sign_in", "sign_out", "play_here", "answer", "play"} <= set(+run(night, seed, 200))
