"""Getting in by a group link, checked against docs/getting-in.md."""

from tests.stateful.actions import action
from tests.stateful.client import Refusal
from tests.stateful.event import NothingToDo


def some_link(event):
    """The organizer's path for the tournament's link or the club's, and the path for whoever has that link."""
    path = event.pick([event.path, event.path, f"clubs/{event.club}/"]) + "group-link/"
    if not (link := event.api.get(path)["link"]):
        raise NothingToDo
    return path, f"group-links/{link.split('/')[-2]}/"


def plays_as(event, token):
    try:
        return [each["id"] for each in event.api.get("me/", token)["plays_as"]]
    except Refusal:
        return []


@action(3)
def pick_a_name(event):
    """The request is left waiting, so that merges, erasures, substitutes and rivals come between."""
    _, opened = some_link(event)
    player = event.pick(event.api.get(opened + "names/")[:4])["id"]
    asked = event.api.send("POST", opened + "request/", {"player": player}, token="")
    assert plays_as(event, asked["token"]) == [], "a pick took a name over"
    event.asking.append((opened, asked["token"]))


@action(2)
def let_people_in(event):
    path, opened = some_link(event)
    if not (waiting := event.api.get(path + "requests/")):
        raise NothingToDo
    despite = event.pick([[], ["signed_in"]])
    own = {token: event.api.get(opened + "request/", token) for link, token in event.asking if link == opened}
    tokens = {(each["player"], each["code"]): token for token, each in own.items()}
    body = {"ids": [each["id"] for each in waiting], "approve": True, "despite": despite}
    answered = event.api.send("POST", path + "requests/", body)["answered"]
    for each in waiting:
        token, let_in = tokens[each["player"], each["code"]], each["id"] in answered
        assert not (let_in and set(each["doubts"]) - set(despite)), "a doubtful request was let in"
        assert plays_as(event, token) == [each["player"]] * let_in
        if let_in:
            event.phones.setdefault(each["player"], token)


@action(0.5)
def refuse_a_request(event):
    path, _ = some_link(event)
    ids = [event.pick(event.api.get(path + "requests/"))["id"]]
    assert event.api.send("POST", path + "requests/", {"ids": ids, "approve": False})["answered"] == ids


@action(0.3)
def replace_group_link(event):
    path, _ = some_link(event)
    event.api.send("POST", path)
    assert event.api.get(path + "requests/") == []
