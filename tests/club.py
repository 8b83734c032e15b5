"""A club with an organizer, and short ways to reach a point in its evening."""

from random import Random

from django.test import Client
from rest_framework.test import APIClient

from games import event_types
from games.models import Game
from tests.processes import PASSWORD
from tournaments.clubs import services as clubs_services
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.members.signing_out import running_seats
from tournaments.common.visitors import Visitor
from tournaments.common.web.cookies import DEVICE_COOKIE
from tournaments.competition.desk.selectors import describe_entries, history_of
from tournaments.competition.entrants import services as entrants_services
from tournaments.competition.results.state import TournamentState
from tournaments.competition.rounds import previews
from tournaments.competition.rounds import services as rounds_services
from tournaments.competition.setup import services as setup_services
from tournaments.models import Table
from tournaments.ratings import job
from tournaments.tables.play import duplicate
from tournaments.tables.play import services as play_services
from tournaments.tables.seats import devices, handovers
from tournaments.tokens import digest, new_token

NAMES = ["Ala", "Błażej", "ليلى", "Omar", "Ruth", "Sam", "Tarek", "Zofia", "Nadim", "Owen"]


class Phone:
    """One device, reachable as a visitor, a browser and an API client."""

    def __init__(self, player=None, token=None):
        self.token = token or new_token()
        self.visitor = Visitor(device=digest(self.token))
        self.pages = Client()
        self.pages.cookies[DEVICE_COOKIE] = self.token
        self.api = APIClient(headers={"Authorization": f"Token {self.token}"})
        if player:
            self.claim(player)

    def claim(self, player):
        """Sign in, and ask to play here at every table where the player is playing."""
        self.sign_in(player)
        for seat in running_seats(player):
            devices.play_here(table=seat.table, visitor=self.visitor)

    def sign_in(self, player):
        devices.claim(player=player, device=self.visitor.device)
        return self

    def sees(self, table):
        return handovers.open_table(table=table, visitor=self.visitor)

    def move(self, table, move=None):
        detail = self.sees(table)
        move = move or detail.view.legal[0]
        return play_services.make_move(table=table, visitor=self.visitor, move=move, seen_seq=detail.game.seq)[0]


class ClubNight:
    def __init__(self, slug="cafe"):
        self.club = clubs_services.create_club(name=slug.title(), slug=slug)
        self.account = accounts_services.new_account(username=slug, password=PASSWORD)
        accounts_services.accept_invitation(
            token=accounts_services.invite(club=self.club).split("/")[-2], account=self.account, club_name=""
        )
        self.visitor = Visitor(self.account)
        self.pages = Client()
        self.pages.force_login(self.account)
        self.api = APIClient(headers={"Authorization": f"Token {accounts_services.issue_token(account=self.account)}"})
        self.rng = Random(5)
        # Set by a test that changes rows behind the product's back.
        self.tampered = False

    def tournament(self, game="planowanie", names=NAMES[:4], round_count=3, table_size=4, settings=None, **options):
        """`settings` are further keywords for `create_tournament`."""
        settings = settings or {}
        tournament = setup_services.create_tournament(
            club=self.club,
            by=self.account,
            name="Thursday",
            game=game,
            options=options,
            round_count=None if "stages" in settings else round_count,
            table_size=table_size,
            seed=self.rng.getrandbits(32),
            **settings,
        )
        entrants_services.enter(tournament=tournament, by=self.account, names="\n".join(names), rng=self.rng)
        return tournament

    def start(self, tournament):
        number = previews.draw_round(tournament=tournament).number
        round = rounds_services.start_round(tournament=tournament, number=number, by=self.account, rng=self.rng)
        return list(round.tables.select_related("tournament"))

    def play_round(self, tournament):
        tables = self.start(tournament)
        for table in tables:
            play_services.play_out(table=table, rng=self.rng)
        return tables

    def table(self, game="planowanie", **settings):
        """A running table, and its players' phones in seat order."""
        (table,) = self.start(self.tournament(game, **settings))
        return table, [Phone(seat.player) for seat in table.seats.all()]


def game_of(table):
    return Game.objects.get(pk=table.game_id)


def recompute_ratings(club_id, pool):
    job.forget_ratings(club_id, pool)
    job.update_ratings(club_id, pool)


def rows_of(tournament):
    return [each.placed.row for each in TournamentState.of(tournament).ranked]


def ranks_of(tournament):
    state = TournamentState.of(tournament)
    return {state.entries[each.placed.row.entrant].name: each.rank for each in state.ranked}


def latest_history(tournament):
    return describe_entries(history_of(tournament)[:1])[0].text


def numbered(count, pairs=False):
    return [f"P{number:02} / Q{number:02}" if pairs else f"P{number:02}" for number in range(1, count + 1)]


def names_at(table):
    return list(dict.fromkeys(seat.entrant.name for seat in table.seats.all() if seat.entrant))


def entrant(tournament, name):
    return next(each for each in tournament.entrants.all() if name in (each.name, each.player.name))


def finish_tables(tables, score):
    """Finishes each game with `score(seat)` for each seat, through its log, for tests in which cards do not matter.

    Not every set of scores could come from play, so a game gets level totals, and penalties make the difference."""
    playing = set(Table.objects.playing().filter(pk__in=[table.pk for table in tables]).values_list("pk", flat=True))
    tables = [table for table in tables if table.pk in playing]
    # Duplicate takes no totals, so there the bots play every deal.
    while unfinished := [table for table in tables if table.duplicate and not game_of(table).finished_at]:
        for table in unfinished:
            play_services.play_out(table=table)
        duplicate.finish_deal(round=unfinished[0].round, rng=Random(game_of(unfinished[0]).seq))
    for table in tables:
        with play_services.playing(table, simulated=True) as (writer, seats):
            if not table.duplicate:
                writer.amend(event_types.TOTALS, data={"totals": [0] * len(seats), "deals": writer.game.deal_count})
            for seat, total in zip(seats, writer.state.totals(), strict=True):
                if points := score(seat) - total:
                    writer.amend(event_types.PENALTY, seat=seat.number, data={"points": points})


def by_number(seat):
    """The lower the number in a name, the better its score."""
    return -int(seat.name[1:]) if seat.player else -100


def play_moves(table, phones, count):
    for _ in range(count):
        phones[game_of(table).turn].move(table)


def finish_deal(table, phones):
    finished = game_of(table).deals_finished
    while game_of(table).deals_finished == finished:
        play_moves(table, phones, 1)


def takes_all(seat, size, seats=4):
    """A Planowanie tally in which one seat scores `size` + 10, and the others lose a point."""
    return {
        "bids": [size if each == seat else 1 for each in range(seats)],
        "tricks": [size * (each == seat) for each in range(seats)],
    }


def enter(api, table, deal, tally, **more):
    return api.post(f"/api/tables/{table.key}/scorepad/", {"deal": deal, "tally": tally, **more})


def correct(night, table, kind, **more):
    return night.api.post(f"/api/tables/{table.key}/corrections/", {"kind": kind, "reason": "A slip", **more})
