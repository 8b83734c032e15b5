"""Appends to the log each duplicate deal's last move that was kept on its table, with any pending void or ending."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def log_held_moves(apps: Any, schema_editor: Any) -> None:
    database, now = schema_editor.connection.alias, timezone.now()
    tables = apps.get_model("tournaments", "Table").objects.using(database)
    events = apps.get_model("games", "Event").objects.using(database)
    for table in list(tables.filter(held__isnull=False, game__turn__isnull=False).select_related("game")):
        game, held = table.game, table.held
        new = [
            {
                "type": "card",
                "seat": game.turn,
                "move": held["move"],
                "data": ({"timeout": True} if held["timeout"] else {}) | {"sealed": True},
                "by_bot": held["by_bot"],
                "request_id": held["request_id"],
            },
            *({"type": type} for order, type in (("void", "voided"), ("end", "ended")) if held.get(order)),
        ]
        for event in new:
            game.seq += 1
            events.create(game=game, seq=game.seq, deal=game.deal, at=now, **event)
        game.turn, game.sealed, game.moved_at = None, True, now
        game.amended = game.amended or bool(held.get("void"))
        game.save()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_attempts_and_former_keys"), ("games", "0006_sealed_deals")]
    operations = [migrations.RunPython(log_held_moves)]
