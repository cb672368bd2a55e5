import uuid

import django.db.models.deletion
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


def keep_drafts(apps, schema_editor):
    """One for a week that is over stays behind: undo does not reach across an upgrade."""
    WeekDraft = apps.get_model("loyalty", "WeekDraft")
    for old in apps.get_model("loyalty", "LatestDraft").objects.select_related("campaign"):
        if old.week_end > (today := old.campaign.day):
            WeekDraft.objects.create(
                campaign_id=old.campaign_id,
                week_end=old.week_end,
                choices={key: [*choice, today] for key, choice in old.choices.items()},
                rulings=old.rulings,
            )


def date_waiting_requests(apps, schema_editor):
    Request = apps.get_model("loyalty", "Request")
    for campaign, today in apps.get_model("core", "Campaign").objects.values_list("id", "day"):
        Request.objects.filter(campaign=campaign, week_end__gt=today).update(filed=today)


class Migration(migrations.Migration):
    dependencies = [("loyalty", "0006_fill_bequests")]

    operations = [
        migrations.AddField(model_name="advert", name="cost", field=models.BigIntegerField(default=0)),
        migrations.AddField(model_name="advert", name="placed_in", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(
            model_name="advert",
            name="placed_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="core.character"
            ),
        ),
        migrations.AddField(model_name="request", name="filed", field=models.IntegerField(default=0)),
        migrations.AddField(model_name="request", name="superseded", field=models.IntegerField(null=True)),
        migrations.RemoveConstraint(model_name="request", name="one_request"),
        migrations.AddIndex(
            model_name="request", index=models.Index(fields=["contract", "week_end"], name="requests_of_contract")
        ),
        migrations.AddField(
            model_name="request",
            name="asker",
            field=models.ForeignKey(null=True, on_delete=CASCADE, related_name="+", to="core.membership"),
        ),
        migrations.AddField(
            model_name="wanted",
            name="asker",
            field=models.ForeignKey(null=True, on_delete=CASCADE, related_name="+", to="core.membership"),
        ),
        migrations.RenameModel("WeekDraft", "LatestDraft"),
        migrations.CreateModel(
            name="WeekDraft",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("week_end", models.IntegerField()),
                ("choices", models.JSONField(default=dict)),
                ("rulings", models.JSONField(default=dict)),
                ("campaign", models.ForeignKey(db_index=False, on_delete=CASCADE, to="core.campaign")),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("campaign", "week_end"), name="one_draft")]},
        ),
        migrations.RunPython(keep_drafts),
        migrations.DeleteModel("LatestDraft"),
        migrations.RunPython(date_waiting_requests),
    ]
