"""A group link as its organizer and the people who open it see it."""

import re
from urllib.parse import urlsplit

from rest_framework.test import APIClient

from tests.club import Phone
from tournaments.clubs import access


class PostedLink:
    def __init__(self, night, tournament=None):
        self.night, self.tournament = night, tournament
        self.page = f"/t/{tournament.key}/group-link/" if tournament else f"/c/{night.club.slug}/group-link/"
        self.api = f"/api/tournaments/{tournament.key}/" if tournament else f"/api/clubs/{night.club.slug}/"
        self.api += "group-link/"
        self.link = night.api.get(self.api).json()["link"]
        self.path = urlsplit(self.link).path
        self.open_api = self.path.replace("/in/", "/api/group-links/")

    def player(self, name):
        return self.night.club.members.get(name=name)

    def names(self, search=""):
        found = APIClient().get(self.open_api + "names/", {"q": search}).json()["results"]
        return [each["name"] for each in found]

    def pick(self, name, phone=None):
        phone = phone or Phone()
        phone.reply = phone.pages.post(self.path, {"player": self.player(name).pk}, follow=True)
        return phone

    def waiting(self):
        return self.night.api.get(self.api + "requests/?page_size=1000").json()["results"]

    def doubts(self):
        return [(each["name"], *each["doubts"]) for each in self.waiting()]

    def answer(self, requests=None, approve=True, **more):
        ids = [each["id"] for each in (self.waiting() if requests is None else requests)]
        return self.night.api.post(self.api + "requests/", {"ids": ids, "approve": approve, **more})

    def button(self, label):
        """The fields of the first button with this label, as the organizer's page draws it now."""
        forms = re.findall(r"<form.*?</form>", self.night.pages.get(self.page).text, re.DOTALL)
        return dict(re.findall(r'name="(\w+)" value="([^"]*)"', next(each for each in forms if f">{label}<" in each)))

    def press(self, fields):
        return self.night.pages.post(self.page + "answer/", fields, headers={"HX-Request": "true"})


def who(phone):
    return [player.name for player in access.players_on(phone.visitor)]
