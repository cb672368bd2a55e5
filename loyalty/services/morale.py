"""What follows a failed morale check, and the conditions that call for one."""

from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.words import listed
from npcs.models import NPC

from ..models import Bond, EventKind
from ..standing import morale_of
from .contracts import end_service
from .history import note, openly

FALTERINGS = {"fled": "Fled the fight", "shirked": "Shirked their duty"}


def falter(entry: OpenEntry, *, bond: Bond, how: str, for_good: bool = False) -> None:
    if for_good and bond.is_serving:
        end_service(entry, contract=bond.contract, ending="deserted", what=FALTERINGS[how].lower())
    else:
        note(entry, bond, EventKind.SERVICE, tone="poor", **openly(FALTERINGS[how]))
        entry.say(EntryKind.SERVICE, f"{bond} {FALTERINGS[how].lower()}.", bond)


def set_conditions(entry: OpenEntry, *, npc: NPC, conditions: Sequence[str]) -> str:
    """Returns the morale trigger that a new condition sets off, if any. Nothing is rolled."""
    gained = [condition for condition in conditions if condition not in npc.conditions]
    entry.change(npc, conditions=list(conditions))
    entry.say(
        EntryKind.SERVICE,
        f"{npc} is {listed(conditions, most=9).lower() or 'free of conditions'}.",
        npc,
    )
    return morale_of(entry.campaign).trigger_on_gaining(gained)
