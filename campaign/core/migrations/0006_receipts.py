import django.db.models.deletion
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0005_settings'),
    ]

    operations = [
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('day', models.IntegerField()),
                ('sequence', models.BigIntegerField()),
                ('amount', models.BigIntegerField()),
                ('what', models.CharField(max_length=60)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='core.campaign')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.DO_NOTHING, to='core.entry')),
                ('purse', models.ForeignKey(on_delete=django.db.models.deletion.DO_NOTHING, to='core.purse')),
            ],
            options={
                'abstract': False,
            },
        ),
    ]
