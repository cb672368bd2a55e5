from django.db import migrations


def give_notes_their_writers(apps, schema_editor):
    """Each goes to its character's present player."""
    players = dict(apps.get_model("core", "Player").objects.values_list("character", "member__user"))
    for note in apps.get_model("loyalty", "Note").objects.select_related("character"):
        note.writer_id, note.written_as = players.get(note.character_id), note.character.name
        note.save()


class Migration(migrations.Migration):
    dependencies = [("loyalty", "0002_writers_and_spells")]

    operations = [migrations.RunPython(give_notes_their_writers)]
