from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0014_registrants_and_link_makers")]
    operations = [
        # With no default, SQLite adds the column in place, and the table keeps its triggers.
        migrations.AddField(model_name="historyentry", name="values", field=models.JSONField(null=True)),
        migrations.AddField(model_name="roundplan", name="statuses", field=models.JSONField(default=dict)),
        migrations.AddField(model_name="tournament", name="paused", field=models.BooleanField(default=False)),
    ]
