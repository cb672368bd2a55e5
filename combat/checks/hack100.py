"""A Hack100 attack, from the roll to the fall."""

from dataclasses import dataclass

from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Term, nonzero, total
from campaign.core.rules.refusal import Refusal
from campaign.core.services.checks import Verdict
from npcs.rules import hack100
from npcs.rules.text import worked

from ..models import Combatant
from ..rules.hack100 import DEFENCES, Weapon, damage_terms
from ..services.harm import land_hits
from ..sheets import Sheets
from .base import FightCheck

HITS = {each.key for each in (hack100.TRIUMPH, hack100.WIN, hack100.CRITICAL, hack100.SUCCESS)}


@dataclass(frozen=True, kw_only=True)
class Attack(FightCheck):
    kind, title = "attack", "Attack"

    sheets: Sheets
    target: Combatant
    weapon: Weapon
    is_melee: bool = True
    difficulty: str = "normal"
    defence: str = ""  # blank for the target's better one
    damage: int | None = None  # None to go by the roll

    def check(self, subject: Combatant) -> Check:
        ability = self.weapon.rolled_with or ("Hand-to-Hand" if self.is_melee else "Ranged")
        rating = Term(ability, self.sheets.hack100(subject).values[ability])
        value = (rating, *nonzero(hack100.DIFFICULTIES[self.difficulty]), *self.own_terms)
        if not (self.is_melee and self.target.is_active):
            return hack100.task_roll(subject.name, value)
        theirs = self.sheets.hack100(self.target).values
        defence = self.defence or max(DEFENCES, key=lambda name: theirs[name])
        parry = (Term(defence, theirs[defence]),)
        return hack100.opposed_roll(subject.name, value, self.target.name, parry)

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        sentence = f"{subject} attacks {self.target}: {roll.label.lower()}."
        if roll.outcome not in HITS:
            return self.verdict(entry, roll, sentence, "No damage.")
        damage, working = self.damage, ""
        if damage is None:
            if not (dice := roll.sides[0]["dice"]):
                raise Refusal("With no roll there is no tens digit. Give the damage, under More.")
            terms = damage_terms(dice[0]["face"], self.weapon, self.sheets.hack100(self.target))
            damage, working = max(total(terms), 0), f"{worked(terms)}. "
        result = land_hits(entry, self.fight, self.target, [damage])
        return self.verdict(entry, roll, sentence, working + result)
