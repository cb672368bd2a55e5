import django.db.models.deletion
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0004_drop_old_columns'),
        ('loyalty', '0004_drop_old_columns'),
        ('npcs', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Bequest',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('turn', models.PositiveIntegerField()),
                ('stands', models.BooleanField(default=True)),
                ('account', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='loyalty.contract')),
                ('advert', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='loyalty.advert')),
                ('applicant', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='loyalty.applicant')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='core.campaign')),
                ('captive', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='npcs.npc')),
                ('estate', models.ForeignKey(on_delete=django.db.models.deletion.DO_NOTHING, to='loyalty.estate')),
            ],
            options={
                'abstract': False,
            },
        ),
    ]
