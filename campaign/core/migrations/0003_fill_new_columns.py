from django.db import migrations


def seat_players(apps, schema_editor):
    """A character whose player is no member has none."""
    Player = apps.get_model("core", "Player")
    for member in apps.get_model("core", "Membership").objects.all():
        played = apps.get_model("core", "Character").objects.filter(
            campaign=member.campaign_id, user=member.user_id
        )
        Player.objects.bulk_create(Player(character=each, member=member) for each in played)


def mark_undos(apps, schema_editor):
    apps.get_model("core", "Entry").objects.filter(is_undo=True).update(kind="undo")


class Migration(migrations.Migration):
    dependencies = [("core", "0002_new_columns")]

    operations = [migrations.RunPython(seat_players), migrations.RunPython(mark_undos)]
