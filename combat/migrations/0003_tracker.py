
import django.core.validators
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
        migrations.AddField(
            model_name='combatant',
            name='last_rounds',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='combatant',
            name='to_hit',
            field=models.IntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(-99), django.core.validators.MaxValueValidator(99)], verbose_name='attack bonus'),
        ),
        migrations.AddField(
            model_name='combatant',
            name='weapon_damage',
            field=models.CharField(blank=True, max_length=100, verbose_name='damage dealt'),
        ),
        migrations.AddField(
            model_name='encounter',
            name='acted',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='encounter',
            name='acting_sides',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='encounter',
            name='by_side',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='encounter',
            name='resumes_after',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='combat.combatant'),
        ),
        migrations.AddField(
            model_name='encounter',
            name='shown_sides',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='encounter',
            name='side_rolls',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='line',
            name='aim',
            field=models.JSONField(default=dict),
        ),
    ]
