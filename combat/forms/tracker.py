"""Initiative, harm, conditions, giving way and the aftermath."""

from django import forms
from django.urls import reverse

from campaign.core.journal import OpenEntry
from campaign.core.rules.words import listed
from npcs.forms.fields import Entries
from npcs.rules.conditions import CONDITIONS

from ..models import CombatantKind, Side
from ..models.encounters import LARGEST_GROUP
from ..rules.hordes import DROPS_AT
from ..rules.swarms import BREAKS
from ..rules.vitals import GIVING_WAY, HELPLESS, PASSIVE
from ..services import harm, log, morale, turns
from ..services.aftermath import close_encounter
from ..services.proposals import SECTIONS, Aftermath
from .base import FightForm, SeatForm
from .fields import DiceField, HitsField, number, some_of, tally, text, tick, ticks


class DiceBoxForm(FightForm):
    title, button = "Roll dice", "Roll"

    dice = DiceField("Dice", required=True)

    def save(self, entry: OpenEntry) -> None:
        log.roll_dice(entry, fight=self.fight, dice=self.cleaned_data["dice"])


class InitiativeForm(FightForm):
    title = "Initiative"
    intro = "Type what was rolled at the table. Blanks are rolled for you."

    def prepare(self) -> None:
        for each in self.fight.everyone:
            self.fields[f"seat-{each.seat}"] = tally(each.name, 999, -999)
            self.initial[f"seat-{each.seat}"] = each.initiative

    def save(self, entry: OpenEntry) -> None:
        typed = {each: self.cleaned_data[f"seat-{each.seat}"] for each in self.fight.everyone}
        turns.set_initiative(entry, fight=self.fight, typed=typed)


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
        harm.set_conditions(
            entry,
            fight=self.fight,
            combatant=self.combatant,
            conditions=list(dict.fromkeys(values["conditions"] + typed)),
            wounds=list(values["wounds"]),
        )


class BreakForm(SeatForm):
    title, button = "Break {combatant}", "Record"
    intro = "A fractured swarm loses all of its benefits."
    kinds = (CombatantKind.SWARM,)

    cause = forms.ChoiceField(
        label="Because",
        choices={key: cause.capitalize() for key, cause in BREAKS.items()}
        | {"": "Not at all: they form up again"},
        initial="leadership",
        required=False,
    )

    def save(self, entry: OpenEntry) -> None:
        cause = self.cleaned_data["cause"]
        morale.break_swarm(entry, fight=self.fight, combatant=self.combatant, cause=cause)


class GiveWayForm(FightForm):
    title, button = "Giving way", "Record"

    how = forms.ChoiceField(label="They", choices=GIVING_WAY, widget=forms.RadioSelect)
    ends_scene = tick("So does the rest of their side, and the scene ends")

    def prepare(self) -> None:
        troops = [each for each in self.fight.active if each.kind != CombatantKind.CHARACTER]
        seats = self.asked.get("who", "").split("-")
        self.fields["troops"] = some_of("Who", troops, required=True, initial=seats)
        staying = [each for each in troops if str(each.seat) not in seats]
        foes_remain = any(each.side == Side.FOES for each in staying)
        are_foes = any(each.side == Side.FOES for each in troops if each not in staying)
        self.initial.update(how=self.asked.get("how"), ends_scene=are_foes and not foes_remain)

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        morale.give_way(
            entry,
            fight=self.fight,
            troops=values["troops"],
            how=values["how"],
            ends_scene=values["ends_scene"],
        )

    def next_dialog(self) -> str:
        return self.fight.address("combat:end") if self.cleaned_data["ends_scene"] else ""


class AftermathForm(FightForm):
    title, button = "The aftermath", "End the encounter"
    intro = "Only what you tick is carried out. One undo takes it all back."

    summary = text("How it ends", 1000, widget=forms.Textarea({"rows": 2}))

    def prepare(self) -> None:
        aftermath = Aftermath(self.fight)
        self.proposals = {each.key: each for each in aftermath.proposals()}
        for section, title in SECTIONS.items():
            if offered := [each for each in self.proposals.values() if each.section == section]:
                choices = {each.key: each.label for each in offered}
                suggested = [each.key for each in offered if each.suggested]
                self.fields[section] = ticks(title, choices, initial=suggested)
            if section == "captives" and offered and aftermath.captors:
                captors = {str(each.pk): each for each in aftermath.captors}
                self.fields["captor"] = forms.TypedChoiceField(
                    label="The party’s captives are held by",
                    choices={key: each.name for key, each in captors.items()},
                    coerce=captors.__getitem__,
                    initial=next(iter(captors)),
                )
        if dead := [each.name for each in self.fight.unsettled_dead]:
            self.intro += f" Next comes the estate of {listed(dead)}."

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        keys = dict.fromkeys(key for section in SECTIONS for key in values.get(section, ()))
        close_encounter(
            entry,
            fight=self.fight,
            ticked=[self.proposals[key] for key in keys],
            captor=values.get("captor"),
            summary=values["summary"],
        )

    def next_dialog(self) -> str:
        if dead := self.fight.unsettled_dead:
            return reverse("loyalty:settle-estate", args=[self.campaign.slug, dead[0].pk])
        return ""
