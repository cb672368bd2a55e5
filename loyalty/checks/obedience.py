"""Fear and Respect: an order, its one retry, and leaving of their own accord."""

from typing import Any

from django import forms

from campaign.core.forms.checks import Inputs, Modifier, Pills, Verdict
from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Term, foregone

from ..models import Bond
from ..pairs import Cast
from ..rules import orders
from ..services.adjustments import add_drift
from ..services.treatment import upset
from .base import COHORT_EXEMPT, BondCheck, SparesCohorts, is_exempt, secrecy

APPEALS = {"respect": "Persuade", "fear": "Threaten"}
SKILL_FOR = {"respect": "diplomacy", "fear": "intimidate"}
OTHER = {"respect": "fear", "fear": "respect"}


class WithTask(BondCheck):
    difficulty_input = "task"

    task = Pills({key: term.label for key, term in orders.TASKS.items()}, "Task", "average")
    danger = Pills({key: term.label for key, term in orders.DANGERS.items()}, "Danger")
    contrary = Modifier("Against their nature", *orders.CONTRARY, help_text="3 to 10")

    @staticmethod
    def task_of(inputs: Inputs) -> orders.Task:
        return orders.Task(inputs["task"], inputs["danger"], inputs["contrary"] or 0)


class Order(BondCheck):
    """What an order and its retry share."""

    skills = tuple(SKILL_FOR.values())

    def order_check(self, bond: Bond, save: str, *terms: Term) -> Check:
        master = self.skill_side(bond.character, SKILL_FOR[save])
        return orders.obedience(master, self.save_side(bond, save, *terms, *self.own_terms()))

    def settle(
        self, entry: OpenEntry, bond: Bond, roll: Roll, order: dict[str, Any], *, may_retry: bool
    ) -> Verdict:
        save, what = order["save"], order["what"]
        asked = (
            f"{bond.character}’s {'order' if save == 'respect' else 'threat'}{what and f': {what}'}"
        )
        told = "" if order["secret"] else f"{roll.label} ({asked})"
        may_retry &= roll.outcome != orders.OBEYS.key
        with self.recording(entry, bond, roll, asked, told=told) as event:
            add_drift(entry, event, orders.drift_after_refusal(roll.outcome, save, OTHER[save]))
            entry.change(bond, refused_order=order | {"day": entry.day} if may_retry else {})
        if roll.outcome == orders.HOSTILE.key:
            upset(entry, bond, "hostile")
        verdict = Verdict(f"{bond} {roll.label.lower()} ({asked}).", event.shift)
        if self.orders:  # the week's, which has no panel to put buttons in
            return verdict
        follow_ups = []
        if may_retry:
            follow_ups.append(self.next_check(_instead(bond), Retry.kind, bond))
        if roll.outcome == orders.HOSTILE.key:
            follow_ups += self.endings(bond, {"They flee": "deserted", "They attack": "betrayed"})
        return verdict._replace(follow_ups=follow_ups)


class Obedience(Order, WithTask, SparesCohorts):
    kind, title = "obedience", "Obedience"
    for_groups, by_label = True, "Ordered by"
    up_front = ("appeal", "task", "danger")
    compared = "appeal"
    field_order = ["appeal", "task", "danger", "what"]

    appeal = Pills(APPEALS, "Appeal")
    what = forms.CharField(label="The order", max_length=200, required=False)
    secret = secrecy()

    def check(self, subject: Bond, inputs: Inputs) -> Check:
        if is_exempt(subject, inputs):
            return foregone(orders.OBEDIENCE_OUTCOMES, orders.OBEYS, COHORT_EXEMPT)
        return self.order_check(subject, inputs["appeal"], *self.task_of(inputs).terms)

    def advice(self, subject: Bond) -> str:
        saves = [gauge.value for gauge in self.gauges(subject).values()]
        easy = self.task_of(self.cleaned_data).needs_no_roll(*saves)
        return "They would obey this without a roll. The odds are for rolling anyway." * easy

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        inputs = self.cleaned_data
        order = {
            "save": inputs["appeal"],
            "task": list(self.task_of(inputs)),
            "terms": self.own_terms(),
            "what": self.order_to(subject),
            "secret": inputs["secret"],
        }
        return self.settle(entry, subject, roll, order, may_retry=True)


class Retry(Order):
    kind, title = "retry", "Second try"
    for_groups, by_label = True, ""

    # The first try's own modifier counts again, so this must not be filled in from its tab.
    modifier = Modifier("A further modifier")
    modifier_label = forms.CharField(label="Reason for that", max_length=60, required=False)
    secret = secrecy()

    @classmethod
    def suits(cls, cast: Cast) -> bool:
        return bool(_refusals(cast))

    @classmethod
    def tab_title(cls, cast: Cast) -> str:
        return _instead(_refusals(cast)[-1]) if len(cast.npcs) == 1 else cls.title

    def prepare(self) -> None:
        refusals = _refusals(self.cast)
        named = [bond for bond in refusals if str(bond.character_id) == self.data.get("by")]
        self.subjects = list({bond.npc_id: bond for bond in named or refusals}.values())
        super().prepare()
        self.fields["by"] = forms.CharField(widget=forms.HiddenInput, required=False)
        self.up_front = ("by",)

    def clean(self) -> dict[str, Any] | None:
        if not self.subjects:
            raise forms.ValidationError(
                "An order can be tried again once, on the day it was refused."
            )
        return super().clean()

    def check(self, subject: Bond, inputs: Inputs) -> Check:
        refused = subject.refused_order
        terms = (
            *orders.Task(*refused["task"]).terms,
            *map(Term._make, refused["terms"]),
            orders.SECOND_TRY,
        )
        return self.order_check(subject, OTHER[refused["save"]], *terms)

    def advice(self, subject: Bond) -> str:
        appeal = APPEALS[OTHER[subject.refused_order["save"]]].lower()
        same = "The same secret order" if subject.refused_order["secret"] else "The same order"
        return f"{same}, as {subject.character} tries to {appeal} instead."

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        order = subject.refused_order | {"save": OTHER[subject.refused_order["save"]]}
        order["secret"] |= self.cleaned_data["secret"]
        return self.settle(entry, subject, roll, order, may_retry=False)


def _refusals(cast: Cast) -> list[Bond]:
    """Those who refused an order today, and can be asked again."""
    bonds = (bond for npc in cast.npcs if not npc.dead for bond in cast.bonds[npc.pk])
    return [bond for bond in bonds if bond.refused_order.get("day") == cast.campaign.day]


def _instead(refuser: Bond) -> str:
    return f"{APPEALS[OTHER[refuser.refused_order['save']]]} instead"


class Desertion(WithTask, SparesCohorts):
    kind, title = "desertion", "Desertion"
    for_groups = True
    up_front = ("task", "danger", "escape")
    skills = tuple(SKILL_FOR.values())

    escape = Pills({"uncertain": "Uncertain", "certain": "Certain"}, "Escape")
    held_by = Pills({"lower": "The lower save", "respect": "Respect", "fear": "Fear"}, "Held by")

    def check(self, subject: Bond, inputs: Inputs) -> Check:
        if is_exempt(subject, inputs):
            return foregone((orders.STAYS, orders.LEAVES), orders.STAYS, COHORT_EXEMPT)
        gauges, save = self.gauges(subject), inputs["held_by"]
        if save == "lower":
            save = orders.holding_save(gauges["respect"].value, gauges["fear"].value)
        escape = [orders.ESCAPES[inputs["escape"]]] if save == "fear" else []
        npc = self.save_side(subject, save, *self.task_of(inputs).terms, *escape, *self.own_terms())
        return orders.own_accord(self.skill_side(subject.character, SKILL_FOR[save]), npc)

    def apply(self, entry: OpenEntry, subject: Bond, roll: Roll) -> Verdict:
        with self.recording(entry, subject, roll, "given the chance to slip away"):
            leaves = roll.outcome == orders.LEAVES.key
        follow_ups = self.endings(subject, {"They desert": "deserted"}) if leaves else []
        return Verdict(f"Given the chance, {subject} {roll.label.lower()}.", follow_ups=follow_ups)
