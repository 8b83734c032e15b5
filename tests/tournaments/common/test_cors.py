"""Scripts on other sites can read what is public, and nothing else."""

import pytest
from django.test import Client

ORIGIN = {"Origin": "https://news.example"}
ALLOW = "Access-Control-Allow-Origin"


def preflight(path, method, **more):
    return Client().options(path, headers={**ORIGIN, "Access-Control-Request-Method": method, **more})


@pytest.mark.parametrize(
    "path", ["/api/tournaments/KEY/standings/", "/api/tournaments/KEY/results.csv", "/t/KEY/standings.json"]
)
def test_a_public_read_is_open_to_any_site_without_credentials(night, path):
    key = night.tournament().key
    for given, status in ((key, 200), ("replaced", 404)):
        reply = Client().get(path.replace("KEY", given), headers=ORIGIN)
        assert (reply.status_code, reply[ALLOW]) == (status, "*")
        assert "Access-Control-Allow-Credentials" not in reply


def test_nothing_that_a_cookie_or_a_token_opens_is_readable(night):
    for client, path in ((night.pages, "/c/cafe/members.csv"), (night.api, "/api/clubs/cafe/members.csv")):
        reply = client.get(path, headers=ORIGIN)
        assert (reply.status_code, ALLOW in reply) == (200, False)
    assert night.pages.get("/api/clubs/cafe/", headers=ORIGIN).status_code == 404


def test_pages_and_writes_are_not_readable(night):
    assert ALLOW not in Client().get(night.tournament().get_absolute_url(), headers=ORIGIN)
    reply = Client().post("/api/rules/", {"game": "trix"}, "application/json", headers=ORIGIN)
    assert (reply.status_code, ALLOW in reply) == (200, False)


def test_a_preflight_allows_only_reads_with_no_token(db):
    reply = preflight("/api/tournaments/", "GET", **{"Access-Control-Request-Headers": "authorization"})
    assert (reply[ALLOW], reply["Access-Control-Allow-Methods"]) == ("*", "GET, HEAD")
    assert not {"*", "authorization", "trickbook-shared"} & set(reply["Access-Control-Allow-Headers"].split(", "))
    for method in ("POST", "PUT", "PATCH", "DELETE"):
        assert ALLOW not in preflight("/api/tournaments/", method)
