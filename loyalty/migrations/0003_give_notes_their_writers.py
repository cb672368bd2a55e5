from django.db import migrations


def give_notes_their_writers(apps, schema_editor):
    """Each goes to its character's present player."""
    players = dict(apps.get_model("core", "Player").objects.values_list("character", "member__user"))
    for note in apps.get_model("loyalty", "Note").objects.select_related("character"):
        note.writer_id, note.written_as = players.get(note.character_id), note.character.name
        note.save()


def keep_party_orders_in_force(apps, schema_editor):
    apps.get_model("loyalty", "Request").objects.filter(contract__party=True).update(for_party=True)


class Migration(migrations.Migration):
    dependencies = [("loyalty", "0002_writers_and_party_orders")]

    operations = [
        migrations.RunPython(give_notes_their_writers),
        migrations.RunPython(keep_party_orders_in_force),
    ]
