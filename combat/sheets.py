"""From sheets to rules: what a fight reads of a character, an NPC or a nameless foe."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from campaign.core.rules.checks import Term, total
from campaign.core.rules.notation import DASHES
from npcs.models import NPC
from npcs.rules.sheets.base import Sheet
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.registry import load
from npcs.rules.sheets.shinobi import ShinobiSheet
from npcs.rules.sheets.statline import OldSchoolSheet, StatLine

from .arrival import plain_hack100
from .models import Combatant, CombatantKind, Fighter
from .rules.cleaving import FEATS
from .rules.games import GAMES
from .rules.routines import Routine, bonus_by_hit_dice, complete, full_attack, read_routines

REFLEX = re.compile(r"\bref(?:lex)?\b[ .:]*([+-]?\d{1,2})\b", re.IGNORECASE)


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

    def __init__(
        self, combatants: Sequence[Combatant], npcs: Mapping[UUID, NPC] | None = None
    ) -> None:
        """`npcs` saves a query, where they are loaded already."""
        self.fighters: dict[UUID, Fighter] = {}
        if characters := [each.character_id for each in combatants if each.character_id]:
            fighters = Fighter.objects.filter(character__in=characters).select_related("character")
            self.fighters = {fighter.character_id: fighter for fighter in fighters}
        self.npcs = npcs or NPC.with_kinds.in_bulk({each.sheet_id for each in combatants} - {None})
        self._stats: dict[UUID | None, Sheet | None] = {}

    def fighter(self, combatant: Combatant) -> Fighter | None:
        return self.fighters.get(combatant.character_id) if combatant.character_id else None

    def npc(self, combatant: Combatant) -> NPC | None:
        """The person that they are, or else their kind."""
        return self.npcs.get(combatant.sheet_id) if combatant.sheet_id else None

    def stats(self, combatant: Combatant) -> Sheet | None:
        """Read once, however many rows share it."""
        if combatant.sheet_id not in self._stats:
            npc = self.npc(combatant)
            self._stats[combatant.sheet_id] = npc.stats if npc else None
        return self._stats[combatant.sheet_id]

    def armour_class(self, combatant: Combatant) -> int | None:
        """Ascending. One typed on their row has the say."""
        if combatant.armour_class is not None:
            return combatant.armour_class
        if combatant.kind == CombatantKind.HORDE:
            return combatant.horde.armour_class
        sheet = self.fighter(combatant) or self.stats(combatant)
        return sheet.armour_class if isinstance(sheet, Fighter | StatLine) else None

    def to_be_hit(self, combatant: Combatant) -> int | None:
        """What a d20 attack must reach. A swarm has its Defense."""
        is_swarm = combatant.kind == CombatantKind.SWARM
        return total(combatant.swarm.defense) if is_swarm else self.armour_class(combatant)

    def base_attack(self, combatant: Combatant) -> int | None:
        fighter = self.fighter(combatant)
        person = fighter.character if fighter else self.npc(combatant)
        return person.attack_bonus if person else None

    def routines(self, combatant: Combatant) -> list[Routine]:
        """The ways in which they can attack, the usual one first. There is always one."""
        fighter, stats = self.fighter(combatant), self.stats(combatant)
        base, stated = self.base_attack(combatant), combatant.to_hit
        if stated is None and isinstance(sheet := fighter or stats, Fighter | OldSchoolSheet):
            stated = sheet.to_hit
        fallback = None if base is None else Term("Base attack", base)
        if not fallback and isinstance(stats, OldSchoolSheet):
            fallback = bonus_by_hit_dice(stats.hit_dice)
        damage = combatant.weapon_damage or (fighter.weapon_damage if fighter else "")
        printed = read_routines(stats.attacks) if isinstance(stats, StatLine) else ()
        routines = complete(printed, stated, fallback, damage)
        if GAMES[combatant.game].has_full_attacks and not printed:
            routines.append(full_attack(routines[0][0], base or 0))
        return list(dict.fromkeys(routines))

    def prowess(self, combatant: Combatant) -> Prowess:
        blows = [blow for routine in self.routines(combatant) for blow in routine]
        blow = next((each for each in blows if each.damage), blows[0])
        prowess = Prowess(
            self.armour_class(combatant),
            self.base_attack(combatant) or 0,
            blow.bonus.value if blow.bonus else 0,
            blow.damage,
        )
        if fighter := self.fighter(combatant):
            return prowess._replace(reflex=fighter.reflex or 0, feats=fighter.feats)
        if isinstance(stats := self.stats(combatant), StatLine):
            return prowess._replace(reflex=_reflex(stats), feats=_feats(stats))
        return prowess

    def hack100(self, combatant: Combatant) -> Hack100Sheet:
        if fighter := self.fighter(combatant):
            return load(Hack100Sheet, fighter.hack100)
        stats = self.stats(combatant)
        return stats if isinstance(stats, Hack100Sheet) else plain_hack100(combatant.base_ability)

    def shinobi(self, combatant: Combatant) -> ShinobiSheet:
        stats = self.stats(combatant)
        sheet = stats if isinstance(stats, ShinobiSheet) else ShinobiSheet()
        return replace(sheet, shinobi_rank=combatant.shinobi_rank or sheet.shinobi_rank)


def _reflex(stats: StatLine) -> int:
    found = REFLEX.search(stats.saves.translate(DASHES))
    return int(found[1]) if found else 0


def _feats(stats: StatLine) -> list[str]:
    return [f for f in FEATS if re.search(rf"(?<!uncanny )\b{f}\b", stats.special, re.IGNORECASE)]
