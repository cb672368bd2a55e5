"""The panel of a Hack100 attack."""

from fractions import Fraction

from django import forms

from campaign.core.forms.checks import Inputs
from campaign.core.forms.controls import Modifier, Pills
from campaign.core.journal import OpenEntry
from campaign.core.rules.words import percent
from campaign.core.services.checks import Result
from npcs.forms.rolls import difficulties

from ..checks.hack100 import HITS, Attack
from ..models import Combatant
from ..reads.figures import armour_of
from ..rules.hack100 import DEFENCES, best_weapon, weapons_of
from ..sheets import Sheets
from .aiming import AimedForm

REMEMBERED = ("weapon", "mode")


class AttackForm(AimedForm):
    defines = Attack
    drawn_apart = REMEMBERED

    mode = Pills({"melee": "Melee", "missile": "Missile"}, "As")
    difficulty = difficulties()
    defence = Pills({"best": "The better"} | {name: name for name in DEFENCES}, "Opposed by")
    damage = Modifier("Damage, if not by the roll", 0, 999)

    def prepare(self) -> None:
        self.sheets = Sheets([*self.subjects, *filter(None, [self.target])])
        sheet = self.sheets.hack100(self.subjects[0])
        self.weapons = weapons_of(sheet)
        names = {str(n): f"{each.name} [{each.damage:+}]" for n, each in enumerate(self.weapons)}
        self.fields["weapon"] = Pills(names, "With", str(self.weapons.index(best_weapon(sheet))))
        for name in REMEMBERED:
            self.start_as_last_time(name)

    @property
    def arms(self) -> list[forms.BoundField]:
        return [self[name] for name in REMEMBERED]

    def define(self, inputs: Inputs) -> Attack:
        assert self.target
        return self._attack(self.sheets, self.target)

    def _attack(self, sheets: Sheets, target: Combatant) -> Attack:
        inputs = self.cleaned_data
        return Attack(
            fight=self.fight,
            own_terms=self.own_terms(),
            sheets=sheets,
            target=target,
            weapon=self.weapons[int(inputs["weapon"])],
            is_melee=inputs["mode"] == "melee",
            difficulty=inputs["difficulty"],
            defence=inputs["defence"].removeprefix("best"),
            damage=inputs["damage"],
        )

    def perform(self, entry: OpenEntry) -> list[Result[Combatant]]:
        results = super().perform(entry)
        self.remember(entry, {name: self.cleaned_data[name] for name in REMEMBERED})
        return results

    def armour(self, target: Combatant) -> str:
        return armour_of(self.target_sheets, target)

    def chance(self, target: Combatant) -> str:
        if self.errors.keys() & self.fields.keys():
            return "?"
        odds = self._attack(self.target_sheets, target).check(self.subjects[0]).odds()
        return percent(sum((odds[each] for each in odds if each.key in HITS), Fraction()))
