import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('combat', '0005_triggers'),
    ]

    operations = [
        migrations.CreateModel(
            name='Timer',
            fields=[
                ('combatant', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, serialize=False, to='combat.combatant')),
                ('began', models.DateTimeField()),
            ],
        ),
    ]
