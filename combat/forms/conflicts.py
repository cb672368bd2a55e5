"""A Shinobi conflict's settings, its clocks, and spending an action's Effect."""

from collections import Counter
from typing import NamedTuple

from crispy_forms.layout import Layout
from django import forms

from campaign.core.forms.layout import Fold
from campaign.core.rules.checks import Terms, total
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted, signed
from npcs.rules.sheets.shinobi import DIFFICULTIES, GRADES

from ..models import Combatant, Consequence, Encounter, EncounterClock, Side, Tension
from ..rules import effects
from ..rules.conflicts import TICKS_PER_CHARACTER, split
from ..rules.effects import MENU
from ..services.conflicts import occasions_in
from ..sheets import Sheets
from .base import FightForm, Values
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


class ClockForm(FightForm):
    title = "A clock"

    name = column(EncounterClock, "name")
    size = column(EncounterClock, "size")
    purpose = column(EncounterClock, "purpose")
    visibility = column(EncounterClock, "visibility")
    waiting = column(EncounterClock, "waiting")
    removed = column(EncounterClock, "removed")

    def prepare(self) -> None:
        characters = len(self.fight.characters) or 1
        quick, long = (characters * ticks for ticks in TICKS_PER_CHARACTER)
        self.fields[
            "size"
        ].help_text = (
            f"For {counted(characters, 'character')}: {quick} for a quick fight, {long} for a long."
        )
        self.initial["size"] = quick
        if self.clock:
            self.start_from(self.clock)
            owner = self.fight.find(self.clock.owner_id)
            self.initial["owner"] = owner and owner.seat
        else:
            self.drop("removed")
        self.fields["owner"] = one_of("Whose", self.fight.everyone, nobody="The scene’s")
        self.order_fields(["name", "size", "purpose", "owner"])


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
        self.initial |= {
            "by": asked.get("by") or next((each.seat for each in foes), None),
            "targets": [asked.get("at") or self._least_pressed()],
            "at_random": tension == Tension.EASED
            or (tension == Tension.BASIC and occasion == "unspent"),
        }
        self.initial |= {name: asked[name] for name in ("skill", "grade") if name in asked}
        skills = (name for each in foes for name in self.sheets.shinobi(each).proficiencies)
        self.suggest("skill", sorted(set(skills)))
        self.suggest("clock_name", [clock.name for clock in fight.clocks if not clock.is_full])

    def _least_pressed(self) -> int | None:
        """So that actions with no cause fall on the characters evenly."""
        past = Consequence.objects.filter(encounter=self.fight.encounter)
        times = Counter(past.values_list("target", flat=True))
        least = min(self.fight.characters, key=lambda each: times[each.pk], default=None)
        return least.seat if least else None

    def bonus(self, values: Values) -> tuple[int, int]:
        """The actor's rank and skill, as the target's defence dice and as Effect."""
        if not values.get("by"):
            return 0, 0
        sheet = self.sheets.shinobi(values["by"])
        terms = sheet.opposition(values.get("skill", ""), grade=values.get("grade", "poor"))
        dice, effect = split(total(terms), values.get("to_effect") or 0)
        return dice, -effect

    def budgets(self, values: Values) -> dict[Combatant, Terms]:
        strengths, (_, effect) = values.get("strengths") or 0, self.bonus(values)
        return {c: effects.budget(c.position, strengths, effect) for c in values.get("targets", ())}

    def bought(self, values: Values) -> list[str]:
        return [key for key in MENU for _ in range(values.get(key) or 0)]

    def own_cost_in(self, values: Values) -> int:
        return (values.get("own_cost") or 1) if values.get("own_item") else 0

    def outlook(self) -> Values:
        given = self.given
        spent = effects.cost_of(MENU[key] for key in self.bought(given)) + self.own_cost_in(given)
        try:
            budgets, (dice, _) = self.budgets(given), self.bonus(given)
        except Refusal as refusal:
            return {"problem": str(refusal)}
        rows = [
            Budget(target.name, terms, effect := effects.effect_of(terms), spent > effect)
            for target, terms in budgets.items()
        ]
        strengths = given.get("by") and self.sheets.shinobi(given["by"]).strengths
        return {"spent": spent, "budgets": rows, "dice": signed(dice), "strengths": strengths}

    def arguments(self, values: Values) -> Values:
        kept = ("occasion", "at_random", "harm_name", "clock_name", "own_item")
        return {name: values[name] for name in kept} | {
            "source": str(values["by"] or "The opposition"),
            "budgets": self.budgets(values),
            "bought": self.bought(values),
            "own_cost": self.own_cost_in(values),
            "defence_dice": self.bonus(values)[0],
        }
