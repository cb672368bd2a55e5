"""Damage and healing that the GM types, for one row or for all who are ticked."""

from collections.abc import Collection, Sequence

from campaign.core.journal import OpenEntry
from campaign.core.rules.notation import Notation
from campaign.core.rules.refusal import Refusal

from ..fight import Fight
from ..models import Combatant
from .harm import befall, heal, land_hits, lose_members
from .log import tell, throw


def hurt(
    entry: OpenEntry,
    *,
    fight: Fight,
    combatants: Sequence[Combatant],
    hits: Sequence[Notation] = (),
    halved: Collection[Combatant] = (),
    healing: Notation | None = None,
    fallen: int | None = None,
    wound: str = "",
) -> None:
    """Dice are rolled once for them all. For a group, healing is members who get back up."""
    if not (hits or healing or fallen or wound):
        raise Refusal("Type the damage or the healing.")
    thrown = [throw(hit) for hit in hits]
    amount, healing_dice = throw(healing) if healing else (0, [])
    said = []
    for each in combatants:
        if hits:
            share = 2 if each in halved else 1
            said.append(land_hits(entry, fight, each, [max(n, 0) // share for n, _ in thrown]))
        if fallen:
            said.append(lose_members(entry, fight, each, fallen))
        if healing:
            said.append(heal(entry, fight, each, max(amount, 0)))
        if wound:
            befall(entry, fight, each, wounds=[*each.wounds, wound])
            said.append(f"{each} is wounded: {wound}.")
    working = [line for _, lines in thrown for line in lines] + healing_dice
    tell(entry, fight, " ".join(said), working=working)
