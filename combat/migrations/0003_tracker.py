
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('combat', '0002_fold_fights'),
        ('npcs', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='combatant',
            name='creature',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='npcs.npc'),
        ),
    ]
