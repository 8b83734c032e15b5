"""Those who had written on a scorepad still cannot confirm it alone."""

from typing import Any

from django.db import migrations, models


def add_known_writers(apps: Any, schema_editor: Any) -> None:
    """Each table's last writer, and whoever mended a deal there."""
    seat, writer = (apps.get_model("tournaments", name) for name in ("Seat", "SheetWriter"))
    seats, sides = seat.objects.using(schema_editor.connection.alias).exclude(entrant=None), set()
    for person in ("player", "left"):
        for role in ("table__scorer", "table__corrections__player"):
            sides.update(seats.filter(**{role: models.F(person)}).values_list("table", "entrant"))
    writer.objects.using(schema_editor.connection.alias).bulk_create(
        writer(table_id=table, entrant_id=entrant) for table, entrant in sorted(sides)
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0012_scorepad_writers_and_times")]
    operations = [migrations.RunPython(add_known_writers, migrations.RunPython.noop)]
