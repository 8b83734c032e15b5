"""Make the upgrade fixtures by playing an invented club's year on a checkout of commit c309024, the first release.

    python -m tests.upgrade.make_fixtures CHECKOUT

It is kept as a record of what the fixtures hold. Never make them again to pass a test, nor with any other commit."""

import json
import lzma
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.processes import PASSWORD, Server, environment, eventually
from tests.servers import free_port
from tests.upgrade.client import Client
from tests.upgrade.fixtures import FOLDER, unpack_data_folder

NAMES = ["Ala", "Błażej", "ليلى", "Omar", "Ruth", "Sam", "Tarek", "Zofia", "Nadim"]
ERASED, MERGED, KEPT = "Wanda Znikoma", "Owen Prise", "Owen Price"
SHORT = {"max_hand": 3}
PAST_RESULTS = f"""date,game,player,score
2024-03-15,1,Ala,84
2024-03-15,1,Omar,61
2024-03-15,1,{MERGED},61
2024-03-15,1,{ERASED},-3
2024-03-22,1,Ruth,70
2024-03-22,1,Ala,55
2024-03-22,1,Halszka,12
"""
KINGDOM = [
    {"contract": "queens", "taken": [1, 0, 3, 0], "doubled": [{"card": "QS", "by": 1, "taker": 2}], "first": 2},
    {"contract": "king", "taken": [0, 1, 0, 0]},
    {"contract": "diamonds", "taken": [2, 3, 4, 4]},
    {"contract": "trix", "out": [2, 0, 3, 1]},
    {"contract": "tricks", "taken": [5, 3, 4, 1]},
]


class Organizer(Client):
    def create(self, tournament, names, game="planowanie", rules=SHORT, **settings):
        """Create a tournament, enter these people, and sign in those who have no device yet."""
        body = {"club": "cafe", "name": tournament.capitalize(), "game": game, "rules": rules, **settings}
        self.club["tournaments"][tournament] = self.post("tournaments/", body)["key"]
        self.post(f"{self.root(tournament)}entrants/", {"names": names})
        for entry in names:
            for name in entry.split(" / "):
                self.sign_in(name)
        return self.root(tournament)

    def sign_in(self, name):
        if name not in self.club["devices"]:
            link = self.link(name, "marek" if name in NAMES[::2] else "halina")
            self.club["devices"][name] = self.server.api("POST", "devices/", {"link": link})["token"]

    def link(self, name, organizer):
        token = self.club["organizers"][organizer]["token"]
        link = urlsplit(self.server.api("POST", f"players/{self.player(name)}/links/", None, token)["link"]).path
        self.club["organizers"][organizer]["links"][name] = link
        return link

    def player(self, name):
        return next(each["id"] for each in self.get("clubs/cafe/players/") if each["name"] == name)

    def entrant(self, root, name):
        return next(f"{root}entrants/{each['id']}/" for each in self.get(f"{root}entrants/") if each["name"] == name)

    def correct(self, table, kind, reason="A slip at the table", **change):
        self.post(f"{table}corrections/", {"kind": kind, "reason": reason, **change})

    def register(self, link, name):
        self.club["devices"][f"{name}, registering"] = self.server.api(
            "POST", "registrations/", {"link": link, "name": name}
        )["token"]


def found_club(server):
    club = {"organizers": {}, "devices": {}, "tournaments": {}, "tables": {}, "held": {}}
    site, link = Organizer(server, club), server.invitation
    for name in ("halina", "marek"):
        account = {"username": name, "password": f"{PASSWORD} for {name}"}
        token = server.api("POST", "invitations/", {"link": link, "club_name": "Cafe", **account})["token"]
        cookies = site.submit("/sign-in/", **account)
        club["organizers"][name] = {"password": account["password"], "token": token, "cookies": cookies, "links": {}}
        link = site.post("clubs/cafe/invitations/")["link"]
    club["invitation"] = urlsplit(link).path
    site.send("PATCH", "clubs/cafe/", {"name": "The Invented Café", "time_zone": "Europe/Warsaw"})
    site.upload("roster/", f"name,email\nAla,ala@example.org\n{ERASED},wanda@example.org\nIda,\nJonas,\nKasia,\n")
    site.upload("past-imports/?game=planowanie", PAST_RESULTS)
    return site


def corrected(site):
    """Online Planowanie with most kinds of correction, a withdrawn round, and a second edition."""
    root = site.create("corrected", [*NAMES[:6], ERASED, KEPT], rounds=2)
    one, two = site.start_round("corrected")
    site.move(one, 6)
    site.correct(one, "take_back", seq=site.get(one)["seq"])
    site.play_deal(one, 1)
    site.move(one, 2)
    site.correct(one, "redeal", deal=2)
    site.correct(one, "penalty", seat=1, points=5, reason=f"{ERASED} saw the revoke")
    site.play_deal(two, 1)
    site.post(f"{two}end/")
    site.correct(two, "resume")
    site.play_out([one, two])
    site.correct(one, "tally", deal=1, tally={"bids": [3, 1, 0, 0], "tricks": [3, 0, 0, 0]})
    site.correct(two, "void", deal=2)
    site.correct(two, "forfeit", seat=0)
    site.correct(two, "lift_forfeit", seat=0)
    site.start_round("corrected")
    site.send("DELETE", f"{root}rounds/2/")
    site.post(f"{site.entrant(root, 'Sam')}substitute/", {"name": "Tarek"})
    site.sign_in("Tarek")
    one, two = site.start_round("corrected")
    site.play_deal(one, 1)
    site.post(f"{one}seats/2/forfeit/", {"then": "bot"})
    site.play_out([one, two])
    site.post(f"{root}publish/")
    site.correct(two, "penalty", seat=3, points=40)
    site.post(f"{two}deals/1/analysis/")
    eventually(lambda: site.get(f"{two}deals/1/analysis/")["finished"], 120)
    site.club["tables"]["analysed"] = two


def paper(site):
    """Trix with real cards: a scorepad, totals, wrong seats and a sitter, and a second round that is under way."""
    root = site.create("paper", NAMES, "trix", {"kingdoms": 1, "doubling": True}, rounds=3, real_cards=True)
    one, two = site.start_round("paper")
    names = site.names(one)
    for number, tally in enumerate(KINGDOM, 1):
        site.post(f"{one}scorepad/", {"deal": number, "tally": tally, "request_id": f"deal-{number}"}, by=names[0])
    mend = {"deal": 5, "tally": {"contract": "tricks", "taken": [4, 3, 4, 2]}, "replaces": KINGDOM[4]}
    site.post(f"{one}scorepad/", mend, by=names[0])
    site.correct(one, "reseat", seat=0, player=site.player(names[1]), scores_follow=True)
    site.correct(two, "totals", totals=[120, -45, -75, 0])
    site.correct(two, "reseat", seat=3, player=site.player(names[3]))
    site.post(f"{root}confirm/")
    one, two = site.start_round("paper")
    scorer = site.names(one)[1]
    for number, tally in enumerate(KINGDOM, 1):
        site.post(f"{two}scorepad/", {"deal": number, "tally": tally}, by=site.names(two)[0])
        if number < 3:
            site.post(f"{one}scorepad/", {"deal": number, "tally": tally, "request_id": f"deal-{number}"}, by=scorer)
    site.send("PUT", f"{one}scorepad/draft/", {"deal": 3, "tally": {"contract": "diamonds"}}, by=scorer)
    site.send("PUT", f"{root}announcement/", {"text": "Tea is at nine"})


def knockout(site):
    """A table's winner goes home, and the next in line plays the final."""
    root = site.create("knockout", NAMES[:8], stages=[{"format": "knockout", "seeding": "hand"}])
    site.send("PUT", f"{root}seeds/", {"entrants": [each["id"] for each in site.get(f"{root}entrants/")][::-1]})
    one, two = site.start_round("knockout")
    site.play_out([one, two])
    winner = max(site.get(one)["seats"], key=lambda seat: seat["total"])["name"]
    site.correct(one, "penalty", seat=site.names(one).index(winner), points=-1)
    site.post(f"{site.entrant(root, winner)}replace/", {})
    site.play_out(site.start_round("knockout"))
    site.post(f"{root}publish/")


def by_score(site):
    """Ranked by score, with a short game, an absence, and penalties before a forfeit and in a withdrawn round."""
    root = site.create("by score", NAMES[:8], rounds=3, ranking="score")
    one, two = site.start_round("by score")
    site.play_deal(one, 1)
    site.post(f"{one}end/")
    site.play_out([two])
    site.send("PATCH", site.entrant(root, "Omar"), {"status": "withdrawn"})
    site.correct(site.start_round("by score")[0], "penalty", seat=0, points=7)
    site.send("DELETE", f"{root}rounds/2/")
    site.play_out(site.start_round("by score"))
    site.send("PATCH", site.entrant(root, "Omar"), {"status": "present"})
    one, two = site.start_round("by score")
    site.correct(one, "penalty", seat=0, points=50)
    site.post(f"{one}seats/0/forfeit/", {"then": "end"})
    site.play_out([two])
    site.post(f"{root}publish/")


def cancelled(site):
    """One person cancels before round 1, and another only ever waits."""
    root = site.create("cancelled", NAMES[:6], rounds=1, ranking="places", place_points=[5, 3, 2, 1])
    site.post(f"{root}cancel/", by="Ruth")
    site.send("PATCH", root, {"cap": 4})
    site.send("PATCH", site.entrant(root, "Sam"), {"status": "waiting"})
    site.play_out(site.start_round("cancelled"))
    site.post(f"{root}publish/")


def played_by_the_bot(site):
    root = site.create("played by the bot", NAMES[4:8], rounds=1)
    (table,) = site.start_round("played by the bot")
    site.send("PATCH", f"{table}seats/{site.names(table).index('Zofia')}/", {"bot": True})
    site.play_out([table])
    site.post(f"{root}publish/")


def half_played(site):
    """Partners Trix online with a move clock, stopped in the middle of a trick."""
    rules = {"partners": True, "complex": True, "doubling": True, "kingdoms": 1}
    site.create("half played", ["Ala / Omar", "Ruth / Sam"], "trix", rules, rounds=2, move_seconds=600)
    (table,) = site.start_round("half played")
    site.play_deal(table, 1)
    site.move(table, 11)


def new_device(site):
    """A player has changed device during a deal, and one of the other two has agreed."""
    site.create("new device", ["Ala", "Omar", "Ula"], rounds=1, table_size=3)
    (table,) = site.start_round("new device")
    site.move(table, 4)
    site.club["devices"]["Ula, before"] = site.club["devices"].pop("Ula")
    site.sign_in("Ula")
    site.post(f"{table}handovers/{site.get(table)['handovers'][0]['id']}/", {"agree": True}, by="Ala")


def previewed(site):
    """A Swiss with a cut, whose second round is drawn and swapped by hand, but not started."""
    stages = [{"format": "swiss", "rounds": 2}, {"format": "knockout", "cut": 4}]
    root = site.create("previewed", NAMES[1:], rules={"max_hand": 2}, stages=stages)
    site.play_out(site.start_round("previewed"))
    site.post(f"{root}rounds/")
    seated = [each["seats"][0]["entrant"] for each in site.get(f"{root}rounds/2/tables/")]
    site.post(f"{root}rounds/2/swap/", {"entrants": seated})


def registration(site):
    """Three places, all taken. Two people wait, and a member's name waits for approval."""
    root = site.create("registration", ["Ala"], cap=3, listed=False)
    link = site.send("PUT", f"{root}registration/", {"open": True})["link"]
    for name in ("Piotr", "Quentin", "Rania", "Samir", "Kasia"):
        site.register(link, name)
    site.club["registration"] = urlsplit(link).path


def start_duplicate(site, tournament, names=NAMES[:6], rules=SHORT, **settings):
    stages = [{"format": "rotation", "rounds": 2, "duplicate": True}]
    site.create(tournament, names, rules=rules, stages=stages, **{"table_size": 3, **settings})
    return site.start_round(tournament)


def hold(site, tournament, tables, deal=1, play=True):
    """Bring a duplicate round to a deal, and have its first table finish that while the last is two moves in."""
    for number in range(1, deal):
        site.finish_deal(tables, number)
    site.move(tables[-1], 2)
    last = site.play_deal(tables[0], deal) if play else site.move(tables[0], 4)
    site.club["held"][tournament] = {"deal": deal, "last_move": last}
    return tables[0]


def duplicates(site):
    """A finished duplicate, and a running round for each thing that the release kept out of the log."""
    site.play_out(start_duplicate(site, "duplicate", rules={"max_hand": 2}))
    tables = site.start_round("duplicate")
    site.correct(tables[0], "redeal", deal=1)
    site.play_out(tables)
    site.correct(tables[1], "penalty", seat=0, points=5)
    site.post(f"{site.root('duplicate')}publish/")

    def held(tournament, deal=1, play=True, **setup):
        return hold(site, tournament, start_duplicate(site, tournament, **setup), deal, play)

    held("held move", 2, names=NAMES)
    held("held last move", 3)
    site.correct(held("held void", 2, play=False), "redeal", deal=2)
    site.correct(held("held last void", 3), "redeal", deal=3)
    site.post(f"{held('held ending', 2)}end/")
    site.post(f"{held('held last ending', 3)}end/")
    site.correct(table := held("held void and ending", 2), "redeal", deal=2)
    site.post(f"{table}end/")
    site.correct(table := held("held with rulings"), "penalty", seat=0, points=5)
    site.post(f"{table}seats/1/forfeit/", {"then": "bot"})
    held("held trix", names=NAMES[:8], game="trix", rules={"complex": True, "kingdoms": 1}, table_size=4)
    held("held and discarded")
    site.post(f"{site.root('held and discarded')}discard/")
    # The release leaves this one's move held for good, at a table that has ended.
    site.correct(start_duplicate(site, "void and withdrawn")[0], "redeal", deal=1)
    site.send("DELETE", f"{site.root('void and withdrawn')}rounds/1/")

    table = start_duplicate(site, "held timeout", rules={"max_hand": 2}, move_seconds=3, bank_seconds=0)[0]
    site.move(table, 8)
    eventually(lambda: site.next_move(table) is None)
    site.send("PATCH", site.root("held timeout"), {"move_seconds": None})
    site.club["held"]["held timeout"] = {"deal": 1, "last_move": None}
    held("held everywhere")


def outside_tournaments(site):
    """A finished friendly with a guest and a bot, its record imported, an open lobby, and a practice game."""
    setup = {"game": "planowanie", "rules": SHORT, "table_size": 3}
    table = f"tables/{site.post('clubs/cafe/tables/', setup, by='Ala')['lobby']['key']}/"
    site.club["devices"]["Guest"] = site.server.api("POST", f"{table}lobby/1/", {"name": "Guest"})["token"]
    site.post(f"{table}lobby/2/bot/", by="Ala")
    site.play_out([table])
    site.upload("imports/", json.dumps(site.get(f"{table}record.json")))
    lobby = f"tables/{site.post('clubs/cafe/tables/', setup, by='Omar')['lobby']['key']}/"
    started = site.server.api("POST", "practice/", setup)
    practice = f"tables/{started['table']['key']}/"
    site.club["devices"]["Stranger"] = started["token"]
    for _ in range(6):
        seen = eventually(lambda: (seen := site.get(practice, by="Stranger"))["view"]["legal"] and seen)
        site.post(f"{practice}moves/", {"move": seen["view"]["legal"][0], "seq": seen["seq"]}, by="Stranger")
    eventually(lambda: site.get(practice, by="Stranger")["view"]["legal"])
    site.club["tables"] |= {"friendly": table, "lobby": lobby, "practice": practice}


def members_and_season(site):
    """A season of the published tournaments, a merge, an erasure, unused links, and a phone's browser."""
    published = [each["key"] for each in site.get("tournaments/") if each["published_at"]]
    site.post("clubs/cafe/seasons/", {"name": "The year", "tournaments": published, "best": 4})
    site.link(MERGED, "halina")
    site.post(f"players/{site.player(MERGED)}/merge/", {"into": site.player(KEPT)})
    site.post(f"players/{site.player(ERASED)}/erase/")
    site.link("Ida", "marek")
    site.club["browser"] = site.submit(site.link("Jonas", "halina"))


def paths_to_read(site):
    """Everything that says who played, what they scored and where they came."""
    paths = ["clubs/cafe/", *(f"clubs/cafe/{part}/" for part in ("players", "organizers", "past-games", "tables"))]
    paths += [f"clubs/cafe/ratings/?pool={pool}" for pool in ("planowanie", "trix", "trix_partners")]
    paths += ["clubs/cafe/past-imports/", "clubs/cafe/seasons/1/", "clubs/cafe/seasons/1/table/"]
    paths += [f"players/{each['id']}/ratings/" for each in site.get("clubs/cafe/players/")]
    paths += [f"{site.club['tables']['analysed']}deals/1/analysis/", f"{site.club['tables']['lobby']}lobby/"]
    paths += [f"{site.root('registration')}{part}/" for part in ("registration", "applications")]
    tables = [f"tables/{each['key']}/" for each in site.get("clubs/cafe/tables/") if each["progress"]]
    for tournament in site.club["tournaments"].keys() - {"held everywhere"}:
        root = site.root(tournament)
        parts = ("entrants", "stages", "rounds", "standings", "bracket", "editions", "corrections", "history")
        paths += [root, f"{root}games.jsonl", *(f"{root}{part}/" for part in parts)]
        paths += [f"{root}editions/{each['number']}/" for each in site.get(f"{root}editions/")]
        for round in site.get(f"{root}rounds/"):
            paths.append(f"{root}rounds/{round['number']}/tables/")
            tables += site.tables(tournament, round["number"]) if round["started_at"] else []
    paths += [f"{table}scorepad/" for number in (1, 2) for table in site.tables("paper", number)]
    for table in tables:
        paths += [table, *paths_of_deals(site, table)]
    return sorted(paths)


def paths_of_deals(site, table):
    replays = [f"{table}deals/{each['number']}/" for each in site.get(f"{table}deals/")]
    return [f"{table}deals/", f"{table}events/", f"{table}record.json", *replays]


def read_answers(site):
    """What the release shows on opening the data, and after each held deal has been finished at the other tables."""
    expected = {"organizer": {path: site.get(path) for path in paths_to_read(site)}, "players": {}, "finished": {}}
    running = site.club["held"].keys() - {"held everywhere", "held and discarded"} | {"half played", "new device"}
    for table in (table for tournament in sorted(running) for table in site.tables(tournament)):
        expected["players"][table] = {name: site.get(table, by=name) for name in site.names(table)}
    practice = site.club["tables"]["practice"]
    expected["players"][practice] = {"Stranger": site.get(practice, by="Stranger")}
    site.post(f"{site.root('held and discarded')}restore/")
    for tournament, held in site.club["held"].items():
        tables = site.tables(tournament)
        site.finish_deal(tables, held["deal"])
        paths = [path for table in tables for path in (table, *paths_of_deals(site, table))]
        expected["finished"][tournament] = {
            path: site.get(path) for path in (*paths, f"{site.root(tournament)}standings/")
        }
    return expected


class WithoutWorkers(Server):
    """Django's own server, so that what is queued stays undone, as if the site had stopped just then."""

    def __init__(self, data, program, **extra):
        self.port, self.log = free_port(), data / "output.txt"
        self.url = f"http://127.0.0.1:{self.port}"
        with self.log.open("w") as log:
            command = [*program, "runserver", "--noreload", str(self.port)]
            self.process = subprocess.Popen(command, env=environment(data, **extra), cwd=data, stdout=log, stderr=log)
        eventually(lambda: "Quit the server" in self.output, 60)


def keep(name, content):
    (FOLDER / f"{name}.xz").write_bytes(lzma.compress(content, preset=9 | lzma.PRESET_EXTREME))


def main(checkout):
    program = (sys.executable, checkout / "manage.py")
    settings = {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": "1"}
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        data = Path(folder)
        with Server(data, program=program, **settings) as server:
            site = found_club(server)
            events = (corrected, paper, knockout, by_score, cancelled, played_by_the_bot, half_played, new_device)
            for step in (*events, previewed, registration, duplicates, outside_tournaments, members_and_season):
                print(step.__name__, file=sys.stderr)
                step(site)
        with WithoutWorkers(data, program, **settings) as site.server:
            site.play_deal(site.tables("held everywhere")[1], 1)
        for command in (
            ["ratings", "--club", "cafe", "--game", "planowanie"],
            ["ratings", "--club", "cafe", "--game", "trix"],
            ["verify"],
            ["backup", data / "club.backup"],
        ):
            subprocess.run([*program, *command], env=environment(data, **settings), cwd=data, check=True)
        for name in ("trickbook.sqlite3", "club.backup"):
            keep(name, (data / name).read_bytes())
        club = {"note": "Everything here is invented.", "secret": (data / "secret").read_text(), **site.club}
        (FOLDER / "club.json").write_text(json.dumps(club, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    with (
        TemporaryDirectory() as folder,
        Server(unpack_data_folder(Path(folder)), program=program, **settings) as server,
    ):
        keep("expected.json", json.dumps(read_answers(Client(server, club)), ensure_ascii=False, indent=1).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
