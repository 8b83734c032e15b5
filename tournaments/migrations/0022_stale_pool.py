from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0021_choices_from_variants")]

    operations = [
        # Only the names in the code change: the table keeps its own.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("RatingDebt", "tournaments_ratingdebt"),
                migrations.RenameModel("RatingDebt", "StalePool"),
                migrations.AlterField(
                    "StalePool", "club", models.ForeignKey("tournaments.club", models.CASCADE, "stale_pools")
                ),
            ]
        )
    ]
