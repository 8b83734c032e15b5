from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def line_up_unfinished(apps: Any, schema_editor: Any) -> None:
    """Put each half-done analysis in the lane of those that were asked for."""
    waiting = apps.get_model("tournaments", "Analysis").objects.using(schema_editor.connection.alias)
    waiting.exclude(moved_at=None).update(asked="deal", lane=1)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0040_names_in_past_imports"),
    ]

    operations = [
        migrations.CreateModel(
            name="Accuracy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by_bot", models.BooleanField()),
                ("contract", models.CharField(blank=True, max_length=32)),
                ("size", models.PositiveSmallIntegerField()),
                ("decisions", models.PositiveSmallIntegerField()),
                ("percent", models.FloatField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by_bot", models.BooleanField()),
                ("number", models.PositiveSmallIntegerField()),
                ("move", models.CharField(max_length=32)),
                ("better", models.CharField(max_length=32)),
                ("loss", models.FloatField()),
                ("grade", models.CharField(blank=True, max_length=8)),
                ("reason", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Valuation",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tournaments.table",
                    ),
                ),
                ("whole", models.BooleanField(default=False)),
                ("stranger", models.CharField(blank=True, max_length=64)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("taken_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="analysis",
            name="asked",
            field=models.CharField(blank=True, choices=[("deal", "Deal"), ("game", "Game")], max_length=4),
        ),
        migrations.AddField(
            model_name="analysis",
            name="for_bots",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="analysis",
            name="lane",
            field=models.PositiveSmallIntegerField(choices=[(1, "Asked"), (2, "Watched"), (3, "Automatic")], null=True),
        ),
        migrations.AddField(
            model_name="analysis",
            name="par",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="analysis",
            name="spare",
            field=models.JSONField(default=list),
        ),
        migrations.AddIndex(
            model_name="analysis",
            index=models.Index(
                condition=models.Q(("lane__isnull", False)),
                fields=["stranger", "lane", "for_bots", "moved_at"],
                name="analyses_waiting",
            ),
        ),
        migrations.AddField(
            model_name="accuracy",
            name="analysis",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.analysis"
            ),
        ),
        migrations.AddField(
            model_name="accuracy",
            name="player",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournaments.player"
            ),
        ),
        migrations.AddField(
            model_name="accuracy",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.seat"
            ),
        ),
        migrations.CreateModel(
            name="Retry",
            fields=[
                (
                    "mistake",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="tournaments.mistake",
                    ),
                ),
                ("tries", models.PositiveIntegerField(default=0)),
                ("move", models.CharField(max_length=32)),
                ("right", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="mistake",
            name="analysis",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.analysis"
            ),
        ),
        migrations.AddField(
            model_name="mistake",
            name="player",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournaments.player"
            ),
        ),
        migrations.AddField(
            model_name="mistake",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="mistake",
            constraint=models.UniqueConstraint(fields=("analysis", "number"), name="one_mistake_per_move"),
        ),
        migrations.RunPython(line_up_unfinished, migrations.RunPython.noop),
    ]
