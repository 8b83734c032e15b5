"""Ways to get on with a game: moves online, and tallies or totals from real cards."""

from contextlib import suppress

from tests.stateful.client import Refusal
from tests.stateful.event import NothingToDo


def put(tally, path, answer):
    for key in path[:-1]:
        tally = tally.setdefault(key, {})
    tally[path[-1]] = answer


def random_tally(rng, pad, deal, contract=None):
    """Answers the scorepad's own questions about a deal."""
    plan, tally = pad["deals"][deal - 1], {}
    used = {line["tally"].get("contract") for line in pad["sheet"] if line["deal"] != deal}
    seats = len(pad["seats"])
    there = [number for number, seat in enumerate(pad["seats"]) if not seat["empty"]] or range(seats)
    questions = list(pad["forms"][plan["form"]])
    for question in questions:
        if question["type"] == "choice":
            options = [each for each in question["options"] if each["value"] not in used]
            option = rng.choice([each for each in options if each["value"] == contract] or options)
            answer = option["value"]
            questions += option["then"]
        elif question["type"] == "counts":
            totals = [total for total in range(question["most"] + 2) if total != question.get("not_sum")]
            takers = rng.choices(there, k=question.get("sum") or rng.choice(totals))
            answer = [min(takers.count(seat), question["most"]) for seat in range(seats)]
            answer = [sum(answer[0::2]), sum(answer[1::2])] if question.get("by_side") else answer
        elif question["type"] == "order":
            answer = [seat % 2 if question.get("by_side") else seat for seat in rng.sample(range(seats), seats)]
        else:
            answer = rng.randrange(seats) if pad["first"] is None else pad["first"]
        put(tally, question["path"], answer)
    return tally


def pad_of(event, table):
    """Partners are asked by side for a sheet's odd deals, so that sheets mix both forms."""
    by = "seat" if table["progress"] and table["progress"]["deals_finished"] % 2 else "side"
    return event.api.get(f"tables/{table['key']}/scorepad/?by={by}")


def write_deals(event, table, most, token=None):
    pad = pad_of(event, table)
    for _ in range(most):
        if pad["over"] or len(pad["sheet"]) == len(pad["deals"]):
            break
        deal = len(pad["sheet"]) + 1
        entry = {"deal": deal, "tally": random_tally(event.rng, pad, deal)}
        pad = event.at(table, "POST", "scorepad/", entry, token=token)


def kingdom_total(rules):
    return 500 - 75 - 100 - 13 * rules.get("diamond_penalty", 10) - 13 * rules.get("trick_penalty", 15)


def random_totals(event, table):
    """Few enough values that ties are common."""
    tournament, sides = event.get(), 2 if event.pairs else len(table["seats"])
    if tournament["game"] == "planowanie":
        return [event.rng.choice([0, 0, 10, 11]) for _ in range(sides)]
    totals = [event.rng.choice([-50, 0, 50, 100]) for _ in range(sides - 1)]
    return [*totals, kingdom_total(tournament["rules"]) - sum(totals)]


def make_moves(event, table, most):
    """Stops at a seat that is the bot's. A hand that is withheld is put to the table."""
    turn, made = table["progress"]["turn"], 0
    while made < most and turn is not None and (player := table["seats"][turn]["player"]):
        token = event.phone(player)
        try:
            seen = event.api.get(f"tables/{table['key']}/", token)
        except Refusal:
            del event.phones[player]
            break
        if seen["elsewhere"]:
            seen = event.at(table, "POST", "play-here/", token=token)
        if seen["withheld"]:
            answer_handovers(event, table, seen)
        if seen["seats"][turn]["bot"] or not (seen["view"] and seen["view"]["legal"]):
            break
        move = {"move": event.rng.choice(seen["view"]["legal"]), "seq": seen["seq"]}
        turn, made = event.at(table, "POST", "moves/", move, token=token)["progress"]["turn"], made + 1
    if not made:
        raise NothingToDo


def answer_handovers(event, table, seen):
    for handover in seen["handovers"]:
        for seat in handover["waiting_for"]:
            answer, token = {"agree": event.rng.random() < 0.85}, event.phone(table["seats"][seat]["player"])
            with suppress(Refusal):
                event.at(table, "POST", f"handovers/{handover['id']}/", answer, token=token)


def leave_to_bots(event, table):
    for seat in table["seats"]:
        if seat["player"]:
            event.at(table, "PATCH", f"seats/{seat['number']}/", {"bot": True})


def play_round(event):
    """Online, people make a few moves, so that most do not forfeit, and the bot makes the rest."""
    for table in event.playing():
        with suppress(Refusal):
            if table["real_cards"] and table["progress"]["turn"] is None:
                write_deals(event, table, 5)
                continue
            with suppress(NothingToDo):
                make_moves(event, table, len(table["seats"]) + 1)
            leave_to_bots(event, table)
    for _ in range(12):
        if all(table["progress"]["turn"] is None and table["real_cards"] for table in event.playing()):
            break
        event.work()
