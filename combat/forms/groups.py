"""Splitting and merging groups, and making a person of a nameless foe."""

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from npcs.models import NPC

from ..models import Combatant, CombatantKind
from ..models.encounters import LARGEST_GROUP
from ..services.merging import merge_groups, refuse_merging, together, why_apart
from ..services.persons import make_person, why_no_person
from ..services.roster import names_for
from ..services.splitting import split_group
from .base import SeatForm, SeatsForm
from .fields import column, number, some_of, text


class SplitForm(SeatForm):
    title, button = "Split {combatant}", "Split"
    kinds = (CombatantKind.BAND, CombatantKind.HORDE, CombatantKind.SWARM)

    leaving = number("How many leave", 1, LARGEST_GROUP, required=True)
    name = text("Their name")

    def prepare(self) -> None:
        group = self.combatant
        self.intro = f"{group.standing:,} of {group.size:,} are standing."
        if group.standing < group.size:
            self.intro += " The fallen stay counted with those who stay."
        self.initial["leaving"] = max(group.standing // 2, 1)
        self.fields["name"].widget.attrs["placeholder"] = names_for(self.fight, group.name, 1)[0]

    def save(self, entry: OpenEntry) -> None:
        split_group(entry, fight=self.fight, group=self.combatant, **self.cleaned_data)


class MergeForm(SeatsForm):
    """Offers the rows that its address names, and every group that is like the first."""

    title, button = "Merge groups", "Merge"
    preview = "combat/previews.html#outlook"

    def prepare(self) -> None:
        alike = (each for each in self.fight.everyone if not why_apart(self.combatants[0], each))
        self.offered = list(dict.fromkeys([*self.combatants, *alike]))
        ticked = self.offered if len(self.offered) == 2 else self.combatants
        self.fields["groups"] = some_of("Which", self.offered, initial=[c.seat for c in ticked])

    @property
    def groups(self) -> list[Combatant]:
        ticked = self.given.get("groups", ())
        return [each for each in self.fight.seated if each in ticked]

    @property
    def outlook(self) -> str:
        if len(self.offered) == 1:
            return f"No other group here is like {self.offered[0]}."
        try:
            refuse_merging(self.groups)
        except Refusal as refusal:
            return str(refusal)
        whole = together(self.groups)
        state = ", ".join([f"{whole.standing:,} of {whole.size:,} standing", *whole.conditions])
        return f"{whole}: {state}. Players see {whole.get_visibility_display().lower()}."

    def save(self, entry: OpenEntry) -> None:
        merge_groups(entry, fight=self.fight, groups=self.groups)


class PersonForm(SeatForm):
    title, button = "Make a person of {combatant}", "Add to the NPCs"

    name = column(NPC, "name", help_text="Players who see this row will see the name.")

    def prepare(self) -> None:
        who = self.combatant
        if who.is_group:
            self.title = f"Make a person of one of {who}"
        usual = "They become an NPC, with the stats and the health that they have here."
        self.intro = why_no_person(who) or usual

    def save(self, entry: OpenEntry) -> None:
        make_person(entry, fight=self.fight, combatant=self.combatant, **self.cleaned_data)
