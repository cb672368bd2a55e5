"""A character's rolls in a Shinobi conflict: their action, and their defence."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django import forms

from campaign.core.forms.checks import FollowUp, Inputs, Modifier, Pills, Verdict
from campaign.core.forms.fields import as_validation
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Term, Terms, nonzero, total
from npcs.rules.text import worked

from ..forms.conflicts import GRADE_CHOICES
from ..forms.fields import one_of
from ..models import Combatant, Purpose, Side
from ..rules import conflicts
from ..rules.conflicts import AT_A_COST, FAILURE
from ..rules.effects import in_words
from ..services.clocks import first_struck, tick
from ..services.conflicts import defend, spend_action
from ..sheets import Sheets
from .base import FightCheck

USUAL_EFFECT = 1


class PoolRoll(FightCheck):
    own_label = "GM’s dice"

    pool = Pills({str(size): str(size) for size in range(9)}, "Dice pool", "2")
    modifier = Modifier("Other dice, + or −", -9, 9)

    def dice(self, inputs: Inputs, *others: Term) -> Terms:
        return Term("Dice pool", int(inputs["pool"])), *nonzero(*others), *self.own_terms()

    def verdict(self, entry: OpenEntry, roll: Roll, *words: Any, **more: Any) -> Verdict:
        side = roll.sides[0]  # a pool is read by its highest die, and is never added up
        side["total"] = max((die["face"] for die in side["dice"] if die["kept"]), default=0)
        return super().verdict(entry, roll, *words, **more)


class Action(PoolRoll):
    kind, title = "action", "Roll"
    up_front = ("pool", "opponent", "skill", "clock")

    skill = forms.CharField(label="Foe’s skill", max_length=200, required=False)
    grade = Pills(GRADE_CHOICES, "If unrated, it is")
    to_effect = Modifier("Rank and skill into Effect", 0, 9, help_text="0")
    effect = Modifier("Effect before that", 0, 20, initial=USUAL_EFFECT)
    pierces = forms.BooleanField(label="It gets past any armour clock", required=False)

    def prepare(self) -> None:
        foes = [each for each in self.fight.active if each.side == Side.FOES]
        self.sheets, self.foes = Sheets(foes), foes
        first = next((each.seat for each in foes), None)
        self.fields["opponent"] = one_of("Against", foes, nobody="Nobody", initial=first)
        running = [each for each in self.fight.clocks if not (each.waiting or each.is_full)]
        self.clocks = {str(clock.number): clock for clock in running}
        names = {number: clock.name for number, clock in self.clocks.items()}
        self.fields["clock"] = forms.ChoiceField(
            label="Ticks",
            choices={"theirs": "The foe’s health clock"} | names | {"none": "No clock"},
            initial="theirs",
        )
        self.order_fields(["pool", "opponent", "skill", "clock"])

    def suggested(self, name: str) -> Sequence[str]:
        sheets = map(self.sheets.shinobi, self.foes if name == "skill" else ())
        return sorted({skill for sheet in sheets for skill in sheet.proficiencies})

    def opposition(self, inputs: Inputs) -> Terms:
        if not (foe := inputs["opponent"]):
            return ()
        return self.sheets.shinobi(foe).opposition(inputs["skill"], grade=inputs["grade"])

    def to_the_effect(self, inputs: Inputs) -> int:
        return conflicts.split(total(self.opposition(inputs)), inputs["to_effect"] or 0)[1]

    def effect_of(self, subject: Combatant) -> int:
        inputs = self.cleaned_data
        effect = USUAL_EFFECT if inputs["effect"] is None else inputs["effect"]
        return max(effect + self.to_the_effect(inputs) - subject.hindrance, 0)

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            with as_validation():
                self.to_the_effect(self.cleaned_data)
        return super().clean()

    def check(self, subject: Combatant, inputs: Inputs) -> Check:
        moved = Term("Taken as Effect instead", -self.to_the_effect(inputs))
        dice = self.dice(inputs, *self.opposition(inputs), moved)
        return conflicts.action_roll(subject.name, dice)

    def advice(self, subject: Combatant) -> str:
        inputs, foe = self.cleaned_data, self.cleaned_data["opponent"]
        dice = total(self.check(subject, inputs).sides[0].extra_dice)
        faced = worked(self.opposition(inputs))
        sheet = self.sheets.shinobi(foe) if foe else None
        notes = {"Strengths": sheet.strengths, "Weaknesses": sheet.weaknesses} if sheet else {}
        parts = [f"Dice {dice}, Effect {self.effect_of(subject)}", faced]
        parts += [f"{title}: {text.rstrip('.')}" for title, text in notes.items() if text]
        return " ".join(f"{part}." for part in parts if part)

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        fight, foe, said = self.fight, self.cleaned_data["opponent"], []
        effect = self.effect_of(subject)
        entry.change(subject, hindrance=0)
        entry.change(fight.encounter, may_open=False)
        loses = fight.difficulty.loses_action_on if fight.difficulty else ()
        if fight.actions_left and any(roll.outcome == each.key for each in loses):
            said.append(f"The opposition loses an action: {spend_action(entry, fight)}.")
        if roll.outcome != FAILURE.key:
            said.insert(0, f"Effect {effect}. {self._tick(entry, effect)}".strip())
        follow_ups = []
        if fight.difficulty and roll.outcome in (FAILURE.key, AT_A_COST.key):
            by = foe.seat if foe and foe.is_active else ""
            known = {name: self.cleaned_data[name] for name in ("skill", "grade")}
            url = f"{fight.url}consequence/?{urlencode({'at': subject.seat, 'by': by} | known)}"
            if fight.actions_left:
                follow_ups.append(FollowUp("Spend an action on a consequence", url))
            else:
                said.append("The opposition has no action left, so there is no consequence.")
        sentence = f"{subject} rolls{f' against {foe}' if foe else ''}: {roll.label}."
        return self.verdict(entry, roll, sentence, " ".join(said), follow_ups)

    def _tick(self, entry: OpenEntry, effect: int) -> str:
        inputs = self.cleaned_data
        health: Sequence[str] = [Purpose.HEALTH] + [Purpose.ARMOUR] * (not inputs["pierces"])
        clock = self.clocks.get(inputs["clock"])
        if inputs["clock"] == "theirs":
            owners = [getattr(inputs["opponent"], "pk", None), None]
            theirs = [
                c for c in self.clocks.values() if c.purpose in health and c.owner_id in owners
            ]
            # Their own before the scene's, and health before armour, which then gets in the way.
            theirs.sort(key=lambda c: (owners.index(c.owner_id), health.index(c.purpose)))
            clock = next(iter(theirs), None)
        if not clock:
            return ""
        struck = clock if inputs["pierces"] else first_struck(self.fight, clock)
        return tick(entry, self.fight, struck, effect)


class Defence(PoolRoll):
    """Against the oldest consequence that hangs over them."""

    kind, title = "defence", "Defend"
    up_front = ("pool",)

    def prepare(self) -> None:
        waiting = [each for each in self.fight.pending if each.target is self.subjects[0]]
        self.consequence = next(iter(waiting), None)

    def clean(self) -> dict[str, Any] | None:
        if not self.consequence:
            raise forms.ValidationError(f"{self.subjects[0]} has nothing to defend against.")
        return super().clean()

    def check(self, subject: Combatant, inputs: Inputs) -> Check:
        assert self.consequence
        bought = Term("Bought with Effect", sum(i.defence_dice for i in self.consequence.items))
        faced = Term("The foe’s rank and skill", self.consequence.defence_dice)
        return conflicts.defence_roll(subject.name, self.dice(inputs, faced, bought))

    def advice(self, subject: Combatant) -> str:
        assert self.consequence
        chakra = "" if subject.chakra is None else f" They have {subject.chakra} chakra."
        return f"Against: {in_words(self.consequence.items)}.{chakra}"

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        assert self.consequence
        result = defend(entry, self.fight, self.consequence, int(roll.outcome))
        return self.verdict(entry, roll, "", result)
