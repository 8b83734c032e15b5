"""Ratings are worked out again from the games, this time keeping each game's change."""

from datetime import UTC, datetime
from typing import Any

from django.db import migrations


def owe_everything(apps: Any, schema_editor: Any) -> None:
    rating, debt = (apps.get_model("tournaments", name) for name in ("Rating", "RatingDebt"))
    pools = {*rating.objects.values_list("player__club", "pool"), *debt.objects.values_list("club", "pool")}
    debt.objects.bulk_create(debt(club_id=club, pool=pool, since=datetime(1, 1, 2, tzinfo=UTC)) for club, pool in pools)
    rating.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_real_cards")]
    operations = [migrations.DeleteModel("RatedGame"), migrations.RunPython(owe_everything)]
