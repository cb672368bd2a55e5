"""An NPC's history, as the GM reads it."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from campaign.core.models import EntryKind

from ..models import Bond, Event, EventKind

PAY = (
    EventKind.WAGE, EventKind.PAYDAY, EventKind.PAYMENT, EventKind.BONUS, EventKind.SHARE,
    EventKind.ACCOUNT,
)  # fmt: skip
CORRECTIONS = Q(kind=EventKind.CORRECTION)
TOPICS = {
    "": ("Everything", Q()),
    "pay": ("Pay", Q(kind__in=PAY) | (CORRECTIONS & Q(entry__kind=EntryKind.MONEY))),
    "treatment": (
        "Treatment",
        Q(kind=EventKind.TREATMENT) | (CORRECTIONS & Q(entry__kind=EntryKind.TREATMENT)),
    ),
    "checks": ("Checks", Q(roll__isnull=False)),
    "service": ("Service", Q(kind__in=[EventKind.WAGE, EventKind.SERVICE])),
    "standing": ("What moved them", Q(scores__isnull=False)),
}


SHOWN = (
    "entry", "day", "kind", "title", "detail", "tone", "told", "shift", "corrected",
    "roll__method", "roll__sides", "roll__target", "roll__reason",
)  # fmt: skip
_EVENTS = Event.objects.shown().select_related("roll").only(*SHOWN).order_by("-sequence")


def read_history(bonds: Sequence[Bond], topic: str) -> QuerySet[Event]:
    _, wanted = TOPICS.get(topic, TOPICS[""])
    return _EVENTS.filter(wanted, bond__in=[bond.pk for bond in bonds])
