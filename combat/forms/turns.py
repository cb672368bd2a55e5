"""Initiative."""

from campaign.core.journal import OpenEntry

from ..models import Side
from ..services import turns
from .base import FightForm
from .fields import tally


class InitiativeForm(FightForm):
    title = "Initiative"
    intro = "Type what was rolled at the table. Blanks are rolled for you."

    def prepare(self) -> None:
        encounter = self.fight.encounter
        if encounter.by_side:
            for side in dict.fromkeys(each.side for each in self.fight.takers):
                self.fields[side] = tally(Side(side).label, 999, -999)
            self.initial.update(encounter.side_rolls)
            if encounter.round:
                self.intro += " The round then starts again from the highest."
            return
        for each in self.fight.everyone:
            self.fields[f"seat-{each.seat}"] = tally(each.name, 999, -999)
            self.initial[f"seat-{each.seat}"] = each.initiative

    def save(self, entry: OpenEntry) -> None:
        values, fight = self.cleaned_data, self.fight
        if fight.encounter.by_side:
            rolls = {side: roll for side, roll in values.items() if roll is not None}
            turns.set_side_rolls(entry, fight=fight, typed=rolls)
        else:
            typed = {each: values[f"seat-{each.seat}"] for each in fight.everyone}
            turns.set_initiative(entry, fight=fight, typed=typed)
