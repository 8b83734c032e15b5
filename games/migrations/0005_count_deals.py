from typing import Any

from django.db import migrations
from django.db.models import F
from django.db.models.functions import Least


def fill_in(apps: Any, schema_editor: Any) -> None:
    """No game has a voided deal yet. `deal` now names the one to come even while no cards are dealt."""
    games = apps.get_model("games", "Game").objects
    games.update(deals_counted=F("deals_finished"), deal=Least(F("deals_finished") + 1, F("deal_count")))


class Migration(migrations.Migration):
    dependencies = [("games", "0004_amendments")]
    operations = [migrations.RunPython(fill_in)]
