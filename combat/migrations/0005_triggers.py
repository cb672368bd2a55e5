from django.db import migrations, models

from ._version_1 import causes_of


def list_triggers(apps, schema_editor):
    combatants = apps.get_model("combat", "Combatant").objects.using(schema_editor.connection.alias)
    for key, *waiting in combatants.exclude(trigger="").values_list("pk", "trigger", "trigger_reason"):
        combatants.filter(pk=key).update(triggers=causes_of(*waiting))


class Migration(migrations.Migration):
    dependencies = [("combat", "0004_fight_rules")]

    operations = [
        migrations.AddField("combatant", "triggers", models.JSONField(default=list)),
        migrations.RunPython(list_triggers),
        migrations.RemoveField("combatant", "trigger"),
        migrations.RemoveField("combatant", "trigger_reason"),
    ]
