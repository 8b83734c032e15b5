import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0026_team_names")]

    operations = [
        migrations.RemoveConstraint("sheetwriter", "one_writer_per_side"),
        # In a tournament a side is its entrant's id, so the values stay.
        migrations.AlterField("sheetwriter", "entrant", models.BigIntegerField(null=True)),
        migrations.RenameField("sheetwriter", "entrant", "side"),
        migrations.AddConstraint(
            "sheetwriter", models.UniqueConstraint(fields=("table", "side"), name="one_writer_per_side")
        ),
        migrations.AddField(
            "sheetwriter",
            "account",
            models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField("sheetwriter", "devices", models.JSONField(default=list)),
        migrations.AddField("table", "disputed_by", models.PositiveSmallIntegerField(null=True)),
    ]
