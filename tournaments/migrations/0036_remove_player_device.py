from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0035_keep_sign_ins")]

    operations = [
        migrations.RemoveField(model_name="player", name="device"),
        migrations.RemoveField(model_name="player", name="previous_device"),
    ]
