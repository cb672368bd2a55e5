"""Dice as people write them: 1d5, 2d6+1, 3d6-1d4, d%."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .refusal import Refusal
from .words import counted

LONGEST, MOST_DICE, MOST_SIDES, LARGEST_NUMBER = 100, 1000, 1000, 1_000_000
PART = re.compile(r" ?([+-]) ?(?:([0-9]*) ?d ?([0-9]+|%)|([0-9]+))")
DASHES = str.maketrans("−–—", "---")


class Die(NamedTuple):
    sides: int
    sign: int = 1


class Handful(NamedTuple):
    number: int
    die: Die


@dataclass(frozen=True)
class Notation:
    handfuls: tuple[Handful, ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        parts = [f"{number * die.sign:+}d{die.sides}" for number, die in self.handfuls]
        if self.constant or not parts:
            parts.append(f"{self.constant:+}")
        return "".join(parts).removeprefix("+")

    @property
    def dice(self) -> list[Die]:
        """Each die to roll, in the order written."""
        return [die for number, die in self.handfuls for _ in range(number)]

    def total(self, faces: Sequence[int]) -> int:
        """The result when the dice show these faces."""
        dice = self.dice
        if len(faces) != len(dice):
            raise Refusal(f"{self} needs {counted(len(dice), 'die', 'dice')}, not {len(faces):,}.")
        shown = list(zip(dice, faces, strict=True))
        for die, face in shown:
            if not 1 <= face <= die.sides:
                raise Refusal(f"A d{die.sides} cannot show {face}.")
        return self.constant + sum(die.sign * face for die, face in shown)


def parse_notation(text: str) -> Notation:
    plain = " ".join(text.casefold().translate(DASHES).split())
    if len(plain) > LONGEST:
        raise Refusal(f"Dice are written in at most {LONGEST} characters.")
    signed = plain if plain.startswith(("+", "-")) else f"+{plain}"
    if PART.sub("", signed):
        raise Refusal(f"“{text.strip()}” is not dice. Write them like 1d5, 2d6+1 or 3d6-1d4.")
    handfuls, constant = [], 0
    for sign, number, sides, added in PART.findall(signed):
        if added:
            constant += int(sign + added)
        else:
            die = Die(100 if sides == "%" else int(sides), int(f"{sign}1"))
            handfuls.append(Handful(int(number or 1), die))
    if any(not 1 <= die.sides <= MOST_SIDES for _, die in handfuls):
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides.")
    numbers = [handful.number for handful in handfuls]
    if 0 in numbers or sum(numbers) > MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE:,} dice at once.")
    if abs(constant) > LARGEST_NUMBER:
        raise Refusal(f"Add or take away at most {LARGEST_NUMBER:,}.")
    return Notation(tuple(handfuls), constant)
