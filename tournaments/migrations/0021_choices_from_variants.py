"""Only the models change: `choices` is not stored, so no table is rebuilt."""

from django.db import migrations, models

import tournaments.models.ratings
import tournaments.models.tournaments


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0020_remove_table_scorer"),
    ]

    operations = [
        migrations.AlterField(
            model_name="pastimport",
            name="pool",
            field=models.CharField(choices=tournaments.models.ratings.pool_choices, max_length=16),
        ),
        migrations.AlterField(
            model_name="ratedgame",
            name="pool",
            field=models.CharField(choices=tournaments.models.ratings.pool_choices, max_length=16),
        ),
        migrations.AlterField(
            model_name="rating",
            name="pool",
            field=models.CharField(choices=tournaments.models.ratings.pool_choices, max_length=16),
        ),
        migrations.AlterField(
            model_name="ratingdebt",
            name="pool",
            field=models.CharField(choices=tournaments.models.ratings.pool_choices, max_length=16),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="game",
            field=models.CharField(choices=tournaments.models.tournaments.game_choices, max_length=16),
        ),
    ]
