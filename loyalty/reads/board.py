"""Those who wait on the party's word: applicants and captives."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from campaign.core.rules.words import listed

from ..models import Applicant, Bond
from ..models.estates import absence_of

Waiting = TypeVar("Waiting", Applicant, Bond)


class Listing(NamedTuple, Generic[Waiting]):
    row: Waiting
    absence: str  # of the character whom they wait on
    refuses: str  # the characters from whom they will hear no more offers


def listings(rows: Sequence[Waiting]) -> list[Listing[Waiting]]:
    barred = Bond.objects.filter(
        npc__in=[row.npc_id for row in rows], barred=True, character__retired=False
    )
    refused = defaultdict(list)
    for npc, name in barred.order_by("character__name").values_list("npc", "character__name"):
        refused[npc].append(name)
    return [Listing(row, absence_of(row.character), listed(refused[row.npc_id])) for row in rows]
