from collections import defaultdict

from django.db import migrations

from ._version_1 import columns_of, opening_adjustments


def give_notes_their_writers(apps, schema_editor):
    """Each goes to its character's present player."""
    players = dict(apps.get_model("core", "Player").objects.values_list("character", "member__user"))
    for note in apps.get_model("loyalty", "Note").objects.select_related("character"):
        note.writer_id, note.written_as = players.get(note.character_id), note.character.name
        note.save()


def turn_facts_into_columns(apps, schema_editor):
    events = apps.get_model("loyalty", "Event").objects
    alike = defaultdict(list)
    for key, facts in events.exclude(facts={}).values_list("id", "facts").iterator():
        alike[tuple(columns_of(facts).items())].append(key)
    for columns, keys in alike.items():
        for start in range(0, len(keys), 900):
            events.filter(pk__in=keys[start : start + 900]).update(**dict(columns))


def open_adjustments(apps, schema_editor):
    Adjustment = apps.get_model("loyalty", "Adjustment")
    Adjustment.objects.bulk_create(
        Adjustment(campaign_id=bond.campaign_id, bond=bond, **opening)
        for bond in apps.get_model("loyalty", "Bond").objects.all()
        for opening in opening_adjustments(bond.drift, bond.modifiers)
    )


class Migration(migrations.Migration):
    dependencies = [("loyalty", "0002_new_columns")]

    operations = [
        migrations.RunPython(give_notes_their_writers),
        migrations.RunPython(turn_facts_into_columns),
        migrations.RunPython(open_adjustments),
    ]
