"""The GM's choices on the desk, kept by the week for which they were made."""

from uuid import UUID

from django.db import transaction

from campaign.core.models import Campaign
from loyalty.rules.payroll import Choice

from ..models import WeekDraft
from ..models.weeks import Ruling


def draft_choice(campaign: Campaign, *, subject: UUID, choice: Choice | None) -> None:
    """For a contract or a purse. None clears it, and any that still waits from an earlier week."""
    action, amount = (choice.action, choice.amount) if choice else ("", 0)
    _keep(campaign, "choices", str(subject), (action, amount, campaign.day))


def draft_ruling(campaign: Campaign, *, matter: str, ruling: Ruling) -> None:
    _keep(campaign, "rulings", matter, ruling)


@transaction.atomic
def _keep(campaign: Campaign, field: str, key: str, value: object) -> None:
    drafts = WeekDraft.objects.select_for_update()
    draft, _ = drafts.get_or_create(campaign=campaign, week_end=campaign.week_end)
    getattr(draft, field)[key] = value
    draft.save()
