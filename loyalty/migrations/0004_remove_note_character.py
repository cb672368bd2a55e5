from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("loyalty", "0003_give_notes_their_writers")]

    operations = [migrations.RemoveField(model_name="note", name="character")]
