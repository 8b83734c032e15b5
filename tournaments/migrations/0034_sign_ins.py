import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0033_table_codes")]

    operations = [
        migrations.AddField(model_name="player", name="devices", field=models.JSONField(default=list)),
        migrations.AddField(model_name="player", name="first_signed_in_at", field=models.DateTimeField(null=True)),
        migrations.AddField(model_name="seat", name="holder", field=models.CharField(blank=True, max_length=64)),
        migrations.AddField(model_name="handover", name="tentative", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="table",
            name="owners",
            field=models.ManyToManyField(related_name="practice_tables", to="tournaments.player"),
        ),
        migrations.CreateModel(
            name="SignIn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("device", models.CharField(max_length=64)),
                ("started_at", models.DateTimeField()),
                ("used_at", models.DateTimeField(null=True)),
                ("user_agent", models.CharField(blank=True, max_length=400)),
                ("browser", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("asked", "You signed out on this device."),
                            ("replaced", "Another member signed in on this device."),
                            ("other_device", "This device was signed out from another of your devices."),
                            ("organizer", "An organizer signed this device out."),
                            ("revoked", "This device was signed out because an organizer revoked your links."),
                            ("removed", "This device was signed out because an organizer who used it was removed."),
                            ("too_many", "This device was signed out to make room for a new one of yours."),
                            ("borrowed", "This device was signed out because a hand that it saw was voided."),
                            ("moved", "This device has been signed out."),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sign_ins", to="tournaments.player"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("device", "player"), name="one_sign_in_per_device")]
            },
        ),
    ]
