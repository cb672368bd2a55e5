"""A Shinobi: Origins NPC. They never roll: they make a character's roll harder."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from campaign.core.rules.checks import Term, Terms, total
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import signed

from ..roles import Occupation
from ..text import fold, name_and_number
from .base import BlockLine, Sheet, Stat, line, refuse_repeats
from .shown import ShownLine, shown

COMPLEXITIES = {"simple": "Simple", "standard": "Standard", "complex": "Complex"}
DIFFICULTIES = {"low": "Low", "medium": "Medium", "high": "High"}
RANKS = {
    "none": Term("No rank", 1),
    "genin": Term("Genin", 0),
    "chunin": Term("Chunin", -1),
    "jonin": Term("Jonin", -2),
}
GRADES = {"poor": Term("Poor", 0), "standard": Term("Standard", -1), "primary": Term("Primary", -2)}
USUAL_SKILL_SETS = ("Combat", "Stealth", "Jutsu", "Social", "Knowledge")
MOST_POINTS = 5


class SkillSet(NamedTuple):
    name: str
    grade: str


class Skill(NamedTuple):
    name: str
    points: int

    def __str__(self) -> str:
        return f"{self.name} {self.points}"

    @classmethod
    def parse(cls, text: str) -> Self:
        name, points = name_and_number(text, "its points, like Analyze 5")
        if not 0 <= points <= MOST_POINTS:
            raise Refusal(f"{name} takes from 0 to {MOST_POINTS} points.")
        return cls(name, points)


@dataclass(frozen=True)
class ShinobiSheet(Sheet):
    """It keeps what a lower complexity does not use, so that a promotion loses nothing."""

    key: ClassVar[str] = "shinobi"
    title: ClassVar[str] = "Shinobi: Origins"

    complexity: str = "simple"
    shinobi_rank: str = "none"
    difficulty: str = "low"
    skill_sets: tuple[SkillSet, ...] = ()
    skills: tuple[Skill, ...] = ()
    strengths: str = ""
    weaknesses: str = ""

    def __post_init__(self) -> None:
        refuse_repeats(skill.name for skill in self.skills)

    @classmethod
    def typical(cls, role: Occupation) -> Self:
        weapon = role.weapon.name if role.fights else ""
        return cls(
            shinobi_rank="genin" if role.fights else "none",
            strengths=", ".join(filter(None, [role.skill, weapon])),
            weaknesses="" if role.fights else "No stomach for a fight",
        )

    @property
    def max_health(self) -> None:
        return None

    @property
    def proficiencies(self) -> dict[str, Term]:
        """The skills and Skill Sets that count at this complexity."""
        sets = {
            name: Term(f"{name} ({GRADES[grade].label})", GRADES[grade].value)
            for name, grade in self.skill_sets
        }
        skills = {skill.name: Term(str(skill), -(skill.points // 2)) for skill in self.skills}
        return {"simple": {}, "standard": sets, "complex": sets | skills}[self.complexity]

    def opposition(self, skill: str, *, grade: str = "poor") -> Terms:
        """What a character's dice or Effect take against a skill or Skill Set. For one that the
        sheet does not rate, the GM picks the grade on the spot."""
        rated = {fold(name): term for name, term in self.proficiencies.items()}
        return RANKS[self.shinobi_rank], rated.get(fold(skill), GRADES[grade])

    @property
    def badge(self) -> str:
        return f"({COMPLEXITIES[self.complexity]} NPC)"

    @property
    def summary(self) -> str:
        return (
            f"{COMPLEXITIES[self.complexity]}, {RANKS[self.shinobi_rank].label}, "
            f"{DIFFICULTIES[self.difficulty]} difficulty"
        )

    def lines(self) -> list[BlockLine]:
        faced = [_faced(self.opposition(name)) for name in self.proficiencies]
        if faced:
            faced.append(_faced(self.opposition(""), "any other skill"))
        else:
            faced = [
                _faced(self.opposition("", grade=key), f"a {grade.label} skill")
                for key, grade in GRADES.items()
            ]
        return [
            line("Rank", RANKS[self.shinobi_rank].label),
            line("Conflict Difficulty", DIFFICULTIES[self.difficulty]),
            BlockLine("A character’s dice or Effect", faced, "; "),
            line("Strengths", self.strengths),
            line("Weaknesses", self.weaknesses),
        ]

    def shown_lines(self) -> list[ShownLine]:
        return [
            shown("Rank", RANKS[self.shinobi_rank].label, in_short=True),
            shown("Skills", *(term.label for term in self.proficiencies.values())),
            shown("Strengths", self.strengths, in_short=True),
            shown("Weaknesses", self.weaknesses),
        ]


def _faced(terms: Terms, against: str = "") -> Stat:
    return Stat(
        f"{signed(total(terms))} against {against or terms[-1].label}",
        working=", ".join(f"{term.label}: {signed(term.value)}" for term in terms),
    )
