"""Keeps every side that writes on a scorepad, where only the last was kept; and its deals' times and seat swaps."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0011_remove_table_held"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeatSwap",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveSmallIntegerField()),
                ("order", models.JSONField()),
                ("scores_follow", models.BooleanField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seat_swaps", to="tournaments.table"
                    ),
                ),
            ],
            options={
                "ordering": ["revision"],
            },
        ),
        migrations.CreateModel(
            name="DealTime",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deal", models.PositiveSmallIntegerField()),
                ("finished_at", models.DateTimeField()),
                ("received_at", models.DateTimeField()),
                ("late", models.BooleanField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deal_times",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["deal"],
                "constraints": [models.UniqueConstraint(fields=("table", "deal"), name="one_time_per_deal")],
            },
        ),
        migrations.CreateModel(
            name="SheetWriter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("confirmed_seq", models.PositiveIntegerField(null=True)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entrant"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="writers",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("table", "entrant"), name="one_writer_per_side")],
            },
        ),
    ]
