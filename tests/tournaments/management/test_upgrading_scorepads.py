import sqlite3
from contextlib import closing

import pytest

from tests.processes import LAPTOP, manage
from tests.tournaments.management.test_upgrading import BEFORE_STAGES

ALA_WROTE_LAST_AND_SAM_MENDED = """
INSERT INTO tournaments_seat (number, guest, label, bot, entrant_id, player_id, table_id)
    VALUES (2, '', '', 0, 3, 3, 1);
UPDATE tournaments_table SET scorer_id = 1;
INSERT INTO tournaments_correction (seq, kind, reason, people, changes, at, player_id, table_id)
    VALUES (3, 'mend', '', '[]', '[]', '2027-01-01', 2, 1), (4, 'mend', '', '[]', '[]', '2027-01-01', 2, 1);
"""


@pytest.mark.thorough
def test_those_known_to_have_written_on_a_sheet_stay_its_writers(tmp_path):
    for migration, rows in (("0001", BEFORE_STAGES), ("0009", ALA_WROTE_LAST_AND_SAM_MENDED)):
        assert manage(tmp_path, "migrate", "tournaments", migration, **LAPTOP).returncode == 0
        with closing(sqlite3.connect(tmp_path / "trickbook.sqlite3")) as database:
            database.executescript(rows)
    assert manage(tmp_path, "upgrade", **LAPTOP).returncode == 0
    with closing(sqlite3.connect(tmp_path / "trickbook.sqlite3")) as database:
        writers = database.execute("SELECT table_id, side FROM tournaments_sheetwriter ORDER BY side")
        assert writers.fetchall() == [(1, 1), (1, 2)]
