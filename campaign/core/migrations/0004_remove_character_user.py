from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("core", "0003_seat_players")]

    operations = [migrations.RemoveField(model_name="character", name="user")]
