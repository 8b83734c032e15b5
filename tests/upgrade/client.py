"""An organizer and the club's phones, using a running site through its API alone."""

import json
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.processes import eventually


class Client:
    def __init__(self, server, club):
        """`club` has the organizers' tokens, and each device's by its player's name."""
        self.server, self.club = server, club

    def send(self, method, path, body=None, by=None):
        """Make a request that must succeed, from the device of `by`, or else as the first organizer."""
        token = self.club["devices"][by] if by else self.club["organizers"]["halina"]["token"]
        return self.server.api(method, path, body, token)

    def post(self, path, body=None, by=None):
        return self.send("POST", path, body, by)

    def get(self, path, by=None):
        """Read a resource, or all of a list's rows, with the site's own address taken out of links."""
        found = self.send("GET", f"{path}{'&' if '?' in path else '?'}page_size=1000", by=by)
        if isinstance(found, str):
            found = [json.loads(line) for line in found.splitlines()]
        elif isinstance(found, dict) and {"count", "results"} <= found.keys():
            assert found["count"] == len(found["results"])
            found = found["results"]
        return json.loads(json.dumps(found).replace(self.server.url, ""))

    def raw(self, method, path, content=None, **headers):
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=30)) as connection:
            connection.request(method, path, content, headers)
            response = connection.getresponse()
            text = response.read().decode()
        cookies = SimpleCookie("; ".join(each.partition(";")[0] for each in response.headers.get_all("Set-Cookie", [])))
        return response.status, text, {name: each.value for name, each in cookies.items()}

    def upload(self, path, text):
        token = self.club["organizers"]["halina"]["token"]
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/octet-stream"}
        status, answer, _ = self.raw("POST", f"/api/clubs/cafe/{path}", text.encode(), **headers)
        assert status < 300, answer
        return json.loads(answer)

    def submit(self, path, **fields):
        """Open a page in a new browser and send its form. Returns the browser's cookies."""
        cookies = self.raw("GET", path)[2]
        form = urlencode({**fields, "csrfmiddlewaretoken": cookies["csrftoken"]})
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": cookie_header(cookies)}
        status, text, more = self.raw("POST", path, form, **headers)
        assert status in (302, 303), text
        return cookies | more

    def root(self, tournament):
        return f"tournaments/{self.club['tournaments'][tournament]}/"

    def tables(self, tournament, number=1):
        """The API path of each table in a round."""
        return [f"tables/{each['key']}/" for each in self.get(f"{self.root(tournament)}rounds/{number}/tables/")]

    def start_round(self, tournament):
        number = self.post(f"{self.root(tournament)}rounds/")["number"]
        self.post(f"{self.root(tournament)}rounds/{number}/start/")
        return self.tables(tournament, number)

    def names(self, table):
        return [seat["name"] for seat in self.get(table)["seats"]]

    def progress(self, table):
        return self.get(table)["progress"]

    def next_move(self, table, deal=None):
        """Who is to move, and a legal move that depends on the position alone. None once the deal is over."""
        person = next(seat["name"] for seat in self.get(table)["seats"] if not seat["bot"])

        def person_to_move():
            seen = self.get(table, by=person)
            view = seen["view"]
            if not view or view["phase"] == "over" or deal not in (None, seen["progress"]["deal"]):
                return [None]
            seat = seen["seats"][view["turn"]]
            return not seat["bot"] and [seat["name"]]

        (name,) = eventually(person_to_move)
        if name is None:
            return None
        seen = self.get(table, by=name)
        view = seen["view"]
        move = view["legal"][(view["turn"] + sum(view["held"])) % len(view["legal"])]
        return name, {"move": move, "seq": seen["seq"], "request_id": f"move-{seen['seq']}"}

    def move(self, table, count=1):
        for _ in range(count):
            name, body = self.next_move(table)
            self.post(f"{table}moves/", body, by=name)

    def play_deal(self, table, number):
        """Play the rest of a deal. Returns the last move made, with who made it."""
        last = None
        while chosen := self.next_move(table, number):
            self.post(f"{table}moves/", chosen[1], by=chosen[0])
            last = chosen
        return last

    def finish_deal(self, tables, number):
        """Play a deal at all these tables, and wait until each shows its result."""
        for table in tables:
            self.play_deal(table, number)
        for table in tables:
            eventually(lambda table=table: len(self.get(f"{table}deals/")) >= number)

    def play_out(self, tables):
        while playing := [table for table in tables if not self.progress(table)["finished_at"]]:
            number = min(self.progress(table)["deal"] for table in playing)
            self.finish_deal(playing, number)


def cookie_header(cookies):
    return "; ".join(f"{name}={value}" for name, value in cookies.items())
