"""Initiative."""

from campaign.core.journal import OpenEntry

from ..services import turns
from .base import FightForm
from .fields import tally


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
