"""A check is a definition, and `perform` is the one way to make it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from ..journal import OpenEntry
from ..models import EntryKind, Roll
from ..models.journal import About
from ..rules.checks import Check, Terms
from .rolls import TypedFaces, store_roll

Who = TypeVar("Who", bound=About)


class Verdict(NamedTuple):
    sentence: str  # for the journal
    effects: str = ""


@dataclass(frozen=True, kw_only=True)
class CheckDefinition(ABC, Generic[Who]):
    """A kind of check. Its fields are its inputs."""

    kind: ClassVar[str]
    title: ClassVar[str]

    own_terms: Terms = ()  # the GM's

    def validate(self, subject: Who) -> None:
        """Raise a Refusal if this check cannot be made for them."""

    @abstractmethod
    def check(self, subject: Who) -> Check:
        """Who rolls what, and against what. It writes nothing."""

    def advice(self, subject: Who) -> str:
        """What the GM should know before rolling."""
        return ""

    @abstractmethod
    def apply(self, entry: OpenEntry, subject: Who, roll: Roll) -> Verdict:
        """Do what follows from the roll."""

    def conclude(self, entry: OpenEntry) -> None:
        """Do what is left once every subject has rolled."""


@dataclass(frozen=True)
class Result(Generic[Who]):
    subject: Who
    roll: Roll
    verdict: Verdict


def checks_for(definition: CheckDefinition[Who], subjects: Sequence[Who]) -> list[Check]:
    for subject in subjects:
        definition.validate(subject)
    return [definition.check(subject) for subject in subjects]


def perform(
    entry: OpenEntry,
    definition: CheckDefinition[Who],
    subjects: Sequence[Who],
    *,
    real_dice: Sequence[Sequence[TypedFaces]] = (),
    ruling: str = "",
) -> list[Result[Who]]:
    """Each subject rolls at the odds that stood before the first of them did.

    `real_dice` has faces for each subject and each side. A `ruling` is the key of an outcome that
    the GM declares in place of any roll.
    """
    results = []
    faces = real_dice or [()] * len(subjects)
    for subject, check, typed in zip(
        subjects, checks_for(definition, subjects), faces, strict=True
    ):
        roll = store_roll(entry, kind=definition.kind, check=check, typed=typed, ruling=ruling)
        results.append(Result(subject, roll, definition.apply(entry, subject, roll)))
    entry.say_of_many(EntryKind.CHECK, [each.verdict.sentence for each in results], *subjects)
    definition.conclude(entry)
    return results
