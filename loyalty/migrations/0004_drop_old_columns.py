from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("loyalty", "0003_fill_new_columns")]

    operations = [migrations.RemoveField(model_name="note", name="character"), migrations.RemoveField(model_name="event", name="facts")]
