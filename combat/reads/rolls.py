"""What a fight knows that the rolls on an NPC's sheet do not."""

from npcs.models import NPC
from npcs.rules.sheets.kaernest import KaernestSheet, Wound

from ..models import Combatant


def wound_inputs(who: Combatant, npc: NPC | None) -> dict[str, str]:
    """For a roll from their card. A severe wound counts as the row has it, since the sheet hears
    of it only in the aftermath."""
    if not (npc and isinstance(npc.stats, KaernestSheet)):
        return {}
    wounded = any(Wound.parse(wound).severe for wound in who.wounds)
    if wounded == npc.stats.severely_wounded:
        return {}
    return {"penalty": "1"} if wounded else {"unhindered": "on"}
