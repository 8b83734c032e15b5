"""Gives the tournaments that exist what stages and cuts need of them."""

import secrets
from typing import Any

from django.db import migrations


def fill_in(apps: Any, schema_editor: Any) -> None:
    entry, entrant, stage, plan = (
        apps.get_model("tournaments", name) for name in ("HistoryEntry", "Entrant", "Stage", "RoundPlan")
    )
    for pk, player in list(entry.objects.exclude(player=None).values_list("pk", "player")):
        entry.objects.filter(pk=pk).update(people=[[player]])
    entry.objects.filter(action="published").update(number=1)
    # Adding the column gave everyone the same lot.
    for pk in list(entrant.objects.values_list("pk", flat=True)):
        entrant.objects.filter(pk=pk).update(lot=secrets.randbits(62))
    for each in list(stage.objects.all()):
        field: set[int] = set()
        for round in each.rounds.order_by("number"):
            drawn = entrant.objects.filter(seats__table__round=round) | round.sitting_out.all()
            joined = set(drawn.values_list("pk", flat=True)) - field
            plan.objects.create(round=round, joined=[[pk, 0] for pk in sorted(joined)])
            each.field_size = each.field_size or len(joined)
            field |= joined
        each.save()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_formats")]
    operations = [migrations.RunPython(fill_in)]
