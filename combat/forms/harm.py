"""Damage, healing and conditions."""

from campaign.core.journal import OpenEntry
from npcs.forms.fields import Entries
from npcs.rules.conditions import CONDITIONS

from ..models import CombatantKind
from ..models.encounters import LARGEST_GROUP
from ..rules.hordes import DROPS_AT
from ..rules.vitals import HELPLESS, PASSIVE
from ..services import harm
from ..services.conditions import set_conditions
from .base import SeatForm
from .fields import DiceField, HitsField, number, text, ticks


class HarmForm(SeatForm):
    title, button = "Hurt or heal {combatant}", "Apply"

    hits = HitsField("Damage", help_text="A number or dice. Several hits: 5, 3, 1d8")
    fallen = number("Or this many go down", 0, LARGEST_GROUP)
    healing = DiceField("Healing")
    wound = text("A named wound", 60, help_text="Like Gash, or Broken arm (severe)")

    def prepare(self) -> None:
        self.drop("wound" if self.combatant.is_group else "fallen")
        if self.combatant.is_group:
            self.fields["healing"].label = "This many get back up"
        elif not self.combatant.max_health and self.fight.health_clocks(self.combatant):
            self.keep_fields("wound")
            self.intro = "Their health is on clocks. To hurt or heal them, tick those under Clocks."
        if self.combatant.kind == CombatantKind.HORDE:
            self.intro = f"Each hit of {DROPS_AT} or more drops one. Smaller ones do nothing."

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        harm.hurt(
            entry,
            fight=self.fight,
            combatant=self.combatant,
            hits=values.get("hits") or (),
            healing=values.get("healing"),
            fallen=values.get("fallen"),
            wound=values.get("wound", ""),
        )


class CombatantConditionsForm(SeatForm):
    title = "{combatant}’s conditions"

    other = Entries("Others", str, "")
    wounds = Entries("Wounds", str, "")

    def prepare(self) -> None:
        held = self.combatant.conditions
        self.names = {c.casefold(): c for c in (*CONDITIONS, HELPLESS, PASSIVE, *held)}
        self.fields["conditions"] = ticks("Conditions", {c: c for c in self.names.values()})
        self.order_fields(["conditions"])
        self.initial.update(conditions=held, wounds=tuple(self.combatant.wounds))

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        typed = [self.names.get(name.casefold(), name) for name in values["other"]]
        set_conditions(
            entry,
            fight=self.fight,
            combatant=self.combatant,
            conditions=list(dict.fromkeys(values["conditions"] + typed)),
            wounds=list(values["wounds"]),
        )
