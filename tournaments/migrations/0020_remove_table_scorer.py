from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0019_known_movers")]
    operations = [migrations.RemoveField(model_name="table", name="scorer")]
