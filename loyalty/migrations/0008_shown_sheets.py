
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('loyalty', '0007_weeks'),
    ]

    operations = [
        migrations.AddField(
            model_name='contract',
            name='shows_sheet',
            field=models.BooleanField(default=False),
        ),
    ]
