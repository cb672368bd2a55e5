from collections import defaultdict
from json import dumps, loads

from django.db import migrations

from ._version_1 import BLANK, PASSED_ON, opening_adjustments, upgrade_history


def give_notes_their_writers(apps, schema_editor):
    """Each goes to its character's present player."""
    players = dict(apps.get_model("core", "Player").objects.values_list("character", "member__user"))
    for note in apps.get_model("loyalty", "Note").objects.select_related("character"):
        note.writer_id, note.written_as = players.get(note.character_id), note.character.name
        note.save()


def turn_facts_into_columns(apps, schema_editor):
    events = apps.get_model("loyalty", "Event").objects
    contracts = {row["bond_id"]: row for row in apps.get_model("loyalty", "Contract").objects.values()}
    transfers = set(events.filter(title=PASSED_ON).values_list("entry", flat=True))
    read = ("id", "entry", "purse", "day", "sequence", "kind", "title", "detail", "billed", "paid", "scores", "corrected", "facts")
    alike = defaultdict(list)
    for bond in apps.get_model("loyalty", "Bond").objects.values_list("id", flat=True):
        history = list(events.filter(bond=bond).order_by("sequence").values(*read))
        upgrade_history(history, contracts.get(bond), transfers)
        for event in history:
            if event["reckoning"] == "closing":
                events.filter(pk=event["id"]).update(purse=event["purse"])
            if columns := {name: event[name] for name in BLANK if event[name] != BLANK[name]}:
                alike[dumps(columns)].append(event["id"])
    for columns, keys in alike.items():
        for start in range(0, len(keys), 900):
            events.filter(pk__in=keys[start : start + 900]).update(**loads(columns))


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
