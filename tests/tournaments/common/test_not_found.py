"""The API shows a 404's message only if it was written for visitors."""

from django.http import Http404

from tournaments.common.api.errors import handle


def test_djangos_wording_is_never_shown_whatever_it_says():
    assert handle(Http404("Nie znaleziono: Club"), {}).data["detail"] == "There is nothing here that you can see."


def test_our_own_wording_is_shown(night):
    reply = night.api.get(f"/api/tournaments/{night.tournament().key}/standings/?stage=2")
    assert (reply.status_code, reply.json()) == (404, {"code": "not_found", "detail": "Stage 2 has not begun."})
