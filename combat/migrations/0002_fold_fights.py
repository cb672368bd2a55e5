from django.db import migrations
from django.db.models import OuterRef, Subquery


def fold_fights(apps, schema_editor):
    lines = apps.get_model("combat", "Line").objects
    entries = apps.get_model("core", "Entry").objects.filter(pk__in=lines.values("entry"))
    entries.update(fight=Subquery(lines.filter(entry=OuterRef("pk")).values("encounter")[:1]))


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial"), ("core", "0004_drop_old_columns")]

    operations = [migrations.RunPython(fold_fights)]
