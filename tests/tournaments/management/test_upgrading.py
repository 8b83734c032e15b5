import sqlite3
from contextlib import closing

import pytest

from tests.processes import LAPTOP, manage

BEFORE_STAGES = """
INSERT INTO tournaments_club (id, slug, name, published, invented, demo) VALUES (1, 'cafe', 'Cafe', 0, 0, 0);
INSERT INTO tournaments_player (id, name, name_key, device, previous_device, club_id)
    VALUES (1, 'Ala', 'ala', '', '', 1), (2, 'Sam', 'sam', '', '', 1), (3, 'Omar', 'omar', '', '', 1);
INSERT INTO tournaments_tournament (id, key, name, game, options, table_size, listed, created_at, club_id)
    VALUES (1, 'key', 'Cup', 'planowanie', '{}', 4, 0, '2027-01-01', 1);
INSERT INTO tournaments_stage (id, number, format, round_count, seed, tournament_id) VALUES (1, 1, 'rotation', 3, 5, 1);
INSERT INTO tournaments_entrant (id, player_id, tournament_id) VALUES (1, 1, 1), (2, 2, 1), (3, 3, 1);
INSERT INTO tournaments_round (id, number, repeats, stage_id, tournament_id) VALUES (1, 1, 0, 1, 1);
INSERT INTO tournaments_round_sitting_out (round_id, entrant_id) VALUES (1, 3);
INSERT INTO tournaments_table (id, key, number, setup, round_id, tournament_id) VALUES (1, 'table', 1, '{}', 1, 1);
INSERT INTO tournaments_seat (number, guest, label, bot, entrant_id, player_id, table_id)
    VALUES (0, '', '', 0, 1, 1, 1), (1, '', '', 0, 2, 2, 1);
INSERT INTO tournaments_historyentry (action, at, player_id, tournament_id) VALUES ('removed', '2027-01-01', 2, 1);
"""


@pytest.mark.thorough
def test_a_tournament_from_before_stages_keeps_its_field_and_history(tmp_path):
    assert manage(tmp_path, "migrate", "tournaments", "0001", **LAPTOP).returncode == 0
    with closing(sqlite3.connect(tmp_path / "trickbook.sqlite3")) as database:
        database.executescript(BEFORE_STAGES)
        assert "The old one is kept" in manage(tmp_path, "upgrade", **LAPTOP).stderr
        found = database.execute(
            "SELECT joined, field_size, people, (SELECT count(DISTINCT lot) FROM tournaments_entrant) "
            "FROM tournaments_roundplan, tournaments_stage, tournaments_historyentry WHERE action = 'removed'"
        )
        assert found.fetchall() == [("[[1, 0], [2, 0], [3, 0]]", 3, "[[2]]", 3)]
    assert "Omar" in manage(tmp_path, "standings", 1, **LAPTOP).stdout
