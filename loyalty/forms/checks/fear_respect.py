"""The panels of the Fear and Respect checks."""

from django import forms

from campaign.core.forms.checks import FollowUp, Inputs
from campaign.core.forms.controls import Modifier, Phrase, Pills, Switch
from campaign.core.models import Person
from campaign.core.services.checks import Result
from npcs.models import NPC

from ...cast import Cast
from ...checks.influence import Influence, SenseMotive
from ...checks.obedience import (
    APPEALS,
    ONE_RETRY,
    SKILL_FOR,
    TASK_LEVELS,
    Desertion,
    Obedience,
    Retry,
    may_retry,
    second_appeal,
)
from ...checks.temptation import Temptation
from ...models import Bond
from ...rules import orders
from ...rules.influence import ESTIMATE_ERROR
from .base import BondCheckForm, SparesCohortsForm, secrecy

MOST_SUGGESTIONS = 200
WHEN_HOSTILE = {orders.HOSTILE.key: {"They flee": "deserted", "They attack": "betrayed"}}


class TaskForm(SparesCohortsForm):
    skills = tuple(SKILL_FOR.values())

    task = Pills(TASK_LEVELS, "Task", "average")
    danger = Pills({key: term.label for key, term in orders.DANGERS.items()}, "Danger")
    contrary = Modifier(
        "Against their nature", orders.LEAST_CONTRARY, orders.MOST_CONTRARY, hint="3 to 10"
    )

    def task_of(self, inputs: Inputs) -> orders.Task:
        return orders.Task(inputs["task"], inputs["danger"], inputs["contrary"] or 0)


class ObedienceForm(TaskForm):
    defines = Obedience
    by_label = "Ordered by"
    up_front = ("appeal", "task", "danger")
    compared = "appeal"
    endings = WHEN_HOSTILE
    field_order = ["appeal", "task", "danger", "what"]

    appeal = Pills(APPEALS, "Appeal")
    what = Phrase("The order", 200)
    secret = secrecy()

    def define(self, inputs: Inputs) -> Obedience:
        return Obedience(
            **self.shared(inputs),
            force=inputs.get("force", False),
            appeal=inputs["appeal"],
            task=self.task_of(inputs),
            what=inputs["what"],
        )

    def follow_ups(self, result: Result[Bond]) -> list[FollowUp]:
        bond, endings = result.subject, super().follow_ups(result)
        if not may_retry(self.campaign, bond):
            return endings
        return [self.next_check(_instead(bond), Retry.kind, bond), *endings]


class RetryForm(BondCheckForm):
    defines = Retry
    by_label = ""
    skills = tuple(SKILL_FOR.values())
    endings = WHEN_HOSTILE

    # The first try's own modifier counts again, so this must not be filled in from its tab.
    modifier = Modifier("A further modifier")
    modifier_label = Phrase("Reason for that", 60)
    secret = secrecy()

    @classmethod
    def suits(cls, cast: Cast) -> bool:
        return bool(_refusers(cast))

    @classmethod
    def tab_title(cls, cast: Cast) -> str:
        return _instead(_refusers(cast)[-1]) if len(cast.npcs) == 1 else Retry.title

    def prepare(self) -> None:
        refusers = _refusers(self.cast)
        named = [bond for bond in refusers if str(bond.character_id) == self.data.get("by")]
        self.subjects = list({bond.npc_id: bond for bond in named or refusers}.values())
        super().prepare()
        self.fields["by"] = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        if not self.subjects:
            raise forms.ValidationError(ONE_RETRY)
        super().clean()

    def define(self, inputs: Inputs) -> Retry:
        return Retry(**self.shared(inputs))


def _refusers(cast: Cast) -> list[Bond]:
    bonds = (bond for npc in cast.npcs if not npc.dead for bond in cast.bonds[npc.pk])
    return [bond for bond in bonds if may_retry(cast.campaign, bond)]


def _instead(refuser: Bond) -> str:
    return f"{APPEALS[second_appeal(refuser)]} instead"


class DesertionForm(TaskForm):
    defines = Desertion
    up_front = ("task", "danger", "escape")
    endings = {orders.LEAVES.key: {"They desert": "deserted"}}

    escape = Pills({"uncertain": "Uncertain", "certain": "Certain"}, "Escape")
    held_by = Pills({"lower": "The lower save", "respect": "Respect", "fear": "Fear"}, "Held by")

    def define(self, inputs: Inputs) -> Desertion:
        return Desertion(
            **self.shared(inputs),
            force=inputs.get("force", False),
            task=self.task_of(inputs),
            escape=inputs["escape"],
            held_by=None if inputs["held_by"] == "lower" else inputs["held_by"],
        )


class TemptationForm(SparesCohortsForm):
    defines = Temptation
    by_label = "To betray"
    own_label = "Inducement"
    up_front = ("tempter", "skill", "modifier")
    endings = {orders.TURNED.key: {"They go over openly": "betrayed"}}

    tempter = Phrase("Tempter", 100, hint="A character, an NPC or any name")
    skill = Modifier("Their skill")
    fear = Modifier("Fear save toward them")
    modifier = Modifier("Inducement")
    modifier_label = Phrase("What is offered", 60)

    person: Person | None = None

    def prepare_to_draw(self) -> None:
        npcs = NPC.objects.filter(campaign=self.campaign, dead=False).order_by("name")
        names = npcs.values_list("name", flat=True)[:MOST_SUGGESTIONS]
        self.suggest("tempter", [*(character.name for character in self.cast.playing), *names])

    def clean_tempter(self) -> str:
        name: str = self.cleaned_data["tempter"]
        if name:
            characters = self.cast.characters.values()
            found: list[Person] = [
                each for each in characters if each.name.casefold() == name.casefold()
            ]
            found += NPC.objects.filter(campaign=self.campaign, name__iexact=name)[:2]
            if found[1:]:
                raise forms.ValidationError(f"More than one is called {name}. Rename one of them.")
            self.person = found[0] if found else None
        return name

    def define(self, inputs: Inputs) -> Temptation:
        return Temptation(
            **self.shared(inputs),
            force=inputs.get("force", False),
            tempter=inputs["tempter"],
            person=self.person,
            skill=inputs["skill"],
            fear=inputs["fear"],
            offer=inputs["modifier_label"],
        )


class InfluenceForm(BondCheckForm):
    defines = Influence
    up_front = ("aim",)
    compared = "aim"
    skills = ("diplomacy", "intimidate")

    aim = Pills({"earn": "Earn respect", "frighten": "Frighten", "reassure": "Reassure"}, "Aim")
    secret = secrecy()

    def define(self, inputs: Inputs) -> Influence:
        return Influence(**self.shared(inputs), aim=inputs["aim"])


class SenseMotiveForm(BondCheckForm):
    defines = SenseMotive
    up_front = ("save", "hiding")
    skills = ("sense_motive",)

    save = Pills({"respect": "Respect", "fear": "Fear"}, "Read their")
    hiding = Switch("They hide their feelings, with Bluff")
    error = Modifier("Estimate is off by", -ESTIMATE_ERROR, ESTIMATE_ERROR, hint="roll")
    secret = secrecy()

    def prepare(self) -> None:
        super().prepare()
        for bond in self.subjects:
            self.ask_if_blank(bond.npc, "bluff")

    def define(self, inputs: Inputs) -> SenseMotive:
        return SenseMotive(
            **self.shared(inputs),
            save=inputs["save"],
            hiding=inputs["hiding"],
            error=inputs["error"],
        )
