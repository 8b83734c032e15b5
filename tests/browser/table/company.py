"""A tournament table whose players move through the API, for tests that need a position quickly."""

from itertools import count

from tournaments.common.web.cookies import DEVICE_COOKIE

LONG_NAMES = [
    "Abdulrahman Al-Khatib",
    "Małgorzata Wiśniewska",
    "عبد الرحمن الخطيب",
    "Abdulrahman Al-Khalil",
    "Małgorzata Mróz",
    "Ruth",
    "Omar",
]


class Company:
    _numbers = count(1)

    def __init__(self, server, organizer, game, names, slug="pads", **rules):
        self.server, self.organizer = server, organizer
        # New members each time, whose first device needs nobody's consent.
        number = next(self._numbers)
        names = [name.replace(" ", f" {number} ", 1) if " " in name else f"{name} {number}" for name in names]
        self.tournament, self.key, links = server.start_table(organizer, slug, game, names, **rules)
        self.tokens = [server.api("POST", "devices/", {"link": link})["token"] for link in links]
        for seat in range(len(links)):
            self.send(seat, "play-here/")

    def send(self, seat, route, body=None):
        return self.server.api("POST", f"tables/{self.key}/{route}", body, self.tokens[seat])

    def seen(self, seat=None):
        return self.server.api("GET", f"tables/{self.key}/", token=None if seat is None else self.tokens[seat])

    @property
    def turn(self):
        return self.seen()["view"]["turn"]

    def move(self, move=None):
        seen = self.seen(self.turn)
        return self.send(seen["me"], "moves/", {"move": move or seen["view"]["legal"][0], "seq": seen["seq"]})

    def play_until(self, reached):
        """Stops at the first position whose public view `reached` accepts."""
        view = self.seen()["view"]
        while not reached(view):
            view = self.move()["view"]

    def announce(self, text):
        self.server.api("PUT", f"tournaments/{self.tournament}/announcement/", {"text": text}, self.organizer)

    def open(self, page, seat, language="en"):
        """Opens the table in a page, as the device that holds this seat."""
        cookies = {DEVICE_COOKIE: self.tokens[seat], "django_language": language}
        page.context.add_cookies([{"name": k, "value": v, "url": self.server.url} for k, v in cookies.items()])
        page.goto(f"{self.server.url}/g/{self.key}/")
        return page
