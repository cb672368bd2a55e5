"""The dice box, breaking a swarm and giving way."""

from django import forms

from campaign.core.journal import OpenEntry

from ..models import CombatantKind, Side
from ..rules.swarms import BREAKS
from ..rules.vitals import GIVING_WAY
from ..services import log, morale
from .base import FightForm, SeatForm
from .fields import DiceField, some_of, tick


class DiceBoxForm(FightForm):
    title, button = "Roll dice", "Roll"

    dice = DiceField("Dice", required=True)

    def save(self, entry: OpenEntry) -> None:
        log.roll_dice(entry, fight=self.fight, dice=self.cleaned_data["dice"])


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
