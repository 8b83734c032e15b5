"""Short ways to register for a tournament and to answer a registration."""

from tests.club import Phone


def open_registration(night, tournament):
    return night.api.put(f"/api/tournaments/{tournament.key}/registration/", {"open": True}).json()["link"]


def register(link, **names):
    phone = Phone()
    phone.pages.post(link, names)
    return phone


def statuses(tournament):
    return {each.name: each.status for each in tournament.entrants.all()}


def answer(night, tournament, name, approve=True):
    application = tournament.applications.filter(name=name).last()
    return night.api.post(f"/api/tournaments/{tournament.key}/applications/{application.pk}/", {"approve": approve})
