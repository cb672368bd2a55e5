from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("core", "0003_fill_new_columns")]

    operations = [migrations.RemoveField(model_name="character", name="user"), migrations.RemoveField(model_name="entry", name="is_undo")]
