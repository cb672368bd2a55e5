import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

DO_NOTHING = django.db.models.deletion.DO_NOTHING


class Migration(migrations.Migration):
    dependencies = [("core", "0004_remove_character_user"), ("loyalty", "0001_initial")]

    operations = [
        migrations.RemoveConstraint(model_name="note", name="one_note"),
        migrations.AddField(
            model_name="note",
            name="writer",
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(model_name="note", name="written_as", field=models.CharField(blank=True, max_length=100)),
        migrations.AlterField(
            model_name="note",
            name="npc",
            field=models.ForeignKey(db_constraint=False, on_delete=DO_NOTHING, related_name="+", to="npcs.npc"),
        ),
        migrations.RemoveConstraint(model_name="request", name="one_request"),
        migrations.AddField(model_name="request", name="spell", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(model_name="contract", name="spell", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(model_name="note", name="given_by_gm", field=models.BooleanField(default=False)),
        migrations.AlterField(
            model_name="request",
            name="contract",
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=DO_NOTHING, to="loyalty.contract"),
        ),
        migrations.AlterField(
            model_name="request",
            name="project",
            field=models.ForeignKey(blank=True, db_constraint=False, null=True, on_delete=DO_NOTHING, to="loyalty.project"),
        ),
        migrations.AddConstraint(
            model_name="request",
            constraint=models.UniqueConstraint(fields=("contract", "week_end", "spell"), name="one_request"),
        ),
        migrations.AlterField(
            model_name="wanted",
            name="character",
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=DO_NOTHING, to="core.character"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(condition=models.Q(("kind", "treatment")), fields=["campaign", "day"], name="treatments"),
        ),
    ]
