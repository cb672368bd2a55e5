"""One line of attacks, from the several places in which a stat block gives them."""

import re
from collections.abc import Mapping
from itertools import zip_longest

from campaign.core.rules.notation import DASHES

# The opening of a fifth-edition action, as printed in 2014 or in 2024.
ACTION = re.compile(
    r"(?:(?<![^\n.;:])([^\n.;:]{1,80})[.:]\s+)?"
    r"(?:(?:melee or ranged|melee|ranged)\s+(?:weapon\s+|spell\s+)?|weapon\s+)attack(?:\s+roll)?:"
    r"\s*([+-]\d\d?)(?=\s+to\s+hit|,\s+r(?:each|ange)|\s+\(with)",
    re.IGNORECASE,
)
AMOUNT = r"(\d{1,3}(?:d\d+(?: ?[+-] ?\d+)?)?)(?: ?\(([\dd +-]{3,20})\))?"
HIT = re.compile(rf"\bhit: ?{AMOUNT}(?= [a-z]|\.|$)(.*?)(?:\. |$)", re.IGNORECASE)
EXTRA = re.compile(rf"\bplus {AMOUNT} (\w+)|\b(DC \d+ \w+) sav", re.IGNORECASE)
OR = re.compile(r",? or ", re.IGNORECASE)
DICE = re.compile(r"\dd\d|\(\d")


def short_actions(text: str) -> str:
    """Fifth-edition attacks as 'Bite +7 (2d10+4 plus 1d8 fire) or …'. Blank if there are none."""
    _, *cut = ACTION.split(text.translate(DASHES))
    return " or ".join(map(_short_action, cut[::3], cut[1::3], cut[2::3]))


def _short_action(name: str | None, bonus: str, rest: str) -> str:
    name = " ".join(re.sub(r"\(.*| or .*", "", name or "").split())
    head = f"{name} {bonus}".strip()
    if not (hit := HIT.search(" ".join(rest.split()))):
        return head
    extras = (
        f"{save} save" if save else f"{dice.replace(' ', '') or points} {kind}"
        for points, dice, kind, save in EXTRA.findall(hit[3])
    )
    damage = (hit[2] or hit[1]).replace(" ", "")
    return f"{head} ({' plus '.join(dict.fromkeys([damage, *extras]))})"


def attack_line(texts: Mapping[str, str]) -> str:
    """A full attack includes the single one. Without a figure, 'Ranged' was only prose."""
    full, ranged = (
        text if re.search(r"\d", text := texts.get(key, "")) else ""
        for key in ("full_attack", "ranged")
    )
    usual = _with_damage(full or texts.get("attacks", ""), texts.get("damage", ""))
    return " or ".join(filter(None, [usual.removesuffix(" or"), ranged]))


def _with_damage(attacks: str, damage: str) -> str:
    """Older books list the damage apart, with its choices in the order of the attacks."""
    damage = re.sub(r" ?[()]", " ", damage.partition(". ")[0]).strip(" .")
    if not re.search(r"\w", damage) or DICE.search(attacks):
        return attacks
    choices, damages = OR.split(attacks), OR.split(damage)
    if not choices[1:]:
        return f"{attacks} ({damage})".strip()
    if damages[len(choices) :] or any(each[:1].isdigit() for each in choices[len(damages) :]):
        return f"{attacks} or ({damage})"  # nothing says whose it is
    pairs = zip_longest(choices, damages)
    return " or ".join(f"{choice} ({dealt})" if dealt else choice for choice, dealt in pairs)
