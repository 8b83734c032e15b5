"""The table in routes.txt, and a club with something at each of its addresses."""

import io
import json
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from django.db import transaction

from tests import daily
from tests.club import Phone, correct, finish_deal, play_moves
from tests.games.samples import PLANOWANIE
from tests.kitchen import fill, verdict
from tests.reviews import do_all_jobs, known_verdicts
from tournaments.clubs.accounts import passwords
from tournaments.clubs.accounts import services as accounts_services
from tournaments.clubs.hosting import services as hosting_services
from tournaments.clubs.members import services as members_services
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.fixtures import publishing as fixtures_publishing
from tournaments.competition.group_links import services as group_links_services
from tournaments.competition.group_links.selectors import link_of
from tournaments.competition.leagues import services as leagues_services
from tournaments.competition.registration import services as registration_services
from tournaments.competition.results import publishing
from tournaments.competition.rounds.schedule import Schedule
from tournaments.exchange.near_names import Answers
from tournaments.exchange.parsers.results.options import Options
from tournaments.exchange.past_results import services as past_results_services
from tournaments.exchange.records import services as records_services
from tournaments.models import Accuracy, Mistake, Retry, Season, Table, Tournament
from tournaments.ratings.job import update_ratings
from tournaments.tables.analysis import services as analysis_services
from tournaments.tables.friendlies import services as friendlies_services
from tournaments.tables.kitchen.services import keep_score
from tournaments.tables.scorepad import codes


class Route(NamedTuple):
    path: str
    method: str
    audience: str
    body: dict

    @property
    def in_api(self):
        return self.path.startswith("/api/") and self.path not in ("/api/", "/api/docs/")


def _read():
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines():
        if line.startswith("/"):
            words, brace, body = line.partition(' {"')
            path, *audiences = words.split()
            pairs = (
                [each.split("=") for each in audiences]
                if "=" in audiences[0]
                else zip(("get", "post"), audiences, strict=True)
            )
            yield from (Route(path, *pair, json.loads(brace + body) if body else {}) for pair in pairs)


ROUTES = list(_read())
FORM = {"bot": "", "seq": 1, "move": "0"}


def visit(route, ids, pages, api, form=FORM):
    """Leaves no trace, in the database or in the browser."""
    path, cookies = route.path.format(**ids), pages.cookies.__class__(pages.cookies)
    with transaction.atomic():
        if route.in_api:
            reply = api.get(path) if route.method == "get" else getattr(api, route.method)(path, route.body)
        elif route.method == "get":
            reply = pages.get(path)
        else:
            reply = pages.post(path, route.body, "application/json") if route.body else pages.post(path, form)
        content = b"".join(reply.streaming_content) if reply.streaming else reply.content
        transaction.set_rollback(True)
    pages.cookies = cookies
    return reply, content.decode(errors="replace")


def last_part(link):
    return link.split("/")[-2]


class World:
    """Unless names are given, every name in it is Arabic, so that any Latin word on a page is the site's own."""

    def __init__(self, night, players=8, past_games=2, names=None):
        names = names or [f"لاعب {number}" for number in range(players)]
        club, account = night.club, night.account
        finished = night.tournament(
            names=names,
            max_hand=1,
            # So that every seat has a decision to review.
            hook=False,
            settings={"stages": [StagePlan("swiss", 1), StagePlan("knockout", cut=players // 2)]},
        )
        while Schedule(finished).next_stage:
            night.play_round(finished)
        publishing.publish(tournament=finished, by=account)
        self.tournament = night.tournament(names=names, max_hand=2)
        self.table, other, *_ = night.start(self.tournament)
        self.phones = [Phone(seat.player) for seat in self.table.seats.all()]
        self.seated, self.neighbour = self.phones[0], Phone(other.seats.first().player)
        finish_deal(self.table, self.phones)
        play_moves(self.table, self.phones, 4)
        assert correct(night, self.table, "penalty", seat=1, points=5, reason="تأخير").status_code == 201
        analysis_services.request_analysis(table=self.table, deal=1)
        seats = list(self.table.seats.all())
        mistake = self._review(finished.tables.filter(seats__player=seats[0].player).first(), seats[0].player)
        (scored,) = night.start(
            night.tournament(names=[seat.name for seat in seats], max_hand=2, settings={"real_cards": True})
        )
        replaced = codes.code_of(tournament=scored.tournament, owner=scored)
        league = night.tournament(names=names, max_hand=1, settings={"stages": [StagePlan("league", min_games=2)]})
        entrants = [league.entrants.get(player=seat.player).pk for seat in seats]
        league_game = leagues_services.start_game(
            tournament=league, visitor=night.visitor, entrants=entrants, real_cards=True
        )
        stages = [StagePlan("rotation", 1, fixtures=True), StagePlan("knockout", cut=4, fixtures=True)]
        cup = night.tournament(
            names=[seat.name for seat in seats], max_hand=1, settings={"stages": stages, "real_cards": True}
        )
        fixtures_publishing.publish_fixtures(tournament=cup, by=account)
        kitchen = keep_score(
            club=club,
            visitor=self.seated.visitor,
            game="planowanie",
            options={"max_hand": 1},
            players=[seat.player_id for seat in seats],
            rated=True,
        )
        fill(self.seated.api, kitchen)
        assert verdict(self.phones[1].api, kitchen, agree=False).status_code == 200
        self.friendly = friendlies_services.open_table(club=club, visitor=self.seated.visitor, game="trix", options={})
        friendlies_services.sit_down(table=self.friendly, number=1, visitor=Phone().visitor, name="ضيف")
        todays_deal = daily.play(self.seated)
        records_services.import_games(
            club=club, file=io.BytesIO(json.dumps({**PLANOWANIE, "players": names[:2]}).encode())
        )
        for first in range(0, past_games, 25_000):
            rows = [
                f"{date(1970, 1, 1) + timedelta(game // 10)},{game},{name},{night.rng.randrange(99)}"
                for game in range(first, min(first + 25_000, past_games))
                for name in night.rng.sample(names, 4)
            ]
            data, options = "\n".join(["date,game,player,score", *rows]).encode(), Options(game="planowanie")
            layouts = past_results_services.find_layouts(club=club, data=data, options=options)
            past_results_services.import_results(club=club, layouts=layouts, options=options, answers=Answers())
        update_ratings(club.pk, "planowanie")
        season = Season.objects.create(club=club, name="موسم")
        season.tournaments.add(finished)
        registration_services.set_open(tournament=self.tournament, by=account, open=True)
        for link in (link_of(club), link_of(self.tournament)):
            for player in club.members.filter(entries__tournament=self.tournament)[: players // 2]:
                group_links_services.ask(link=link, player_id=player.pk, device=f"{link.pk} {player.pk}", address="")
        Tournament.objects.filter(club=club).update(name="بطولة")
        club.name, account.username = "نادي", "منظم"
        club.save()
        account.save()
        self.ids = {
            "tournament": self.tournament.key,
            "finished": finished.key,
            "league": league.key,
            "cup": cup.key,
            "fixture": cup.fixtures.first().pk,
            "league_game": league_game.key,
            "table": self.table.key,
            "scored": scored.key,
            "scored_in": scored.tournament.key,
            "replaced_code": replaced.key,
            "code_id": codes.replace_code(tournament=scored.tournament, code=replaced, by=account).pk,
            "daily": todays_deal.key,
            "kitchen": kitchen.key,
            "friendly": self.friendly.key,
            "imported": Table.objects.exclude(fingerprint=None).get(club=club).key,
            "application": self.tournament.applications.create(device="unknown", name=names[0]).pk,
            "entrant": seats[0].entrant_id,
            "player": seats[0].player_id,
            "spelling": seats[0].player.spellings.create(club=club, name="سامي", name_key="سامي").pk,
            "sign_in": seats[0].player.sign_ins.get().pk,
            "mistake": mistake.pk,
            "season": season.pk,
            "past": club.past_imports.first().pk,
            "account": account.pk,
            "personal_link": last_part(members_services.issue_links(players=[seats[1].player])[0]),
            "registration": self.tournament.registration,
            "group_link": link.key,
            "invitation": last_part(accounts_services.invite(club=club)),
            "club_invitation": hosting_services.invite_club().invitation.pk,
            "reset": last_part(passwords.reset_link(username=account.username)),
        }

    def _review(self, table, player):
        """Analyses a game that the bots played, and returns a mistake in it that is made to be this player's."""
        analysis_services.request_review(table=table)
        with known_verdicts():
            do_all_jobs()
        analysis, seat = table.analyses.first(), table.seats.get(player=player)
        number, _, move, *_ = next(each for each in analysis.decisions if each[1] == seat.number)
        Accuracy.objects.filter(seat=seat).update(by_bot=False)
        fields = {"seat": seat, "by_bot": False, "move": move, "better": "1", "loss": 5, "grade": "slip"}
        mistake, _ = Mistake.objects.update_or_create(fields, analysis=analysis, number=number)
        Retry.objects.create(mistake=mistake, tries=1, move=move)
        return mistake
