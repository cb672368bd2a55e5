from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0004_drop_old_columns")]

    operations = [
        migrations.AddField(model_name="campaign", name="coin_worth", field=models.CharField(default="1", max_length=20)),
        migrations.AddField(model_name="campaign", name="earlier_weeks", field=models.JSONField(default=list)),
    ]
