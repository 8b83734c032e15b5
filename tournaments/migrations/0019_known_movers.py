"""Which device made a move was not stored, so a member who has played online is taken to have used their latest."""

from typing import Any

from django.db import migrations, models


def add_known_movers(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("tournaments", "Seat").objects.using(schema_editor.connection.alias)
    moves = apps.get_model("games", "Event").objects.filter(
        game=models.OuterRef("table__game"), seat=models.OuterRef("number"), by_bot=False, move__gt=""
    )
    played = seats.filter(models.Exists(moves), player__isnull=False, table__fingerprint=None)
    latest = played.order_by().values_list("player", "player__device", "player__previous_device")
    for _, device, previous, seat in list(latest.annotate(models.Max("pk"))):
        if device or previous:
            seats.filter(pk=seat).update(movers=[device or previous])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0018_strangers_at_a_seat"), ("games", "0006_sealed_deals")]
    operations = [migrations.RunPython(add_known_movers, migrations.RunPython.noop)]
