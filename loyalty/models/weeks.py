from typing import Any

from django.db import models

from campaign.core.models import Campaign


class WeekDraft(models.Model):
    """The GM's unsent choices for the days ahead. Outside the journal, so that undoing a week
    returns to the day on which they still apply."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    day = models.IntegerField()
    # By the key of a contract or a purse: an action and an amount.
    choices: "models.JSONField[dict[str, Any]]" = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Choices for day {self.day}"
