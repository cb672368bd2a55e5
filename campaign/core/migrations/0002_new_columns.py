import uuid

import django.db.models.deletion
from django.db import migrations, models

import campaign.core.models.fields


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial")]

    operations = [
        migrations.RemoveField(model_name="entry", name="fingerprint"),
        migrations.CreateModel(
            name="Press",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("led_to", models.TextField(blank=True)),
                ("entry", models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, to="core.entry")),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="kind",
            field=models.CharField(blank=True, choices=[("check", "Checks"), ("money", "Money"), ("service", "Hiring and service"), ("treatment", "Treatment"), ("week", "The week"), ("fight", "Fights"), ("people", "People and sheets"), ("settings", "Settings"), ("undo", "Undo and redo")], max_length=10),
        ),
        migrations.AddField(model_name="entry", name="fight", field=campaign.core.models.fields.LooseKey(null=True)),
        migrations.AddIndex(model_name="entry", index=models.Index(fields=["fight", "number"], name="fights")),
        migrations.CreateModel(
            name="Subject",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("person", campaign.core.models.fields.LooseKey(db_index=True, null=True)),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="core.campaign")),
                ("entry", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="subjects", to="core.entry")),
            ],
            options={"abstract": False},
        ),
        migrations.AddField(model_name="movement", name="counted", field=models.BooleanField(default=False)),
        migrations.RenameField(model_name="trace", old_name="before", new_name="other_values"),
        migrations.AddField(model_name="trace", name="removed", field=models.JSONField(default=dict)),
        migrations.AddField(model_name="trace", name="turns", field=models.JSONField(default=list)),
        migrations.AddField(model_name="trace", name="last_turn", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(
            model_name="link",
            name="replaces",
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="core.membership"),
        ),
        migrations.AlterField(
            model_name="link",
            name="character",
            field=models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="core.character"),
        ),
        migrations.RenameField(model_name="character", old_name="player", new_name="user"),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("character", models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, serialize=False, to="core.character")),
                ("member", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="core.membership")),
            ],
        ),
    ]
