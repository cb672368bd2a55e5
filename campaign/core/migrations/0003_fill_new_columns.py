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


def mark_counts(apps, schema_editor):
    """Only a purse's first balance is known to have been typed. Later ones read like top-ups."""
    movements = apps.get_model("core", "Movement").objects
    movements.filter(spent=0, entry__text__contains="purse holds ").update(counted=True)


class Migration(migrations.Migration):
    dependencies = [("core", "0002_new_columns")]

    operations = [
        migrations.RunPython(seat_players),
        migrations.RunPython(mark_undos),
        migrations.RunPython(mark_counts),
    ]
