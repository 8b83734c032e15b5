import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0041_whole_game_analysis"),
    ]

    operations = [
        # True for the seats that there already are, and false for new ones.
        migrations.AddField(model_name="seat", name="numbered", field=models.BooleanField(default=True)),
        migrations.AlterField(model_name="seat", name="numbered", field=models.BooleanField(default=False)),
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=32)),
                ("day", models.DateField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_deals",
                        to="tournaments.club",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="table",
            name="daily",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tables",
                to="tournaments.dailydeal",
            ),
        ),
        migrations.CreateModel(
            name="DailyPlay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plays",
                        to="tournaments.dailydeal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_plays",
                        to="tournaments.player",
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournaments.table"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="dailydeal",
            constraint=models.UniqueConstraint(fields=("club", "day", "game"), name="one_daily_deal_per_game"),
        ),
        migrations.AddConstraint(
            model_name="dailyplay",
            constraint=models.UniqueConstraint(fields=("deal", "player"), name="one_play_per_member"),
        ),
    ]
