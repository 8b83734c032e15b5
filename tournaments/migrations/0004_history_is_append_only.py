"""SQLite drops triggers when it rebuilds a table: a migration that alters these two must add them again."""

from typing import Any

from django.db import migrations

TABLES = ("tournaments_historyentry", "tournaments_edition")
TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} "
        "BEGIN SELECT RAISE(ABORT, 'history is append-only'); END"
        for table in TABLES
        for change in ("update", "delete")
    ],
    "postgresql": [
        "CREATE FUNCTION refuse_history_change() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'history is append-only'; END $$",
        *(
            f"CREATE TRIGGER no_change BEFORE UPDATE OR DELETE ON {table} "
            "FOR EACH ROW EXECUTE FUNCTION refuse_history_change()"
            for table in TABLES
        ),
    ],
}


def add_triggers(apps: Any, schema_editor: Any) -> None:
    for statement in TRIGGERS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_formats_data")]
    operations = [migrations.RemoveField(model_name="historyentry", name="player"), migrations.RunPython(add_triggers)]
