"""A Kaernest NPC. Unlike a character, they have no Effort or Flashbacks, and untrained is +0."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from campaign.core.rules.checks import Term, Terms, nonzero, total
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import signed

from ..roles import Occupation
from ..text import fold, name_and_number, worked
from .base import BlockLine, Sheet, Stat, line, refuse_repeats
from .shown import ShownLine, shown

TIERS = {"minion": "Minion", "elite": "Elite", "boss": "Boss"}
STATIC_BASE = Term("Base", 12)
WIDEST = 20
MORALE = "Morale"  # a skill that is rolled only as part of the two morale totals


class Pairing(NamedTuple):
    attribute: str
    skill: str

    def __str__(self) -> str:
        return " + ".join(filter(None, self))


DEFENDING = Pairing("Finesse", "Evasion")
# The attribute that a skill is rolled with, until the GM picks another.
USUAL_PAIRINGS = (DEFENDING, Pairing("Presence", "Discipline"), Pairing("Will", "Resolve"))


class Score(NamedTuple):
    name: str
    value: int

    def __str__(self) -> str:
        return f"{self.name} {signed(self.value)}"

    @classmethod
    def parse(cls, text: str) -> Self:
        name, value = name_and_number(text, "a number, like Stealth 2")
        if abs(value) > WIDEST:
            raise Refusal(f"{name} runs from −{WIDEST} to +{WIDEST}.")
        return cls(name, value)


class Wound(NamedTuple):
    name: str
    severe: bool = False

    def __str__(self) -> str:
        return f"{self.name} (severe)" if self.severe else self.name

    @classmethod
    def parse(cls, text: str) -> Self:
        marks = r"^severe\b[ :]*(?=\w)|(?<=\S)[ :-]*[(\[]severe[)\]]$|(?<=\S) ?[:-] ?severe$"
        name, marked = re.subn(marks, "", text, flags=re.IGNORECASE)
        return cls(name, bool(marked))


@dataclass(frozen=True)
class KaernestSheet(Sheet):
    key: ClassVar[str] = "kaernest"
    title: ClassVar[str] = "Kaernest"

    tier: str = "minion"
    finesse: int = 1
    presence: int = 1
    will: int = 1
    other_attributes: tuple[Score, ...] = ()
    evasion: int = 0
    discipline: int = 0
    resolve: int = 0
    morale: int = 0
    other_skills: tuple[Score, ...] = ()
    shield: int = 0
    observing_attribute: str = "Will"
    observing_skill: str = "Observation"
    hit_points: int | None = None
    wounds: tuple[Wound, ...] = ()

    def __post_init__(self) -> None:
        refuse_repeats(score.name for score in self.attributes + self.skills)
        if fold(self.observing_attribute) not in (fold(name) for name, _ in self.attributes):
            raise Refusal(f"They observe with {self.observing_attribute}, which they do not have.")

    @classmethod
    def typical(cls, role: Occupation) -> Self:
        best = 3 if role.trained else 2
        return cls(
            finesse=best if role.forte == "quick" else 1 + role.fights,
            presence=best if role.forte == "charming" else 1,
            will=best if role.forte in ("keen", "learned", "strong") else 1,
            evasion=int(role.fights),
            discipline=int(role.fights),
            morale=int(role.trained),
            other_skills=(Score(role.skill, best - 1),) if role.skill else (),
            shield=int(role.armour == 2),
        )

    @property
    def attributes(self) -> tuple[Score, ...]:
        usual = {"Finesse": self.finesse, "Presence": self.presence, "Will": self.will}
        return (*map(Score._make, usual.items()), *self.other_attributes)

    @property
    def skills(self) -> tuple[Score, ...]:
        usual = {
            "Evasion": self.evasion,
            "Discipline": self.discipline,
            "Resolve": self.resolve,
            "Morale": self.morale,
        }
        return (*map(Score._make, usual.items()), *self.other_skills)

    def terms(self, *names: str) -> Terms:
        """What these attributes and skills add to a roll."""
        known = {fold(name): Term(name, value) for name, value in self.attributes + self.skills}
        return tuple(known.get(fold(name), Term(f"{name}, untrained", 0)) for name in names if name)

    def roll_terms(self, attribute: str, skill: str) -> Terms:
        """A shield counts whenever they evade."""
        shield = self.shield if fold(skill) == "evasion" else 0
        return self.terms(attribute, skill) + nonzero(Term("Shield", shield))

    @property
    def rolled_skills(self) -> list[str]:
        return [score.name for score in self.skills if score.name != MORALE]

    def pairing_for(self, clicked: str) -> Pairing:
        """What a click in the stat block rolls."""
        observing = self._observing
        known = {observing.skill: observing}
        known |= {pairing.skill: pairing for pairing in USUAL_PAIRINGS}
        known |= {score.name: Pairing(score.name, "") for score in self.attributes}
        known |= {str(pairing): pairing for pairing in (DEFENDING, observing)}
        return known.get(clicked, Pairing("Finesse", clicked))

    @property
    def _observing(self) -> Pairing:
        """Spelt as their scores are."""
        names = {fold(name): name for name, _ in self.attributes + self.skills}
        skill = names.get(fold(self.observing_skill), self.observing_skill)
        return Pairing(names[fold(self.observing_attribute)], skill)

    @property
    def defense(self) -> Terms:
        """Without the static 12, which an elite or a boss rolls for."""
        return self.roll_terms(*DEFENDING)

    @property
    def observation(self) -> Terms:
        return self.terms(self.observing_attribute, self.observing_skill)

    @property
    def against_authority(self) -> Terms:
        return self.terms("Morale", "Discipline", "Presence")

    @property
    def against_fear(self) -> Terms:
        return self.terms("Morale", "Resolve", "Will")

    @property
    def severely_wounded(self) -> bool:
        return any(wound.severe for wound in self.wounds)

    @property
    def max_health(self) -> int | None:
        return self.hit_points

    def columns(self) -> dict[str, int | None]:
        return {
            "morale_against_authority": total(self.against_authority),
            "morale_against_fear": total(self.against_fear),
        }

    def unhurt(self) -> Self:
        return replace(self, wounds=())

    @property
    def badge(self) -> str:
        return f"({TIERS[self.tier]})"

    @property
    def summary(self) -> str:
        morale = " and ".join(stat.text for stat in self._morale())
        return f"{TIERS[self.tier]}, Defense {self._static(self.defense).text}, Morale {morale}"

    def lines(self) -> list[BlockLine]:
        rolled = self.rolled_skills
        skills = [Stat(str(s), s.name if s.name in rolled else "") for s in self.skills]
        return [
            BlockLine("Attributes", [Stat(str(score), score.name) for score in self.attributes]),
            BlockLine("Skills", skills),
            line("Untrained", "+0"),
            BlockLine("Defense", [self._static(self.defense, str(DEFENDING))]),
            BlockLine("Observation", [self._static(self.observation, str(self._observing))]),
            BlockLine("Morale", self._morale()),
            line("Health", self.hit_points),
            line("Wounds", *self.wounds),
        ]

    def shown_lines(self) -> list[ShownLine]:
        # Observation may be set to rest on any skill, and its sum would give that skill away.
        rests_on_morale = self._observing.skill == MORALE
        return [
            shown("Defense", self._static(self.defense).text, in_short=True),
            shown("Attributes", *self.attributes, in_short=True),
            shown("Skills", *(score for score in self.skills if score.name != MORALE)),
            shown("Observation", None if rests_on_morale else self._static(self.observation).text),
            shown("Wounds", *self.wounds),
        ]

    def _static(self, terms: Terms, rolls: str = "") -> Stat:
        if self.tier != "minion":
            return Stat(f"2d12 {signed(total(terms))}", rolls, worked(terms))
        return Stat(str(total((STATIC_BASE, *terms))), rolls, worked((STATIC_BASE, *terms)))

    def _morale(self) -> list[Stat]:
        pairings = {"authority": self.against_authority, "fear": self.against_fear}
        return [
            Stat(f"{signed(total(terms))} against {threat}", working=worked(terms), threat=threat)
            for threat, terms in pairings.items()
        ]
