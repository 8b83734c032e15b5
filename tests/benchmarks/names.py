"""Listing and searching 10,000 invented members in Polish. In this process. Milliseconds."""

from random import Random

from django.db import transaction

from tests.benchmarks.timing import start_django, time_requests, timed


def measure():
    from tests.club import ClubNight, Phone

    night, rng = ClubNight(), Random()
    alphabets = ("aąbcćdeęfgijklłmnoóprsśtuwzżź", "اأإآبتجحدرسعفقكلمنهوي")

    def word(letters):
        return "".join(rng.choices(letters, k=8)).title()

    names = [f"{word(letters)} {word(letters)}" for letters in rng.choices(alphabets, k=10_000)]
    page, polish = night.tournament(names=names).get_absolute_url(), {"Accept-Language": "pl"}
    member = Phone(night.club.members.first())

    def get(path, client=night.pages):
        return lambda: client.get(path, headers=polish)

    get("/c/cafe/members/")()
    print(f"  {'A first search':<32}{timed(get('/c/cafe/members/?q=lu'), 1)[0]:>8,.0f}")
    time_requests(
        {
            "Members, page 50": get("/c/cafe/members/?page=50"),
            "Searching them": get("/c/cafe/members/?q=lu"),
            "Members, API": get("/api/clubs/cafe/players/?page=50", night.api),
            "Entrants, page 50": get(f"{page}entrants/?page=50"),
            "Searching entrants": get(f"{page}entrants/?q=lu"),
            "Names offered for a seat": get("/c/cafe/keep-score/players/?typing=lu&player=lu", member.pages),
        }
    )


def run():
    start_django()
    from django.conf import settings

    settings.ALLOWED_HOSTS = ["testserver"]
    with transaction.atomic():
        measure()
