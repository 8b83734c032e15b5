"""A group link with 1,000 and 10,000 invented pairs, of whom 200 people ask at once. In this process. Milliseconds."""

from django.db import transaction

from tests.benchmarks.timing import start_django, time_requests, timed


def measure(pairs):
    from tests.club import ClubNight, Phone
    from tests.tournaments.competition.group_links.posted_link import PostedLink

    night = ClubNight()
    names = [f"Łucja {number} / ليلى {number}" for number in range(pairs)]
    posted = PostedLink(night, tournament := night.tournament("trix", names, partners=True))
    phones = {pk: Phone() for pk in night.club.members.values_list("pk", flat=True)[:200]}
    picks = iter(phones.items())

    def pick():
        player, phone = next(picks)
        phone.pages.post(posted.path, {"player": player})

    print(f"  {pairs:,} pairs\n  {'Picking a name':<32}{timed(pick, len(phones))[0]:>8,.0f}")
    time_requests(
        {
            "The list of names": lambda: Phone().pages.get(posted.path),
            "Searching": lambda: Phone().pages.get(posted.path, {"q": "lucja 99"}),
            "The wait": lambda: phones[min(phones)].pages.get(posted.path),
            "The organizer's page": lambda: night.pages.get(posted.page),
            "The desk": lambda: night.pages.get(f"/t/{tournament.key}/desk/"),
        }
    )
    button = posted.button("Let 200 people in")
    took, reply = timed(lambda: posted.press(button))
    assert (reply.status_code, posted.waiting()) == (204, [])
    print(f"  {'Letting 200 in':<32}{took:>8,.0f}")


def run():
    start_django()
    from django.conf import settings

    settings.ALLOWED_HOSTS = ["testserver"]
    for pairs in (1_000, 10_000):
        with transaction.atomic():
            measure(pairs)
            transaction.set_rollback(True)
