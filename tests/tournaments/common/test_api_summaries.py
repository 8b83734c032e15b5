"""Each of the API's operations has a summary line, which is the first sentence of its method's docstring."""

from rest_framework.test import APIClient


def test_every_operation_has_a_short_summary(db):
    paths = APIClient().get("/api/schema/?format=json").json()["paths"]
    operations = {f"{method} {path}": each for path, methods in paths.items() for method, each in methods.items()}
    summaries = {name: each.get("summary", "") for name, each in operations.items()}
    assert [name for name, summary in summaries.items() if not 0 < len(summary) <= 120] == []
    start = operations["post /api/tournaments/{key}/rounds/{number}/start/"]
    assert (start["summary"], start["description"]) == ("Deal at every table of the preview", "Safe to repeat.")
