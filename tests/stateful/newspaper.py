"""The table for a newspaper agrees with the API's standings and bracket."""

from tournaments.exchange.embedding.files import download_table
from tournaments.exchange.embedding.selectors import StandingsTable
from tournaments.models import Tournament


def check_newspaper(event):
    table = StandingsTable(Tournament.objects.get(key=event.path.split("/")[1]), stage=0)
    rows, standings = [row for section in table.sections for row in section.rows], event.get("standings/")
    # Those who share a rank are in the reader's alphabetical order, which the API does not follow.
    by_entrant = {each["entrant"]: each for each in standings}
    assert sorted(row.entrant for row in rows) == sorted(by_entrant)
    assert [by_entrant[row.entrant]["rank"] for row in rows] == [each["rank"] for each in standings]
    to_play = (match for match in event.matches() if match["state"] in ("waiting", "playing"))
    still_in = {berth["entrant"] for match in to_play for berth in match["berths"] if not berth["gone"]}
    for row in rows:
        each = by_entrant[row.entrant]
        assert row.place in (None, each["rank"])
        assert not each["finish"] or (row.outcome, row.place) == (each["finish"], each["rank"])
        assert not (row.outcome.startswith("Knocked out") and row.entrant in still_in), "out, with a match to play"
        assert not row.outcome.startswith("To play") or row.entrant in still_in, "to play, with no match"
        assert (row.mark == "winner") == (row.outcome.split(" · ")[0] == "Winner")
    assert download_table(table, "csv").content.count(b"\n") > len(rows)
