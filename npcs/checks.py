"""What an NPC rolls from their sheet."""

from abc import abstractmethod
from dataclasses import dataclass

from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Contender, Term, Terms, nonzero, total
from campaign.core.rules.refusal import Refusal
from campaign.core.services.checks import CheckDefinition, Verdict

from .models import NPC
from .rules import hack100, kaernest
from .rules.sheets.hack100 import Hack100Sheet
from .rules.sheets.kaernest import MORALE, KaernestSheet
from .rules.text import fold

OBEYED = (hack100.CRITICAL.key, hack100.SUCCESS.key, hack100.WIN.key)


class SheetRoll(CheckDefinition[NPC]):
    @property
    @abstractmethod
    def attempt(self) -> str: ...

    def apply(self, entry: OpenEntry, subject: NPC, roll: Roll) -> Verdict:
        return Verdict(f"{subject} {self.attempt}: {roll.label.lower()}.")


@dataclass(frozen=True, kw_only=True)
class TaskRoll(SheetRoll):
    kind, title = "task", "Task roll"

    ability: str
    difficulty: str = "normal"

    @property
    def attempt(self) -> str:
        return f"rolled {self.ability}"

    def value(self, npc: NPC) -> Terms:
        ability = Term(self.ability, npc.stats_as(Hack100Sheet).values[self.ability])
        return ability, *nonzero(hack100.DIFFICULTIES[self.difficulty]), *self.own_terms

    def check(self, subject: NPC) -> Check:
        return hack100.task_roll(subject.name, self.value(subject))


@dataclass(frozen=True, kw_only=True)
class OpposedRoll(TaskRoll):
    kind, title = "opposed", "Opposed roll"

    opponent: str = ""
    defence: int

    @property
    def attempt(self) -> str:
        return f"rolled {self.ability} against {self.opponent or 'a defender'}"

    def check(self, subject: NPC) -> Check:
        defender, defence = self.opponent or "Defender", (Term("", self.defence),)
        return hack100.opposed_roll(subject.name, self.value(subject), defender, defence)


@dataclass(frozen=True, kw_only=True)
class BeastCommand(TaskRoll):
    kind, title = "command", "Command a beast"

    beast: NPC
    is_extreme: bool = False  # against the beast's own interest

    def validate(self, subject: NPC) -> None:
        if self.is_extreme and Hack100Sheet.key not in self.beast.sheets:
            raise Refusal(f"{self.beast} needs a Hack100 sheet, for its Willpower.")

    def check(self, subject: NPC) -> Check:
        if not self.is_extreme:
            return super().check(subject)
        will = Term("Willpower", self.beast.stats_as(Hack100Sheet).values["Willpower"])
        return hack100.opposed_roll(subject.name, self.value(subject), self.beast.name, (will,))

    def apply(self, entry: OpenEntry, subject: NPC, roll: Roll) -> Verdict:
        result = f"{self.beast} {'obeys' if roll.outcome in OBEYED else 'does not obey'}."
        return Verdict(f"{subject} gave an order: {roll.label.lower()}. {result}", result)


@dataclass(frozen=True, kw_only=True)
class SkillRoll(SheetRoll):
    kind, title = "skill", "Against a TD"

    attribute: str
    skill: str = ""
    bonus_dice: int = 0
    penalty_dice: int = 0
    unhindered: bool = False  # by their severe wound
    against: Contender | int

    @property
    def attempt(self) -> str:
        return f"rolled {self.skill or self.attribute}"

    def validate(self, subject: NPC) -> None:
        if fold(self.skill) == fold(MORALE):
            raise Refusal(
                "Morale is rolled only in a morale check, "
                "with Discipline and Presence or with Resolve and Will."
            )

    def check(self, subject: NPC) -> Check:
        stats = subject.stats_as(KaernestSheet)
        extra = nonzero(
            Term("Bonus dice", self.bonus_dice),
            Term("Penalty dice", -self.penalty_dice),
            Term("Severe wound", -1 if stats.severely_wounded and not self.unhindered else 0),
        )
        terms = stats.roll_terms(self.attribute, self.skill) + self.own_terms
        side = Contender(subject.name, kaernest.dice_for(total(extra)), terms, extra)
        return kaernest.skill_roll(side, self.against)


class Contest(SkillRoll):
    kind, title = "contest", "Against a roll"
