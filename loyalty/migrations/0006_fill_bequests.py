from functools import cache

from django.db import migrations

from ._bequests import NOTHING, bequests_from


def note_bequests(apps, schema_editor):
    @cache
    def rows(label):
        model = apps.get_model(label)
        return list(model.objects.values(*(field.name for field in model._meta.fields)))

    Bequest = apps.get_model("loyalty", "Bequest")
    campaigns = {estate["id"]: estate["campaign"] for estate in rows("loyalty.Estate")}
    Bequest.objects.bulk_create(
        Bequest(
            campaign_id=campaigns[row["estate"]],
            turn=row["turn"],
            **{f"{link}_id": row[link] for link in ("estate", *NOTHING)},
        )
        for row in bequests_from(rows)
    )


class Migration(migrations.Migration):
    dependencies = [("loyalty", "0005_bequests")]

    operations = [migrations.RunPython(note_bequests)]
