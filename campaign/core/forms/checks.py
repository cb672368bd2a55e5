"""A check's form: its inputs, and how they become terms and effects."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from django import forms
from django.http import QueryDict

from ..journal import OpenEntry
from ..models import Campaign, EntryKind, Roll
from ..models.journal import About, RolledSide, Target
from ..rules.checks import Check, Outcome, Term, Terms, nonzero
from ..rules.refusal import Refusal
from ..rules.words import listed, percent
from ..services.rolls import describe_side, describe_target, make_check
from .base import CampaignForm
from .values import needs_seeing

Subject = TypeVar("Subject", bound=About)
Inputs = Mapping[str, Any]
MOST_SUBJECTS = 250
MOST_SHOWN_SINGLY = 24


class Pills(forms.ChoiceField):
    """A choice shown as a row of buttons. The first is picked unless `initial` names another."""

    widget = forms.RadioSelect

    def __init__(self, options: Mapping[str, str], label: str, initial: str = "") -> None:
        super().__init__(choices=options, label=label, initial=initial or next(iter(options)))
        self.options = options

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Every form copies its fields, and a week makes hundreds. The options never change."""
        return copy(self)


class Ticks(forms.MultipleChoiceField):
    """Any number of choices, shown as a row of buttons."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, options: Mapping[str, str], label: str) -> None:
        super().__init__(choices=options, label=label, required=False)


class Modifier(forms.IntegerField):
    def __init__(self, label: str, low: int = -99, high: int = 99, **options: Any) -> None:
        super().__init__(label=label, min_value=low, max_value=high, required=False, **options)


class FollowUp(NamedTuple):
    """What a result puts to the GM: a dialog to open, or another check to load."""

    label: str
    url: str
    is_check: bool = False


class Verdict(NamedTuple):
    sentence: str  # for the journal
    effects: str = ""
    follow_ups: Sequence[FollowUp] = ()


class Result(NamedTuple):
    name: str
    roll: Roll
    verdict: Verdict


class Option(NamedTuple):
    key: str
    label: str
    picked: bool
    chance: str
    fixed: bool = False


class Control(NamedTuple):
    """A field, as the panel's hand-written markup needs it."""

    name: str
    label: str
    kind: str  # pills, ticks, select, checkbox, number or text
    input_type: str
    value: Any
    hint: str
    options: Sequence[Option]
    folded: bool
    is_set: bool


class DieBox(NamedTuple):
    name: str
    label: str
    value: str


class Band(NamedTuple):
    outcome: Outcome
    chance: Fraction
    start: float  # along the odds bar, in percent
    width: float


@dataclass
class Forecast:
    """One subject's check, ready to roll."""

    name: str
    check: Check
    advice: str
    boxes: list[list[DieBox]]  # for each side

    @property
    def sides(self) -> list[RolledSide]:
        return [describe_side(side) for side in self.check.sides]

    @property
    def target(self) -> Target:
        return describe_target(self.check)

    @cached_property
    def bands(self) -> list[Band]:
        bands, start = [], 0.0
        for outcome, chance in self.check.odds().items():
            if chance:
                width = round(100 * chance.numerator / chance.denominator, 2)
                bands.append(Band(outcome, chance, round(start, 2), width))
                start += width
        return bands


class CheckForm(CampaignForm, Generic[Subject]):
    """Subclasses declare their inputs, `check` and `apply`. The panel does the rest."""

    kind: ClassVar[str]
    title: ClassVar[str]
    # Inputs beyond these fold away under "More".
    up_front: tuple[str, ...] = ()
    # Each option of these pills shows its chance of the check's first outcome.
    compared: ClassVar[str] = ""

    aside: ClassVar[str] = ""  # a template to draw beside the odds
    # Inputs that are drawn only while `asked_now` names them.
    on_demand: Collection[str] = ()
    ruling_label: ClassVar[str] = "Just decide"
    own_label: ClassVar[str] = "GM’s modifier"  # when no reason is given

    modifier = Modifier("Your own modifier")
    modifier_label = forms.CharField(label="Reason for it", max_length=60, required=False)

    def __init__(self, data: QueryDict, campaign: Campaign, subjects: Sequence[Subject]) -> None:
        super().__init__(data.copy(), campaign, use_required_attribute=False)
        self.subjects = subjects
        self.prepare()
        # Always bound, so that the odds show before anything is touched.
        for name, field in self.fields.items():
            was_unticked = "previewed" in data and isinstance(field, forms.BooleanField)
            if field.initial is not None and not was_unticked:
                self.start_with(name, field.initial)

    def start_with(self, name: str, value: object) -> None:
        self.data.setdefault(name, str(value))  # type: ignore[attr-defined]

    def prepare(self) -> None:
        """Fit the fields to the subjects."""

    def check(self, subject: Subject, inputs: Inputs) -> Check:
        raise NotImplementedError

    def apply(self, entry: OpenEntry, subject: Subject, roll: Roll) -> Verdict:
        raise NotImplementedError

    def name(self, subject: Subject) -> str:
        return str(subject)

    def advice(self, subject: Subject) -> str:
        return ""

    def suggested(self, name: str) -> Sequence[str]:
        """Completions for a text field. Asked for only when the whole panel is drawn."""
        return ()

    def asked_now(self) -> Sequence[str]:
        return ()

    def already_counted(self, name: str) -> Mapping[str, Sequence[Subject]]:
        """The options of a field that apply without a tick, and to whom."""
        return {}

    def own_terms(self) -> Terms:
        label = self.cleaned_data.get("modifier_label") or self.own_label
        return nonzero(Term(label, self.cleaned_data.get("modifier") or 0))

    def clean(self) -> dict[str, Any] | None:
        if len(self.subjects) > MOST_SUBJECTS:
            raise forms.ValidationError(f"Tick at most {MOST_SUBJECTS} for one check.")
        return super().clean()

    @cached_property
    def forecasts(self) -> list[Forecast]:
        if not self.is_valid():
            return []
        checks = [self.check(subject, self.cleaned_data) for subject in self.subjects]
        return [
            Forecast(self.name(subject), check, self.advice(subject), self._boxes(place, check))
            for place, (subject, check) in enumerate(zip(self.subjects, checks, strict=True))
        ]

    @property
    def stakes(self) -> object:
        """All that the odds on show rest on."""
        return [(f.name, f.check.sides, f.check.target, f.check.reason) for f in self.forecasts]

    @property
    def typed_dice(self) -> dict[str, str]:
        """By their box. They wait while an input is wrong, and there are no boxes to show."""
        return {name: self.data[name] for name in self.data if name.startswith("die-")}

    @property
    def is_crowd(self) -> bool:
        return len(self.subjects) > MOST_SHOWN_SINGLY

    @property
    def shown_forecasts(self) -> list[Forecast]:
        """In a crowd, those with the same odds and advice share one."""
        if not self.is_crowd:
            return self.forecasts
        alike = defaultdict(list)
        for forecast in self.forecasts:
            alike[forecast.check.stakes, forecast.check.reason, forecast.advice].append(forecast)
        groups = sorted(alike.values(), key=len, reverse=True)
        return [replace(each[0], name=listed([f.name for f in each]), boxes=[]) for each in groups]

    def roll(self, entry: OpenEntry) -> list[Result]:
        results = []
        # Dice that were typed and then put away do not count.
        dice_on_show = self.data.get("reveals", "dice") == "dice"
        for subject, forecast in zip(self.subjects, self.forecasts, strict=True):
            roll = make_check(
                entry,
                kind=self.kind,
                check=forecast.check,
                typed=_faces(forecast.boxes) if dice_on_show else (),
                ruling=self.data.get("ruling", ""),
            )
            results.append(Result(forecast.name, roll, self.apply(entry, subject, roll)))
        entry.say_of_many(
            EntryKind.CHECK, [result.verdict.sentence for result in results], *self.subjects
        )
        return results

    @cached_property
    def controls(self) -> list[Control]:
        own = ("modifier", "modifier_label")
        names = (name for name in self.fields if name not in self.on_demand)
        return [self._control(name) for name in sorted(names, key=own.__contains__)]

    @property
    def fold_is_open(self) -> bool:
        return any(each.is_set for each in self.controls)

    @cached_property
    def demanded(self) -> list[Control]:
        return [self._control(name) for name in self.asked_now()]

    @property
    def demands_changed(self) -> bool:
        return set(self.asked_now()) != {name for name in self.on_demand if name in self.data}

    @cached_property
    def comparison(self) -> dict[str, str]:
        pills = self.fields.get(self.compared)
        if not isinstance(pills, Pills):
            return {}
        if len(self.forecasts) != 1:
            return {} if self.subjects[1:] else dict.fromkeys(pills.options, "?")
        checks = {
            option: self.check(self.subjects[0], self.cleaned_data | {self.compared: option})
            for option in pills.options
        }
        return {key: percent(check.odds()[check.outcomes[0]]) for key, check in checks.items()}

    def _control(self, name: str) -> Control:
        field = self.fields[name]
        value = field.widget.value_from_datadict(self.data, self.files, name)
        picked = value if isinstance(value, list) else [value]
        chances = self.comparison if name == self.compared else {}
        options, counted = [], self.already_counted(name)
        for key, label in getattr(field, "choices", ()):
            whom = counted.get(key, ())
            fixed = bool(whom) and len(whom) == len(self.subjects)
            if whom and not fixed:
                label = f"{label} (already {listed([self.name(each) for each in whom])})"
            options.append(
                Option(str(key), label, fixed or str(key) in picked, chances.get(key, ""), fixed)
            )
        options += [Option(text, text, False, "") for text in self.suggested(name)]
        input_type = getattr(field.widget, "input_type", "text")
        kind = {Pills: "pills", Ticks: "ticks"}.get(type(field), input_type)
        folded = name not in self.up_front
        label, hint = str(field.label), str(field.help_text)
        is_set = folded and needs_seeing(self[name])
        return Control(name, label, kind, input_type, value or "", hint, options, folded, is_set)

    def _boxes(self, place: int, check: Check) -> list[list[DieBox]]:
        return [
            [
                DieBox(
                    name := f"die-{place}-{number}-{die}",
                    f"{side.name}’s d{side.dice.sides}",
                    self.data.get(name, ""),
                )
                for die in range(side.dice.number)
            ]
            for number, side in enumerate(check.sides)
        ]


def _faces(boxes: list[list[DieBox]]) -> list[list[int | None]]:
    return [[_face(box) for box in side] for side in boxes]


def _face(box: DieBox) -> int | None:
    text = box.value.strip()
    if text and not (text.isdecimal() and len(text) <= 4):
        raise Refusal(f"{box.label} needs the number that it shows, or nothing.")
    return int(text) if text else None
