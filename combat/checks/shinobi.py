"""A character's rolls in a Shinobi conflict: their action, and their defence."""

from dataclasses import dataclass
from typing import Literal

from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Term, Terms, nonzero, total
from campaign.core.services.checks import Verdict
from npcs.rules.text import worked

from ..models import Combatant, Consequence, EncounterClock, Purpose
from ..reads.clocks import label_of
from ..rules import conflicts
from ..rules.conflicts import AT_A_COST, FAILURE
from ..rules.effects import in_words
from ..services.clocks import clocks_running_for, first_struck, tick
from ..services.conflicts import defend, spend_action
from ..sheets import Sheets
from .base import FightCheck

USUAL_EFFECT = 1
WITH_CONSEQUENCES = (FAILURE.key, AT_A_COST.key)


@dataclass(frozen=True, kw_only=True)
class PoolRoll(FightCheck):
    pool: int

    def dice(self, *others: Term) -> Terms:
        return Term("Dice pool", self.pool), *nonzero(*others), *self.own_terms

    def verdict(self, entry: OpenEntry, roll: Roll, sentence: str, effects: str = "") -> Verdict:
        side = roll.sides[0]  # a pool is read by its highest die, and is never added up
        side["total"] = max((die["face"] for die in side["dice"] if die["kept"]), default=0)
        return super().verdict(entry, roll, sentence, effects)


@dataclass(frozen=True, kw_only=True)
class ActionRoll(PoolRoll):
    kind, title = "action", "Roll"

    sheets: Sheets
    opponent: Combatant | None = None
    skill: str = ""  # the foe's
    grade: str  # of that skill, if the foe's sheet does not rate it
    to_effect: int = 0  # how much of the foe's rank and skill is taken as Effect
    effect: int = USUAL_EFFECT
    clock: EncounterClock | Literal["theirs"] | None = "theirs"
    pierces: bool = False

    def check(self, subject: Combatant) -> Check:
        moved = Term("Taken as Effect instead", -self._to_the_effect())
        return conflicts.action_roll(subject.name, self.dice(*self._opposition(), moved))

    def advice(self, subject: Combatant) -> str:
        dice = total(self.check(subject).sides[0].extra_dice)
        sheet = self.sheets.shinobi(self.opponent) if self.opponent else None
        notes = {"Strengths": sheet.strengths, "Weaknesses": sheet.weaknesses} if sheet else {}
        parts = [f"Dice {dice}, Effect {self._effect_of(subject)}", worked(self._opposition())]
        parts += [f"{title}: {text.rstrip('.')}" for title, text in notes.items() if text]
        parts.append(self._ticks_in_words())
        return " ".join(f"{part}." for part in parts if part)

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        fight, effect, said = self.fight, self._effect_of(subject), []
        subject.hindrance = 0
        fight.encounter.may_open = False
        loses = fight.difficulty.loses_action_on if fight.difficulty else ()
        if fight.actions_left and any(roll.outcome == each.key for each in loses):
            said.append(f"The opposition loses an action: {spend_action(entry, fight)}.")
        if roll.outcome != FAILURE.key:
            said.insert(0, f"Effect {effect}. {self._tick(entry, effect)}".strip())
        if fight.difficulty and roll.outcome in WITH_CONSEQUENCES and not fight.actions_left:
            said.append("The opposition has no action left, so there is no consequence.")
        against = f" against {self.opponent}" if self.opponent else ""
        return self.verdict(entry, roll, f"{subject} rolls{against}: {roll.label}.", " ".join(said))

    def _opposition(self) -> Terms:
        if not self.opponent:
            return ()
        return self.sheets.shinobi(self.opponent).opposition(self.skill, grade=self.grade)

    def _to_the_effect(self) -> int:
        _, effect = conflicts.split(total(self._opposition()), self.to_effect)
        return effect

    def _effect_of(self, subject: Combatant) -> int:
        return max(self.effect + self._to_the_effect() - subject.hindrance, 0)

    def _tick(self, entry: OpenEntry, effect: int) -> str:
        clock = self._struck()
        return tick(entry, self.fight, clock, effect) if clock else ""

    def _ticks_in_words(self) -> str:
        if clock := self._struck():
            return f"A success ticks {label_of(self.fight, clock)}"
        if self.opponent and self.clock == "theirs":
            return f"{self.opponent} has no health clock running, so a success ticks nothing"
        return ""

    def _struck(self) -> EncounterClock | None:
        clock = self._foes_clock() if self.clock == "theirs" else self.clock
        return first_struck(self.fight, clock) if clock and not self.pierces else clock

    def _foes_clock(self) -> EncounterClock | None:
        """Health before armour, which then gets in the way."""
        theirs = clocks_running_for(self.fight, self.opponent.pk if self.opponent else None)
        purposes = [Purpose.HEALTH] if self.pierces else [Purpose.HEALTH, Purpose.ARMOUR]
        return next((c for purpose in purposes for c in theirs if c.purpose == purpose), None)


@dataclass(frozen=True, kw_only=True)
class DefenceRoll(PoolRoll):
    kind, title = "defence", "Defend"

    consequence: Consequence

    def check(self, subject: Combatant) -> Check:
        bought = sum(item.defence_dice for item in self.consequence.items)
        faced = Term("The foe’s rank and skill", self.consequence.defence_dice)
        dice = self.dice(faced, Term("Bought with Effect", bought))
        return conflicts.defence_roll(subject.name, dice, self.consequence.surcharge)

    def advice(self, subject: Combatant) -> str:
        chakra = "" if subject.chakra is None else f" They have {subject.chakra} chakra."
        extra = f", plus {self.consequence.surcharge}" if self.consequence.surcharge else ""
        cost = f"It costs 6 less the highest die{extra}."
        return f"Against: {in_words(self.consequence.items)}. {cost}{chakra}"

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        result = defend(entry, self.fight, self.consequence, int(roll.outcome))
        return self.verdict(entry, roll, "", result)
