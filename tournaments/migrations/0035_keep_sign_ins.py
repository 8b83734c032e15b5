"""A player's one device becomes the first of their sign-ins, and keeps their seats and their practice games."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def keep_sign_ins(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("tournaments", name).objects.using(schema_editor.connection.alias)

    now = timezone.now()
    practice = rows("Table").filter(tournament=None, club=None, fingerprint=None, real_cards=False)
    for player in list(rows("Player").exclude(device="", previous_device="")):
        if player.previous_device not in ("", player.device):
            player.sign_ins.create(device=player.previous_device, started_at=now, ended_at=now, reason="moved")
        if player.device:
            player.sign_ins.create(device=player.device, started_at=now)
            player.practice_tables.add(*practice.filter(seats__guest=player.device, seats__guest__gt=""))
        rows("Player").filter(pk=player.pk).update(
            devices=[player.device] if player.device else [], first_signed_in_at=now
        )
        # Whether it has opened the table was not stored, so it is taken to have seen the hand.
        seats = rows("Seat").filter(player=player, table__game__isnull=False)
        seats.exclude(table__real_cards=True, table__game__turn=None).update(
            holder=player.device or player.previous_device
        )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0034_sign_ins")]
    operations = [migrations.RunPython(keep_sign_ins, migrations.RunPython.noop)]
