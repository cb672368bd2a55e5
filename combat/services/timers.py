"""Starting the ten seconds that a character has to decide."""

from collections.abc import Iterable

from django.utils import timezone

from campaign.core.rules.refusal import Refusal

from ..fight import Fight
from ..models import Combatant, Timer
from ..reads.timers import timed_among


def start_timers(fight: Fight, combatants: Iterable[Combatant]) -> None:
    """For those of them who are timed."""
    now = timezone.now()
    Timer.objects.bulk_create(
        [Timer(combatant_id=each.pk, began=now) for each in timed_among(fight, combatants)],
        update_conflicts=True,
        update_fields=["began"],
        unique_fields=["combatant"],
    )


def count_again(fight: Fight) -> None:
    if not timed_among(fight, fight.acting):
        raise Refusal("Nobody is being timed just now.")
    start_timers(fight, fight.acting)
    fight.campaign.note_side_change()
