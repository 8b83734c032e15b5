from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0024_rematches"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="league",
            field=models.BooleanField(default=False),
        ),
    ]
