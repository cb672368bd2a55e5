"""Damage, healing and conditions, for one row or for all who are ticked."""

from collections import Counter

from django import forms

from campaign.core.journal import OpenEntry
from campaign.core.rules.words import listed
from npcs.forms.fields import Entries
from npcs.rules.conditions import CONDITIONS

from ..models import CombatantKind
from ..models.encounters import LARGEST_GROUP
from ..rules.hordes import DROPS_AT
from ..rules.vitals import HELPLESS, PASSIVE
from ..services.blows import hurt
from ..services.conditions import set_conditions
from .base import SeatsForm
from .fields import DiceField, HitsField, number, some_of, text, ticks

MOST_ROUNDS = 999


class HarmForm(SeatsForm):
    title, button = "Hurt or heal {names}", "Apply"

    hits = HitsField("Damage", help_text="A number or dice. Several hits: 5, 3, 1d8")
    fallen = number("Or this many go down", 0, LARGEST_GROUP)
    healing = DiceField("Healing")
    wound = text("A named wound", 60, help_text="Like Gash, or Broken arm (severe)")

    def prepare(self) -> None:
        rows = self.combatants
        groups = [each for each in rows if each.is_group]
        by_clock = [
            each.name
            for each in rows
            if not (each.is_group or each.max_health) and self.fight.health_clocks(each)
        ]
        notes = []
        if len(rows) > 1:
            self.fields["halved"] = some_of("Half damage, for those who saved", rows)
            notes.append("Dice are rolled once, for them all.")
        if not groups:
            self.drop("fallen")
        elif len(groups) == len(rows):
            self.drop("wound")
            self.fields["healing"].label = "This many get back up"
        else:  # healing means one thing to a person, and another to a group
            self.keep_fields("hits", "halved")
            notes.append("A group takes it as a hit on one member. Heal groups by themselves.")
        if any(each.kind == CombatantKind.HORDE for each in groups):
            notes.append(f"Each hit of {DROPS_AT} or more drops one. Smaller ones do nothing.")
        if by_clock:
            self.keep_fields(*{"wound"} & self.fields.keys())
            notes = [f"The health of {listed(by_clock)} is on clocks: tick those under Clocks."]
        self.intro = " ".join(notes)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data.get("halved") and not self.cleaned_data["hits"]:
            self.add_error("hits", "Type the damage that is to be halved.")

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        hurt(
            entry,
            fight=self.fight,
            combatants=self.combatants,
            hits=values.get("hits") or (),
            halved=values.get("halved", ()),
            healing=values.get("healing"),
            fallen=values.get("fallen"),
            wound=values.get("wound", ""),
        )


class CombatantConditionsForm(SeatsForm):
    title = "Conditions of {names}"

    other = Entries("A new condition", str, "Like Stunned. Or tick one below.")
    rounds = number(
        "For how many rounds", 1, MOST_ROUNDS, help_text="Blank until you take them off."
    )
    wounds = Entries("Wounds", str, "")

    def prepare(self) -> None:
        rows = self.combatants
        bearers = Counter(name for each in rows for name in each.conditions)
        self.held_by_all = [name for name in bearers if bearers[name] == len(rows)]
        in_this_fight = (name for each in self.fight.everyone for name in each.conditions)
        offered = (*CONDITIONS, HELPLESS, PASSIVE, *in_this_fight, *bearers)
        self.names = {name.casefold(): name for name in offered}
        choices = {name: name for name in (*self.names.values(), *bearers)}
        self.fields["conditions"] = ticks("Conditions", choices, initial=self.held_by_all)
        if held_by_some := {name: name for name in bearers if name not in self.held_by_all}:
            self.fields["lifted"] = ticks("Take off those who have it", held_by_some)
        self.fields["other"].widget = forms.TextInput()  # so that Enter sends it
        self.order_fields(["other", "rounds", "conditions", "lifted"])
        if len(rows) > 1:
            self.drop("wounds")
        self.initial["wounds"] = tuple(rows[0].wounds)

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        typed = [self.names.setdefault(name.casefold(), name) for name in values["other"]]
        ticked = [name for name in values["conditions"] if name not in self.held_by_all]
        self.new = list(dict.fromkeys(ticked + typed))
        unticked = [n for n in self.held_by_all if n not in (*values["conditions"], *self.new)]
        self.lifted = unticked + values.get("lifted", [])
        if both := [name for name in self.new if name in self.lifted]:
            self.add_error("lifted", f"{listed(both)} cannot be both given and taken off.")
        if values["rounds"] and not self.new:
            advice = "Give a new condition, or type the name of one that they have, to time it."
            self.add_error("rounds", advice)

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        set_conditions(
            entry,
            fight=self.fight,
            combatants=self.combatants,
            given=self.new,
            lifted=self.lifted,
            rounds=values["rounds"],
            wounds=list(values["wounds"]) if "wounds" in values else None,
        )
