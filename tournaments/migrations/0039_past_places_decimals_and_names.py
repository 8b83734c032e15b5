from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0038_hosting"),
    ]

    operations = [
        migrations.AddField(
            model_name="pastgame",
            name="labelled",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="pastgame",
            name="rank_by",
            field=models.CharField(default="highest", max_length=7),
        ),
        migrations.AddField(
            model_name="pastimport",
            name="names",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="pastscore",
            name="score",
            field=models.FloatField(),
        ),
    ]
