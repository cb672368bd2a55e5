"""From sheets to rules: what a fight reads of a character, an NPC or a nameless foe."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from campaign.core.rules.notation import DASHES
from npcs.models import NPC
from npcs.rules.sheets.base import Sheet
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.registry import load
from npcs.rules.sheets.shinobi import ShinobiSheet
from npcs.rules.sheets.statline import StatLine

from .arrival import plain_hack100
from .models import Combatant, CombatantKind, Fighter
from .rules.cleaving import FEATS

REFLEX = re.compile(r"\bref(?:lex)?\b[ .:]*([+-]?\d{1,2})\b", re.IGNORECASE)
# The first of a run like +7/+2, and the last such run before the damage: a +1 sword has its own.
TO_HIT = re.compile(r"(?<!/)[+-]\d{1,2}\b")
DAMAGE = re.compile(r"\((\d{0,2}d\d{1,3}(?: ?[+-] ?(?:\d{0,2}d\d{1,3}|\d{1,2}))*)", re.IGNORECASE)


class Prowess(NamedTuple):
    """What the horde rules ask of someone."""

    armour_class: int | None = None
    base_attack: int = 0
    to_hit: int = 0
    damage: str = ""
    reflex: int = 0
    feats: Sequence[str] = ()


class Sheets:
    """The sheets of some combatants, in two queries."""

    def __init__(self, combatants: Sequence[Combatant]) -> None:
        characters = [each.character_id for each in combatants if each.character_id]
        fighters = Fighter.objects.filter(character__in=characters).select_related("character")
        self.fighters = {fighter.character_id: fighter for fighter in fighters}
        self.npcs = NPC.objects.in_bulk({each.sheet_id for each in combatants} - {None})

    def fighter(self, combatant: Combatant) -> Fighter | None:
        return self.fighters.get(combatant.character_id) if combatant.character_id else None

    def npc(self, combatant: Combatant) -> NPC | None:
        """The person that they are, or else their kind."""
        return self.npcs.get(combatant.sheet_id)

    def stats(self, combatant: Combatant) -> Sheet | None:
        npc = self.npc(combatant)
        return npc.stats if npc else None

    def prowess(self, combatant: Combatant) -> Prowess:
        found = Prowess()
        if fighter := self.fighter(combatant):
            found = _of_fighter(fighter)
        elif npc := self.npc(combatant):
            found = _of_npc(npc)
        elif combatant.kind == CombatantKind.HORDE:
            found = Prowess(combatant.horde.armour_class)
        given = combatant.armour_class
        return found if given is None else found._replace(armour_class=given)

    def hack100(self, combatant: Combatant) -> Hack100Sheet:
        if fighter := self.fighter(combatant):
            return load(Hack100Sheet, fighter.hack100)
        stats = self.stats(combatant)
        return stats if isinstance(stats, Hack100Sheet) else plain_hack100(combatant.base_ability)

    def shinobi(self, combatant: Combatant) -> ShinobiSheet:
        stats = self.stats(combatant)
        sheet = stats if isinstance(stats, ShinobiSheet) else ShinobiSheet()
        return replace(sheet, shinobi_rank=combatant.shinobi_rank or sheet.shinobi_rank)


def _of_fighter(fighter: Fighter) -> Prowess:
    base = fighter.character.attack_bonus or 0
    to_hit = base if fighter.to_hit is None else fighter.to_hit
    reflex = fighter.reflex or 0
    return Prowess(fighter.armour_class, base, to_hit, fighter.weapon_damage, reflex, fighter.feats)


def _of_npc(npc: NPC) -> Prowess:
    base, stats = npc.attack_bonus or 0, npc.stats
    if not isinstance(stats, StatLine):
        return Prowess(None, base, base)
    attacks, saves = stats.attacks.translate(DASHES), stats.saves.translate(DASHES)
    damage, reflex = DAMAGE.search(attacks), REFLEX.search(saves)
    bonuses = TO_HIT.findall(attacks[: damage.start()]) if damage else []
    to_hit = getattr(stats, "to_hit", None)  # an old-school sheet has a place for it
    return Prowess(
        stats.armour_class,
        base,
        int([base, *bonuses][-1]) if to_hit is None else to_hit,
        damage[1] if damage else "",
        int(reflex[1]) if reflex else 0,
        [f for f in FEATS if re.search(rf"(?<!uncanny )\b{f}\b", stats.special, re.IGNORECASE)],
    )
