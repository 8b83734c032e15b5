from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_count_deals")]
    operations = [migrations.AddField(model_name="game", name="sealed", field=models.BooleanField(default=False))]
