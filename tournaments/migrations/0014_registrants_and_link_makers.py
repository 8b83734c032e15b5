import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0013_known_sheet_writers"),
    ]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="stranger",
            field=models.CharField(blank=True, max_length=64),
        ),
        # Existing rows get the time of this step, so a waiting list stays ahead of the open applications.
        migrations.AddField(
            model_name="entrant",
            name="registered_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="attempt",
            name="daily",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="application",
            name="registered_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="personallink",
            name="made_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="personal_links",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="registrant",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="AccountDevice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("device", models.CharField(max_length=64)),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("account", "device"), name="account_device_once")],
            },
        ),
    ]
