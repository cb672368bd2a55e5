import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

DO_NOTHING = django.db.models.deletion.DO_NOTHING


class Migration(migrations.Migration):
    dependencies = [("core", "0004_drop_old_columns"), ("loyalty", "0001_initial")]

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
        migrations.AddField(model_name="event", name="agreed", field=models.BooleanField(default=False)),
        migrations.AddField(model_name="event", name="forgiven", field=models.BigIntegerField(default=0)),
        migrations.AddField(model_name="event", name="billed_through", field=models.IntegerField(null=True)),
        migrations.AddField(model_name="event", name="arrears", field=models.BigIntegerField(default=0)),
        migrations.AddField(model_name="event", name="days_ahead", field=models.IntegerField(default=0)),
        migrations.AddField(model_name="event", name="missed_before", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(model_name="event", name="rate_since", field=models.IntegerField(null=True)),
        migrations.AddField(model_name="event", name="heads", field=models.PositiveIntegerField(null=True)),
        migrations.AddField(model_name="event", name="wage_amount", field=models.BigIntegerField(null=True)),
        migrations.AddField(model_name="event", name="wage_days", field=models.PositiveIntegerField(default=1)),
        migrations.AddField(model_name="event", name="treatment", field=models.CharField(blank=True, max_length=20)),
        migrations.AddField(model_name="event", name="treatment_how", field=models.CharField(blank=True, max_length=10)),
        migrations.AddField(model_name="event", name="treatment_size", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(
            model_name="event",
            name="reckoning",
            field=models.CharField(blank=True, choices=[("due", "DUE"), ("shared", "SHARED"), ("closing", "CLOSING"), ("handed_back", "HANDED_BACK"), ("written_off", "WRITTEN_OFF"), ("opening", "OPENING"), ("last_wages", "LAST_WAGES"), ("account_out", "ACCOUNT_OUT"), ("advance_out", "ADVANCE_OUT"), ("carried_in", "CARRIED_IN")], max_length=12),
        ),
        migrations.AddField(model_name="event", name="limit", field=models.BigIntegerField(null=True)),
        migrations.AddField(model_name="event", name="starved", field=models.BooleanField(default=False)),
        migrations.AddField(model_name="event", name="terms", field=models.JSONField(null=True)),
        migrations.AddField(model_name="event", name="hiring", field=models.JSONField(null=True)),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(condition=models.Q(("starved", True), ("reckoning", "shared"), _connector="OR"), fields=["campaign", "sequence"], name="rest_on_others"),
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("scale", models.CharField(max_length=20)),
                ("label", models.TextField(blank=True)),
                ("change", models.IntegerField()),
                ("bond", models.ForeignKey(on_delete=DO_NOTHING, to="loyalty.bond")),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="core.campaign")),
                ("event", models.ForeignKey(null=True, on_delete=DO_NOTHING, to="loyalty.event")),
            ],
            options={"abstract": False},
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(condition=models.Q(("kind", "treatment")), fields=["campaign", "day"], name="treatments"),
        ),
    ]
