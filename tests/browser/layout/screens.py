"""Every page in tests/routes.txt, and the crowded cases of some, for a club whose members have long names."""

from itertools import chain, product

from tests.club import Phone, correct, enter, finish_deal, finish_tables, game_of, play_moves, takes_all
from tests.routes import ROUTES, World, visit
from tournaments.competition.draw.stages import StagePlan
from tournaments.competition.results import publishing
from tournaments.competition.rounds.schedule import Schedule
from tournaments.models import Round, Tournament
from tournaments.tables.play import services as play_services

FIRST = ["Abdulrahman", "Małgorzata", "Mohammad", "Przemysław", "Abdullah", "Katarzyna"]
LAST = ["Al-Khatib", "Wiśniewska", "Al-Husseini", "Szczepański", "Abu Ghazaleh"]
ARABIC = [f"{first} {last}" for first, last in product(["عبد الرحمن", "فاطمة الزهراء"], ["الخطيب", "أبو غزالة"])]
LATIN = [f"{FIRST[number % 6]} {LAST[number % 5]}" for number in range(28)]
NAMES = [LATIN[0], LATIN[1], ARABIC[0], *LATIN[2:6], *ARABIC[1:], *LATIN[6:]]
PAIRS = [f"{one} / {other}" for one, other in zip(NAMES[::2], NAMES[1::2], strict=True)]
TITLE = "Puchar Przewodniczącego, Autumn 2026"
# Who is shown each page of tests/routes.txt: those whose versions of it differ most.
AUDIENCES = {
    "anyone": ("stranger", "player"),
    "link": ("player",),
    "club": ("player", "organizer"),
    "players": ("player",),
    "table": ("player",),
    "seat": ("player",),
    "accounts": ("organizer",),
    "organizer": ("organizer",),
}


def four_digits(seat):
    """Partners get the same, and the sides do not."""
    return -1000 - 37 * (seat.entrant_id or 0) % 900


def crowded_pages(night):
    """Yields the pages to visit, each while it is at its fullest, with the visitor's client."""
    stages = [StagePlan("swiss", 1), StagePlan("knockout", cut=8, third_place=True)]
    for names, options in ((PAIRS, {"partners": True}), (NAMES[:22], {})):
        plans = stages if options else stages[:1]
        event = night.tournament("trix", names, settings={"stages": plans, "real_cards": True}, **options)
        Tournament.objects.filter(pk=event.pk).update(name=TITLE, round_minutes=90)
        event.refresh_from_db()
        root = f"/t/{event.key}"
        while Schedule(event).next_stage:
            tables = night.start(event)
            if Round.objects.filter(tournament=event).count() in (1, 3):
                player = Phone(tables[0].seats.first().player).pages
                yield from ((night.pages, f"{root}/{part}/") for part in ("desk", "projector", "rounds"))
                yield from ((player, path) for path in ("/", f"/g/{tables[0].key}/pad/"))
            finish_tables(tables, four_digits)
        yield night.pages, f"{root}/projector/"
        publishing.publish(tournament=event, by=night.account)
        yield from ((night.pages, f"{root}/{part}") for part in ("", "embed/", "projector/", "print/standings/"))
        if options:
            yield night.pages, f"{root}/bracket/"


def table_pages(night):
    """Yields a table at each kind of choice, its end, and the widest scorepad."""
    table, phones = night.table(names=NAMES[8:15], table_size=7, max_hand=7)
    leaver = table.seats.first().entrant_id
    yield night.pages, f"/t/{table.tournament.key}/entrants/{leaver}/withdraw/"
    for moves in (6, 7):
        play_moves(table, phones, moves)
        yield phones[game_of(table).turn].pages, f"/g/{table.key}/"
    play_services.play_out(table=table, rng=night.rng)
    yield phones[0].pages, f"/g/{table.key}/"
    table, phones = night.table("trix", names=NAMES[15:19], doubling=True, kingdoms=1)
    for contract in ("queens", "trix"):
        yield phones[game_of(table).turn].pages, f"/g/{table.key}/"
        phones[game_of(table).turn].move(table, contract)
        play_moves(table, phones, 23)
        yield phones[game_of(table).turn].pages, f"/g/{table.key}/"
        finish_deal(table, phones)
    assert correct(night, table, "penalty", seat=1, points=1000).status_code == 201
    play_services.play_out(table=table, rng=night.rng)
    yield from ((phones[0].pages, f"/g/{table.key}/{part}") for part in ("", "replay/1/20/", "replay/2/30/"))
    table, phones = night.table(names=NAMES[19:26], table_size=7, max_hand=2, settings={"real_cards": True})
    assert enter(phones[0].api, table, 1, takes_all(0, 2, 7)).status_code < 300
    yield phones[0].pages, f"/g/{table.key}/pad/"


def render_screens(night, language):
    """Returns (who, address, HTML) for each screen. A finished game also has the score sheet that it fetches."""
    world, found = World(night, names=NAMES[:8]), []
    Tournament.objects.update(name=TITLE)
    visitors = {"organizer": night.pages, "player": world.seated.pages, "stranger": Phone().pages}
    for route in ROUTES:
        if route.method != "get" or route.path.startswith("/api/"):
            continue
        for who in AUDIENCES.get(route.audience, ()):
            visitors[who].defaults["HTTP_ACCEPT_LANGUAGE"] = language
            reply, content = visit(route, world.ids, visitors[who], None)
            if "text/html" in reply.get("Content-Type", "") and content.startswith("<!doctype"):
                found.append((who, route.path.format(**world.ids), content))
    for client, path in chain(table_pages(night), crowded_pages(night)):
        reply = client.get(path, headers={"Accept-Language": language}, follow=True)
        assert reply.status_code == 200, path
        found.append(("crowded", path, reply.text))
        if 'class="result"' in reply.text:
            found[-1] += (client.get(f"{path}sheet/", headers={"Accept-Language": language}).text,)
    return found
