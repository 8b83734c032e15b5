from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0017_keys_without_invisible_characters"),
    ]

    operations = [
        migrations.AddField(
            model_name="handover",
            name="newcomer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="handover",
            name="strangers",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="movers",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="shown_to",
            field=models.JSONField(default=dict),
        ),
    ]
