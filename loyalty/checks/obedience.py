"""Fear and Respect: an order, its one retry, and leaving of their own accord."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Roll
from campaign.core.rules.checks import (
    Check,
    Term,
    foregone,
)
from campaign.core.rules.refusal import Refusal
from campaign.core.services.checks import Verdict

from ..cast import Cast
from ..models import Bond
from ..models.bonds import RefusedOrder
from ..rules import orders
from ..rules.orders import Task
from ..services.adjustments import add_drift
from ..services.treatment import upset
from .base import (
    COHORT_EXEMPT,
    BondCheck,
    Brief,
    PersonsSkill,
    SparesCohorts,
    record,
    recording,
    told_of_order,
    with_detail,
)

Save = Literal["respect", "fear"]
APPEALS = {"respect": "Persuade", "fear": "Threaten"}
SKILL_FOR = {"respect": "diplomacy", "fear": "intimidate"}
OTHER: dict[Save, Save] = {"respect": "fear", "fear": "respect"}
ONE_RETRY = "An order can be tried again once, on the day it was refused."
TASK_LEVELS = {key: term.label for key, term in orders.TASKS.items()}


@dataclass(frozen=True, kw_only=True)
class OrderCheck(BondCheck):
    """What an order and its retry share."""

    for_groups = True

    in_downtime: bool = False

    @abstractmethod
    def appeal_to(self, bond: Bond) -> Save: ...

    def skills_used(self, subject: Bond) -> Sequence[PersonsSkill]:
        return [PersonsSkill(subject.character, SKILL_FOR[self.appeal_to(subject)])]

    def contest(self, bond: Bond, *terms: Term) -> Check:
        [skill] = self.skills_used(bond)
        npc = self.rolling_save(bond, self.appeal_to(bond), *terms, *self.own_terms)
        return orders.obedience(self.rolling_skill(skill), npc)

    def settle(
        self, entry: OpenEntry, bond: Bond, roll: Roll, what: str, *, secret: bool
    ) -> Verdict:
        save = self.appeal_to(bond)
        asked = with_detail(
            f"{bond.character}’s {'order' if save == 'respect' else 'threat'}", what
        )
        told = told_of_order(roll, asked, secret=secret, in_downtime=self.in_downtime)
        with recording(entry, bond, roll, asked, told=told) as event:
            add_drift(entry, event, orders.drift_after_refusal(roll.outcome, save, OTHER[save]))
        bond.refused_order = {}
        if roll.outcome == orders.HOSTILE.key:
            upset(entry, bond, "hostile")
        return Verdict(f"{bond} {roll.label.lower()} ({asked}).", event.shift)


@dataclass(frozen=True, kw_only=True)
class Obedience(OrderCheck, SparesCohorts):
    kind, title = "obedience", "Obedience"
    levels, usual_level = TASK_LEVELS, "average"

    appeal: Save = "respect"
    task: Task = field(default_factory=Task)
    what: str = ""

    @classmethod
    def from_brief(cls, cast: Cast, brief: Brief) -> Self:
        task = Task(cls.level_of(brief))
        return cls(cast=cast, task=task, what=brief.what, in_downtime=brief.in_downtime)

    def appeal_to(self, bond: Bond) -> Save:
        return self.appeal

    def skills_used(self, subject: Bond) -> Sequence[PersonsSkill]:
        return () if self.spares(subject) else super().skills_used(subject)

    def check(self, subject: Bond) -> Check:
        if self.spares(subject):
            return foregone(orders.OBEDIENCE_OUTCOMES, orders.OBEYS, COHORT_EXEMPT)
        return self.contest(subject, *self.task.terms)

    def advice(self, subject: Bond) -> str:
        if self.task.needs_no_roll(*(gauge.value for gauge in self.gauges(subject).values())):
            return "They would obey this without a roll. The odds are for rolling anyway."
        return ""

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        verdict = self.settle(entry, subject, roll, self.what, secret=self.secret)
        if roll.outcome != orders.OBEYS.key:
            subject.refused_order = RefusedOrder(
                day=self.campaign.day,
                save=self.appeal,
                task=self.task,
                terms=self.own_terms,
                what=self.what,
                secret=self.secret,
            )
        return verdict


class Retry(OrderCheck):
    """The order that they refused today, with the other appeal."""

    kind, title = "retry", "Second try"

    def validate(self, subject: Bond) -> None:
        super().validate(subject)
        if not may_retry(self.campaign, subject):
            raise Refusal(ONE_RETRY)

    def appeal_to(self, bond: Bond) -> Save:
        return second_appeal(bond)

    def check(self, subject: Bond) -> Check:
        refused = subject.refused_order
        first_terms = map(Term._make, refused["terms"])
        return self.contest(subject, *Task(*refused["task"]).terms, *first_terms, orders.SECOND_TRY)

    def advice(self, subject: Bond) -> str:
        appeal = APPEALS[second_appeal(subject)].lower()
        same = "The same secret order" if subject.refused_order["secret"] else "The same order"
        return f"{same}, as {subject.character} tries to {appeal} instead."

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        refused = subject.refused_order
        secret = self.secret or refused["secret"]
        return self.settle(entry, subject, roll, refused["what"], secret=secret)


def may_retry(campaign: Campaign, bond: Bond) -> bool:
    return bond.refused_order.get("day") == campaign.day


def second_appeal(refuser: Bond) -> Save:
    return OTHER[refuser.refused_order["save"]]


@dataclass(frozen=True, kw_only=True)
class Desertion(SparesCohorts):
    kind, title = "desertion", "Desertion"
    for_groups = True
    levels, usual_level = TASK_LEVELS, "average"

    task: Task = field(default_factory=Task)
    escape: str = "uncertain"
    held_by: Save | None = None  # None for the lower save

    @classmethod
    def from_brief(cls, cast: Cast, brief: Brief) -> Self:
        return cls(cast=cast, task=Task(cls.level_of(brief)))

    def skills_used(self, subject: Bond) -> Sequence[PersonsSkill]:
        if self.spares(subject):
            return ()
        return [PersonsSkill(subject.character, SKILL_FOR[self._holding_save(subject)])]

    def check(self, subject: Bond) -> Check:
        if self.spares(subject):
            return foregone((orders.STAYS, orders.LEAVES), orders.STAYS, COHORT_EXEMPT)
        save, [skill] = self._holding_save(subject), self.skills_used(subject)
        escape = [orders.ESCAPES[self.escape]] if save == "fear" else []
        npc = self.rolling_save(subject, save, *self.task.terms, *escape, *self.own_terms)
        return orders.own_accord(self.rolling_skill(skill), npc)

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        record(entry, subject, roll, "given the chance to slip away")
        return Verdict(f"Given the chance, {subject} {roll.label.lower()}.")

    def _holding_save(self, bond: Bond) -> str:
        gauges = self.gauges(bond)
        return self.held_by or orders.holding_save(gauges["respect"].value, gauges["fear"].value)
