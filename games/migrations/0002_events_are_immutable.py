"""SQLite drops triggers when it rebuilds a table: a migration that alters events must add these again."""

from typing import Any

from django.db import migrations

REFUSE = "BEGIN SELECT RAISE(ABORT, 'events are immutable'); END"
TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER event_no_update BEFORE UPDATE ON games_event {REFUSE}",
        f"CREATE TRIGGER event_no_delete BEFORE DELETE ON games_event {REFUSE}",
        # INSERT OR REPLACE deletes the row in its way without firing the trigger above.
        "CREATE TRIGGER event_no_replace BEFORE INSERT ON games_event WHEN "
        "EXISTS (SELECT 1 FROM games_event WHERE id = NEW.id) "
        "OR EXISTS (SELECT 1 FROM games_event WHERE game_id = NEW.game_id AND seq = NEW.seq) "
        "OR EXISTS (SELECT 1 FROM games_event WHERE game_id = NEW.game_id AND request_id = NEW.request_id "
        f"AND request_id > '') {REFUSE}",
    ],
    "postgresql": [
        "CREATE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'events are immutable'; END $$",
        "CREATE TRIGGER event_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON games_event "
        "EXECUTE FUNCTION refuse_event_change()",
    ],
}


def add_triggers(apps: Any, schema_editor: Any) -> None:
    for statement in TRIGGERS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(add_triggers)]
