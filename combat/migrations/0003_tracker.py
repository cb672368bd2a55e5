
import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

from ._version_1 import goes_by_side


def choose_turn_orders(apps, schema_editor):
    encounters = apps.get_model("combat", "Encounter").objects.using(schema_editor.connection.alias)
    for encounter in encounters.filter(round=0).select_related("campaign"):
        has_initiative = encounter.combatants.exclude(initiative=None).exists()
        if goes_by_side(encounter.campaign.sheet, encounter.round, has_initiative=has_initiative):
            encounters.filter(pk=encounter.pk).update(by_side=True)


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
        migrations.AddField(
            model_name='encounter',
            name='discarded',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='combatant',
            name='removed_as',
            field=models.CharField(blank=True, choices=[('fighting', 'In the fight'), ('down', 'Down'), ('dead', 'Dead'), ('withdrawn', 'Withdrew'), ('routed', 'Routed'), ('surrendered', 'Surrendered'), ('removed', 'Taken off the list')], max_length=12),
        ),
        migrations.RunPython(choose_turn_orders),
    ]
