from typing import Any

from django.db import migrations


def note_names(apps: Any, schema_editor: Any) -> None:
    """Give each import its players' present names, which are the nearest known to those in its file."""
    database = schema_editor.connection.alias
    players = apps.get_model("tournaments", "Player").objects.using(database).filter(erased=False)
    for source in apps.get_model("tournaments", "PastImport").objects.using(database):
        source.names = dict(players.filter(past_scores__game__source=source).values_list("name_key", "pk").distinct())
        source.save(update_fields=["names"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0039_past_places_decimals_and_names")]

    operations = [migrations.RunPython(note_names, migrations.RunPython.noop)]
