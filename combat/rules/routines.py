"""What someone attacks with, read from a stat line as books print it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from campaign.core.rules.checks import Term
from campaign.core.rules.notation import DASHES, parse_notation
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import signed

BONUS = "Attack bonus"
# The most Hit Dice that attack at +0, at +1 and so on, as in B/X.
HIT_DICE_STEPS = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21)
HIT_DICE = re.compile(r"(\d{1,3})(?!\d| ?hp|/)(?:d\d+)?\**( ?\+ ?\d)?", re.IGNORECASE)

OUTSIDE_BRACKETS = r"(?![^()]*\))"
EITHER = re.compile(rf"(?:;|\bor\b){OUTSIDE_BRACKETS}", re.IGNORECASE)
COMMA = re.compile(rf",(?! ?(?:and\b|\d*d\d)){OUTSIDE_BRACKETS}", re.IGNORECASE)
AND = re.compile(r"(?<=\)),? ?(?:and\b|&|\+(?= \d* ?[×a-z])|/)", re.IGNORECASE)
COUNT = re.compile(r"(?:[a-z ]+: )?([1-9]\d?)(?: ?(×|x\b)| (?=[a-z+]))", re.IGNORECASE)
BONUSES = re.compile(r"(?<![\d/])[+-]\d{1,2}\b(?: ?/ ?[+-]\d{1,2}\b)*")
DICE = re.compile(r"\b\d{0,2}d\d{1,3}(?: ?[+-] ?(?:\d{0,2}d\d{1,3}|\d{1,2}\b))*", re.IGNORECASE)
PLAIN_DAMAGE = re.compile(r"(?<=\()([1-9]\d?)(?:-(\d{1,3}))?(?=\)| ?(?:hp|point|plus|\+|or\b))")
EFFECT = re.compile(r"(?:\bplus\b|\band\b|\+) ?(?! |\d+\b)([^()]+)", re.IGNORECASE)
BRACKETS = re.compile(r"\(([^()]*)\)")
# What stands between the bonus and the damage in a fifth-edition line.
REACH = re.compile(r"to hit\b[^()]*?\bhit: ?\d*", re.IGNORECASE)
FILLER = re.compile(r"\b(?:melee|ranged)\b(?: weapon attack)?|\bweapon attack\b", re.IGNORECASE)


class Blow(NamedTuple):
    """One roll to hit."""

    name: str = ""
    bonus: Term | None = None
    damage: str = ""  # dice, or a number
    effect: str = ""  # such as poison, which is left to the GM

    @property
    def lacks_damage(self) -> bool:
        """A paralysing touch has none, and needs none."""
        return not (self.damage or self.effect)


Routine = tuple[Blow, ...]  # all that one attacker does in a turn


def bonus_by_hit_dice(hit_dice: str) -> Term | None:
    """3+1 Hit Dice attack as 4, and less than one as 1."""
    if not re.search(r"[\d½¼]", hit_dice):
        return None
    found = HIT_DICE.match(hit_dice.strip())
    dice = int(found[1]) + bool(found[2]) if found else 1
    return Term(f"{hit_dice} Hit Dice", sum(dice > step for step in HIT_DICE_STEPS))


def full_attack(blow: Blow, base_attack: int) -> Routine:
    """d20 gives another blow at +6, +11 and +16, each 5 worse than the last."""
    first = blow.bonus.value if blow.bonus else 0
    lower = (Term(BONUS, first - 5 * n) for n in (1, 2, 3) if base_attack > 5 * n)
    return blow, *(blow._replace(bonus=bonus) for bonus in lower)


def complete(
    printed: Sequence[Routine], stated: int | None, fallback: Term | None, damage: str
) -> list[Routine]:
    """Join a stat line's routines, if any, to the figures that are kept beside it.

    A `stated` bonus replaces the line's first, and the others keep their distance from it.
    `damage` goes where the line has none, or else is a weapon of its own.
    """
    blows = [blow for routine in printed for blow in routine]
    first = next((blow.bonus for blow in blows if blow.bonus), None)
    if not printed or (damage and not any(blow.lacks_damage for blow in blows)):
        printed = [(Blow(bonus=first),), *printed]

    def completed(blow: Blow) -> Blow:
        bonus = blow.bonus or fallback or first
        if stated is not None:
            distance = blow.bonus.value - first.value if blow.bonus and first else 0
            bonus = Term(BONUS, stated + distance)
        return Blow(blow.name, bonus, damage if blow.lacks_damage else blow.damage, blow.effect)

    return [tuple(map(completed, routine)) for routine in printed]


def in_words(routine: Routine, *, named: bool = True) -> str:
    """'2 × claw +3, 1d3; bite +3, 1d6'. Blank if nothing is known."""
    parts = []
    for (name, damage, effect), run in groupby(routine, lambda b: (b.name, b.damage, b.effect)):
        bonuses = [signed(blow.bonus.value) if blow.bonus else "" for blow in run]
        alike = len(set(bonuses)) == 1
        count = f"{len(bonuses)} ×" if alike and bonuses[1:] else ""
        bonus = bonuses[0] if alike else "/".join(bonuses)
        head = " ".join(filter(None, [count, name if named else "", bonus]))
        parts.append(", ".join(filter(None, [head, damage or effect])))
    return "; ".join(filter(None, parts))


@lru_cache(maxsize=1024)
def read_routines(line: str) -> tuple[Routine, ...]:
    """Those that the line gives, and then each of their blows by itself."""
    plain = re.sub(r"[\[\]*]", "", " ".join(line.translate(DASHES).split()))
    printed = [each for text in EITHER.split(REACH.sub("", plain)) for each in _routines(text)]
    singly = [
        (next(run),) for routine in printed for _, run in groupby(routine, lambda blow: blow.name)
    ]
    return tuple(dict.fromkeys(printed + singly))


def _routines(text: str) -> Iterator[Routine]:
    """Commas join counted attacks, as in '2 claws, bite'. Otherwise they list weapons."""
    parts = [part.strip() for part in COMMA.split(text)]
    for together in [parts] if any(map(COUNT.match, parts)) else [[part] for part in parts]:
        attacks = (attack.strip(" .,") for part in together for attack in AND.split(part))
        blows = [blow for attack in attacks if attack for blow in _blows(attack)]
        if any(blow.damage for blow in blows):  # beside a spear, a net is not missing its dice
            yield tuple(_harmless(b) if b.lacks_damage else b for b in blows)
        elif blows:
            yield tuple(blows)


def _harmless(blow: Blow) -> Blow:
    return blow if "weapon" in blow.name.lower() else blow._replace(effect="no damage given")


def _blows(text: str) -> Routine:
    count = COUNT.match(text)
    head, damage, effect = _parts(text[count.end() :] if count else text)
    runs = list(BONUSES.finditer(head))
    bonuses: list[Term | None] = [None]
    # The last run, since a +1 sword has its own. Lines with a × leave the bonus to THAC0.
    if runs and not (count and count[2]):
        bonuses = [Term(BONUS, int(each)) for each in runs[-1][0].split("/")]
        head = head[: runs[-1].start()] + head[runs[-1].end() :]
    name = " ".join(FILLER.sub("", BRACKETS.sub("", head)).split()).strip(" .,:")
    blows = tuple(Blow(name, bonus, damage, effect) for bonus in bonuses)
    return blows * int(count[1]) if count and len(blows) == 1 else blows


def _parts(text: str) -> tuple[str, str, str]:
    """What comes before the damage, the damage, and any effect."""
    if found := DICE.search(text) or PLAIN_DAMAGE.search(text):
        effect = EFFECT.search(text, found.end())
        head = text[: found.start()]
        return re.sub(r"\([^)]*$", "", head), _damage(found), effect[1].strip() if effect else ""
    remarks = BRACKETS.findall(text) if text.endswith(")") else []
    return text, "", "" if not remarks or "weapon" in remarks[-1].lower() else remarks[-1]


def _damage(found: re.Match[str]) -> str:
    """The oldest books give a range, such as 2-8 for 2d4. Impossible dice count as none."""
    text = found[0]
    if found.re is PLAIN_DAMAGE and found[2]:
        low, high = int(found[1]), int(found[2])
        text = f"1d{high - low + 1}+{low - 1}" if high % low else f"{low}d{high // low}"
    try:
        parse_notation(text)
    except Refusal:
        return ""
    return text
