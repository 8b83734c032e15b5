"""A league of 1,000 invented players and 20,000 games: its pages and API routes, in this process. Milliseconds."""

from random import Random

from django.db import transaction

from tests.benchmarks.timing import finished_games, start_django, time_requests


def fill(tournament, games):
    """Add confirmed games."""
    from tournaments.models import Seat, Table

    rng, round, entrants = Random(1), tournament.rounds.get(), list(tournament.entrants.values_list("pk", "player"))
    played = finished_games(rng, games)
    place = {"tournament": tournament, "round": round, "league": True, "real_cards": True, "verdict": "confirmed"}
    tables = Table.objects.bulk_create(Table(game=game, number=at, **place) for at, game in enumerate(played, 2))
    Seat.objects.bulk_create(
        Seat(table=table, number=number, entrant_id=entrant, player_id=player)
        for table in tables
        for number, (entrant, player) in enumerate(rng.sample(entrants, 4))
    )


def requests_in(league):
    """Return each request to time, by name."""
    phone, desk, page, path = league.phone(1), league.night.pages, league.page, league.path
    table, present = league.ids(1, 2, 3, 4), "&".join(f"present={each}" for each in league.ids(*range(2, 30)))

    def start_and_finish():
        key = phone.api.post(path + "tables/", {"entrants": table}).json()["key"]
        return league.api.post(f"/api/tables/{key}/result/", {"totals": [0, 1, 2, 3]})

    return {
        "Start a game, enter its result": start_and_finish,
        "Home": lambda: phone.pages.get("/"),
        "Who is here": lambda: phone.pages.get(page + "league/"),
        "Suggest from 29": lambda: phone.pages.get(f"{page}league/?{present}&suggest="),
        "Suggest from everyone, API": lambda: phone.api.post(path + "suggestion/"),
        "Opponents, API": lambda: phone.api.get(path + "opponents/"),
        "Games": lambda: phone.pages.get(page + "rounds/"),
        "Desk": lambda: desk.get(page + "desk/"),
        "Entrants": lambda: desk.get(page + "entrants/"),
        "Format": lambda: desk.get(page + "format/"),
        "Bracket": lambda: desk.get(page + "bracket/"),
        "Standings": lambda: phone.pages.get(page),
        "Standings, API": lambda: phone.api.get(path + "standings/"),
        "Embedded standings": lambda: phone.pages.get(page + "embed/"),
        "Table for print, Excel": lambda: phone.pages.get(page + "standings-table.xlsx"),
    }


def run(players=1_000, games=20_000):
    start_django()
    from django.conf import settings

    from tests.club import ClubNight
    from tests.tournaments.competition.leagues.league import FINAL, SmallLeague

    settings.ALLOWED_HOSTS = ["testserver"]
    with transaction.atomic():
        league = SmallLeague(ClubNight(), players, FINAL, min_games=10)
        league.play(1, 2)
        fill(league.tournament, games)
        time_requests(requests_in(league))
        transaction.set_rollback(True)
