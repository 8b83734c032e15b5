from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0010_log_held_moves")]
    operations = [migrations.RemoveField(model_name="table", name="held")]
