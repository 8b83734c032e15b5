from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0037_signatures_devices"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "club_creation",
                    models.CharField(
                        choices=[
                            ("owner", "Only you"),
                            ("organizers", "Any club’s organizer"),
                            ("anyone", "Anyone, on trial"),
                        ],
                        default="owner",
                        max_length=16,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="club",
            name="status",
            field=models.CharField(
                choices=[("approved", "Approved"), ("trial", "On trial"), ("suspended", "Suspended")],
                default="approved",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="expires_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="invitation",
            name="new_club",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="invitation",
            name="note",
            field=models.CharField(blank=True, max_length=80),
        ),
    ]
