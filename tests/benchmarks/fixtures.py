"""A cup of 1,000 invented players, in 125 groups and a knockout, half played: pages and API routes. Milliseconds."""

from django.db import transaction

from tests.benchmarks.timing import start_django, time_requests, timed


def requests_in(cup):
    """Return each request to time, by name."""
    ready = cup.fixtures(status="ready")
    phone, desk, page = cup.phone(cup.sides(ready[0])[0]), cup.night.pages, f"/t/{cup.tournament.key}/"
    return {
        "Home": lambda: phone.pages.get("/"),
        "Fixtures": lambda: phone.pages.get(page + "fixtures/"),
        "One fixture": lambda: phone.pages.get(f"{page}fixtures/{ready[0]['id']}/"),
        "Standings": lambda: phone.pages.get(page),
        "Bracket": lambda: phone.pages.get(page + "bracket/"),
        "Desk": lambda: desk.get(page + "desk/"),
        "Fixtures, API": lambda: phone.api.get(cup.path + "fixtures/"),
        "Calendar": lambda: phone.api.get(cup.path + "calendar.ics"),
        "Start a match": lambda: cup.start(ready.pop()),
    }


def run(players=1_000):
    start_django()
    from django.conf import settings

    from tests.club import ClubNight
    from tests.tournaments.competition.cups import Cup, groups, knockout

    settings.ALLOWED_HOSTS = ["testserver"]
    with transaction.atomic():
        cup = Cup(ClubNight(), players // 2, groups(players // 8), knockout(), publish=False)
        print(f"  {'Publish':<32}{timed(lambda: cup.api.post(cup.path + 'fixtures/'))[0]:>8,.0f}", flush=True)
        for round in (1, 2, 3):
            cup.api.patch(cup.path + "fixtures/", {"round": round, "starts_at": "2031-03-06T19:00Z"})
        for fixture in cup.fixtures(match=None):
            if fixture["group"] % 4 < 2:
                cup.play(fixture)
        time_requests(requests_in(cup))
        transaction.set_rollback(True)
