"""A Shinobi conflict's settings, its clocks, and spending an action's Effect."""

from collections import Counter
from typing import NamedTuple

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.rules.checks import Terms, total
from campaign.core.rules.words import counted, signed
from npcs.rules.sheets.shinobi import DIFFICULTIES, GRADES

from ..fight import Fight
from ..models import Combatant, Consequence, Encounter, EncounterClock, Purpose, Side, Tension
from ..rules import effects
from ..rules.conflicts import TICKS_PER_CHARACTER, split
from ..rules.effects import MENU
from ..services.clocks import save_clock
from ..services.conflicts import impose, occasions_in, set_conflict
from ..sheets import Sheets
from .base import FightForm
from .fields import column, number, one_of, some_of, tally, text, tick

GRADE_CHOICES = {key: grade.label for key, grade in GRADES.items()}


class ConflictForm(FightForm):
    title = "Shinobi conflict"
    intro = "The foes share a pool of actions, and spend it on consequences."

    difficulty = forms.ChoiceField(choices=DIFFICULTIES | {"": "Not a conflict"}, required=False)
    actions = column(
        Encounter,
        "actions",
        help_text="Blank for one fewer than the characters (Low), as many, or one more (High).",
    )
    shrinks = column(Encounter, "shrinks")
    tension = column(Encounter, "tension", widget=forms.Select({"class": "wide"}))

    def prepare(self) -> None:
        self.start_from(self.fight.encounter)
        if not self.initial["difficulty"]:
            foes = [each for each in self.fight.everyone if each.side == Side.FOES]
            sheets = Sheets(foes)
            theirs = (sheets.shinobi(each).difficulty for each in foes)
            self.initial["difficulty"] = max(theirs, key=list(DIFFICULTIES).index, default="low")

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        set_conflict(
            entry,
            fight=self.fight,
            difficulty=values["difficulty"],
            actions=values["actions"],
            shrinks=values["shrinks"],
            tension=values["tension"],
        )


class ClockForm(FightForm):
    title = "A clock"

    name = column(EncounterClock, "name")
    size = column(EncounterClock, "size")
    purpose = forms.ChoiceField(
        label="It tracks",
        choices=[("", "Health if someone’s, else a goal"), *Purpose.choices],
        required=False,
    )
    visibility = column(EncounterClock, "visibility")
    waiting = column(EncounterClock, "waiting")
    removed = column(EncounterClock, "removed")

    def __init__(
        self,
        data: QueryDict | None,
        fight: Fight,
        asked: QueryDict,
        clock: EncounterClock | None = None,
    ) -> None:
        self.clock = clock
        super().__init__(data, fight, asked)

    def prepare(self) -> None:
        characters = len(self.fight.characters) or 1
        quick, long = (characters * ticks for ticks in TICKS_PER_CHARACTER)
        party = counted(characters, "character")
        advice = f"For {party}: {quick} for a quick fight, {long} for a long."
        self.fields["size"].help_text = advice
        self.initial["size"] = quick
        if self.clock:
            self.start_from(self.clock)
            owner = self.fight.find(self.clock.owner_id)
            self.initial["owner"] = owner and owner.seat
        else:
            self.drop("removed")
        self.fields["owner"] = one_of("Whose", self.fight.everyone, nobody="The scene’s")
        self.fields["owner"].help_text = "A hit on a foe ticks only their own."
        self.order_fields(["name", "size", "owner", "purpose"])

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        save_clock(
            entry,
            fight=self.fight,
            clock=self.clock,
            name=values["name"],
            size=values["size"],
            purpose=values["purpose"],
            owner=values["owner"],
            visibility=values["visibility"],
            waiting=values["waiting"],
            removed=values.get("removed", False),
        )


class Bonus(NamedTuple):
    """What comes of the actor's rank and skill."""

    defence_dice: int = 0  # the target's
    effect: int = 0


class Budget(NamedTuple):
    target: str
    terms: Terms
    effect: int
    over: bool


class ConsequenceForm(FightForm):
    title, button = "Spend an action", "Spend it"
    intro = "Tap what to buy. Its cost in Effect is in brackets."
    preview = "combat/previews.html#budgets"
    layout = Layout(
        Fold("Strengths, rank and occasion", "strengths", "to_effect", "grade", "occasion"),
        Fold(
            "Name the harm or clock, or add your own",
            "harm_name",
            "clock_name",
            "own_item",
            "own_cost",
        ),
    )

    skill = text("With the skill", 200)
    grade = forms.ChoiceField(label="If unrated, it is", choices=GRADE_CHOICES, initial="poor")
    strengths = number("Effect from strengths", -9, 9)
    to_effect = number("Rank and skill into Effect", 0, 9, help_text="The rest is defence dice.")
    at_random = tick("Draw whatever is not spent at random")
    harm_name = text("The harm", 60, help_text="Like burn.")
    clock_name = text("The clock", help_text="One that is running, or a new one.")
    own_item = text("Something else")
    own_cost = number("Which costs", 1, 20)

    def prepare(self) -> None:
        fight, asked = self.fight, self.asked
        foes = [each for each in fight.active if each.side == Side.FOES]
        self.targets = [each for each in fight.active if each.side == Side.PARTY]
        self.sheets = Sheets(foes)
        occasions = occasions_in(fight)
        occasion = asked.get("occasion", "reaction")
        self.fields["occasion"] = forms.ChoiceField(choices=occasions, initial=occasion)
        self.fields["by"] = one_of("Who acts", foes, nobody="The opposition")
        self.fields["targets"] = some_of("Against", self.targets, required=True)
        for key, item in MENU.items():
            self.fields[key] = tally(f"{item.label} ({item.cost})", 20)
            self.fields[key].widget.attrs["data-steps"] = True
        self.order_fields(["targets", "by", "skill", "at_random", "strengths", "to_effect"])
        tension = fight.encounter.tension
        self.initial.update(
            by=asked.get("by") or next((each.seat for each in foes), None),
            targets=[asked.get("at") or self._least_pressed()],
            at_random=tension == Tension.EASED
            or (tension == Tension.BASIC and occasion == "unspent"),
        )
        self.initial.update({name: asked[name] for name in ("skill", "grade") if name in asked})
        skills = (name for each in foes for name in self.sheets.shinobi(each).proficiencies)
        self.suggest("skill", sorted(set(skills)))
        self.suggest("clock_name", [clock.name for clock in fight.clocks if not clock.is_full])

    def _least_pressed(self) -> int | None:
        """So that actions with no cause fall on the characters evenly."""
        past = Consequence.objects.filter(encounter=self.fight.encounter)
        times = Counter(past.values_list("target", flat=True))
        least = min(self.fight.characters, key=lambda each: times[each.pk], default=None)
        return least.seat if least else None

    def bonus(self) -> Bonus:
        given = self.given
        if not given["by"]:
            return Bonus()
        sheet = self.sheets.shinobi(given["by"])
        terms = sheet.opposition(given["skill"], grade=given["grade"])
        dice, effect = split(total(terms), given["to_effect"] or 0)
        return Bonus(dice, -effect)

    def budgets(self) -> dict[Combatant, Terms]:
        strengths, effect = self.given["strengths"] or 0, self.bonus().effect
        targets = self.given.get("targets", ())
        return {each: effects.budget(each.position, strengths, effect) for each in targets}

    def bought(self) -> list[str]:
        return [key for key in MENU for _ in range(self.given[key] or 0)]

    def cost_of_own_item(self) -> int:
        return (self.given["own_cost"] or 1) if self.given["own_item"] else 0

    def outlook(self) -> dict[str, object]:
        given = self.given
        spent = effects.cost_of(MENU[key] for key in self.bought()) + self.cost_of_own_item()
        budgets, dice = self.budgets(), self.bonus().defence_dice
        rows = [
            Budget(target.name, terms, effect := effects.effect_of(terms), spent > effect)
            for target, terms in budgets.items()
        ]
        strengths = given["by"] and self.sheets.shinobi(given["by"]).strengths
        return {"spent": spent, "budgets": rows, "dice": signed(dice), "strengths": strengths}

    def save(self, entry: OpenEntry) -> None:
        given = self.given
        impose(
            entry,
            fight=self.fight,
            source=str(given["by"] or "The opposition"),
            occasion=given["occasion"],
            budgets=self.budgets(),
            bought=self.bought(),
            own_item=given["own_item"],
            own_cost=self.cost_of_own_item(),
            at_random=given["at_random"],
            harm_name=given["harm_name"],
            clock_name=given["clock_name"],
            defence_dice=self.bonus().defence_dice,
        )
