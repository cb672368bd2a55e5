"""A Hack100 attack, from the roll to the fall."""

from django import forms

from campaign.core.forms.checks import Inputs, Modifier, Pills, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Term, nonzero, total
from campaign.core.rules.refusal import Refusal
from npcs.forms.rolls import difficulties
from npcs.rules import hack100
from npcs.rules.text import worked

from ..forms.fields import one_of
from ..models import Combatant
from ..rules.hack100 import DEFENCES, damage_terms, weapons_of
from ..services.harm import land_hits
from ..sheets import Sheets
from .base import FightCheck

HITS = {each.key for each in (hack100.TRIUMPH, hack100.WIN, hack100.CRITICAL, hack100.SUCCESS)}


class Attack(FightCheck):
    kind, title = "attack", "Attack"
    up_front = ("target", "weapon", "mode")

    weapon = forms.TypedChoiceField(label="With", coerce=int, initial=0)
    mode = Pills({"melee": "Melee", "missile": "Missile"}, "As")
    difficulty = difficulties()
    defence = Pills({"best": "The better"} | {name: name for name in DEFENCES}, "Opposed by")
    damage = Modifier("Damage, if not by the roll", 0, 999)

    def prepare(self) -> None:
        attacker, opponents = self.subjects[0], self.fight.opponents(self.subjects[0])
        self.sheets = Sheets([attacker, *opponents])
        self.sheet = self.sheets.hack100(attacker)
        self.weapons = weapons_of(self.sheet)
        names = [f"{weapon.name} [{weapon.damage:+}]" for weapon in self.weapons]
        self.fields["weapon"].choices = list(enumerate(names))  # type: ignore[attr-defined]
        self.fields["target"] = one_of("Target", opponents)
        self.order_fields(["target"])

    def check(self, subject: Combatant, inputs: Inputs) -> Check:
        target, melee = inputs["target"], inputs["mode"] == "melee"
        ability = self.weapons[inputs["weapon"]].rolled_with or (
            "Hand-to-Hand" if melee else "Ranged"
        )
        difficulty = nonzero(hack100.DIFFICULTIES[inputs["difficulty"]])
        value = (Term(ability, self.sheet.values[ability]), *difficulty, *self.own_terms())
        if not (melee and target.is_active):
            return hack100.task_roll(subject.name, value)
        theirs = self.sheets.hack100(target).values
        defence = inputs["defence"].removeprefix("best") or max(DEFENCES, key=theirs.__getitem__)
        parry = (Term(defence, theirs[defence]),)
        return hack100.opposed_roll(subject.name, value, target.name, parry)

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        target, damage = self.cleaned_data["target"], self.cleaned_data["damage"]
        sentence, working = f"{subject} attacks {target}: {roll.label.lower()}.", ""
        if roll.outcome not in HITS:
            return self.verdict(entry, roll, sentence, "No damage.")
        if damage is None:
            if not (dice := roll.sides[0]["dice"]):
                raise Refusal("With no roll there is no tens digit. Give the damage, under More.")
            weapon = self.weapons[self.cleaned_data["weapon"]]
            terms = damage_terms(dice[0]["face"], weapon, self.sheets.hack100(target))
            damage = max(total(terms), 0)
            working = f"{worked(terms)}. "
        result = land_hits(entry, self.fight, target, [damage])
        return self.verdict(entry, roll, sentence, working + result)
