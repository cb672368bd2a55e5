"""The GM's choices on the desk, kept until the week ends."""

from uuid import UUID

from django.db import transaction

from campaign.core.models import Campaign
from loyalty.rules.payroll import Choice

from ..models import WeekDraft
from ..models.weeks import Ruling


def draft_choice(campaign: Campaign, *, subject: UUID, choice: Choice | None) -> None:
    """For a contract or a purse. None clears it."""
    _keep(campaign, "choices", str(subject), choice)


def draft_ruling(campaign: Campaign, *, matter: str, ruling: Ruling) -> None:
    _keep(campaign, "rulings", matter, ruling)


@transaction.atomic
def _keep(campaign: Campaign, field: str, key: str, value: object) -> None:
    drafts = WeekDraft.objects.select_for_update()
    draft, _ = drafts.get_or_create(campaign=campaign, defaults={"week_end": campaign.week_end})
    if draft.week_end != campaign.week_end:
        draft.week_end, draft.choices, draft.rulings = campaign.week_end, {}, {}
    kept = getattr(draft, field) | {key: value}
    setattr(draft, field, {key: each for key, each in kept.items() if each})
    draft.save()
