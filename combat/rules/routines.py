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
from npcs.readers.attacks import short_actions
from npcs.rules.hit_dice import USUAL_DIE, dice_for_range

BONUS = "Attack bonus"
UNNAMED = "attack"
# The most Hit Dice that attack at +0, at +1 and so on, as in B/X.
HIT_DICE_STEPS = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21)
HIT_DICE = re.compile(r"(\d{1,3})(?!\d|/)(?:d\d+)?\**( ?\+ ?\d)?", re.IGNORECASE)
ONLY_POINTS = re.compile(r"(?:\d+ ?- ?)?(\d{1,6}) ?(?:hp|hit point)", re.IGNORECASE)

OUTSIDE_BRACKETS = r"(?![^()]*\))"
EITHER = re.compile(rf"(?:;|\bor\b){OUTSIDE_BRACKETS}", re.IGNORECASE)
COMMA = re.compile(rf",(?! ?(?:and\b|\d*d\d)){OUTSIDE_BRACKETS}", re.IGNORECASE)
AND = re.compile(r"(?<=\)),? ?(?:and\b|&|\+(?= \d* ?[×a-z])|/)", re.IGNORECASE)
SLASH = rf"/(?! ?(?:[+-]\d|round|rd\b|turn|day)){OUTSIDE_BRACKETS}"
NEXT_ATTACK = rf"{SLASH}|,|&|\band\b|\+ (?=\d+ ?×? ?[a-z])"
COUNT = re.compile(r"(?:[a-z ]+: )?([1-9]\d?)(?: ?(×|x\b)| (?=[a-z+])|$)", re.IGNORECASE)
# A hydra's '5 to 12 ×', or a fighter's three attacks in two rounds.
VARYING_COUNT = re.compile(r"([1-9]\d?)(?: to |-)([12]?\d)\b(?=[^/(]*\(\d| ?×)|([1357])/2(?= |$)")
BONUSES = re.compile(r"(?<![\d/])[+-]\d{1,2}\b(?: ?/ ?[+-]\d{1,2}\b)*")
# What is added to damage, unless it is a chance, a range, lost levels or dealt each round.
ADDED = r" ?[+-] ?(?:\d{0,2}d\d{1,3}|\d\d?)\b(?!%|-\d| level| ?(?:/|per )round)"
DICE = re.compile(rf"\b\d{{0,2}}d\d{{1,3}}(?:{ADDED})*", re.IGNORECASE)
RANGE = re.compile(rf"(?<![\w+-])(\d\d?) ?- ?(\d{{1,3}})\b({ADDED})?")
POINTS = re.compile(rf"^ ?[1-9]\d?(?= ?(?:$|/|hp|point|plus|each|\+|or\b))(?:{ADDED})?")
CRITICAL = re.compile(r" ?/ ?(?:1[2-9]-20\b|20(?=[/)])|[x×] ?\d\b)", re.IGNORECASE)
MULTIPLIED = re.compile(r" *\(?[x×] ?\d", re.IGNORECASE)
ABILITY = re.compile(
    r" (?:points? of )?(?:Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|Int(?:elligence)?"
    r"|Wis(?:dom)?|Cha(?:risma)?|(?:negative )?levels?|rounds|turns)\b",
    re.IGNORECASE,
)
EFFECT = re.compile(r"(?:\bplus\b|\band\b|\+) ?(?! |\d+ *(?:$|\)|or\b))([^()]+)", re.IGNORECASE)
BRACKETS = re.compile(r"\(([^()]*)\)")
# What stands between the bonus and the damage in a shortened fifth-edition line.
REACH = re.compile(r"to hit\b[^()]*?\bhit: ?\d*", re.IGNORECASE)
FILLER = re.compile(r"\b(?:melee|ranged)\b(?: weapon attack)?|\bweapon attack\b", re.IGNORECASE)
NATURAL = re.compile(
    r"\b(?:bite|claw|gore|slam|sting|talon|tail|wing|tentacle|pincer|hoof|hoove|horn|beak)s?\b",
    re.IGNORECASE,
)
MISSILE = re.compile(r"bow\b|\b(?:sling|javelin|dart|rock|ranged)\b", re.IGNORECASE)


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
    points = ONLY_POINTS.match(hit_dice.strip().translate(DASHES))
    if points and int(points[1]) > USUAL_DIE:
        return None  # more than one die's worth, but of how many is not said
    found = None if points else HIT_DICE.match(hit_dice.strip())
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
    plain = CRITICAL.sub("", short_actions(plain) or REACH.sub("", plain))
    choices = (each for text in EITHER.split(plain) for each in _with_each_count(text.strip()))
    printed = [routine for text in choices for routine in _routines(text)]
    singly = [
        (next(run),)
        for routine in printed
        for _, run in groupby(routine, lambda blow: (blow.name, blow.damage))
    ]
    return tuple(dict.fromkeys(printed + singly))


def _with_each_count(text: str) -> list[str]:
    """Where the number of blows varies, the GM picks it."""
    if not (found := VARYING_COUNT.match(text)):
        return [text]
    low = int(found[1]) if found[1] else int(found[3]) // 2
    high = int(found[2]) if found[2] else low + 1
    return [f"{count}{text[found.end() :]}" for count in range(max(low, 1), high + 1)] or [text]


def _routines(text: str) -> Iterator[Routine]:
    """Commas join counted or natural attacks, as in '2 claws, bite', or else list weapons."""
    parts = [part.strip() for part in COMMA.split(text)]
    is_natural = NATURAL.search(text) and re.search(r"\d", text) and not MISSILE.search(text)
    if not (is_natural or any(map(COUNT.match, parts))):
        groups = [[part] for part in parts]
    else:
        groups = [[text] if _shares_one_list(text) else parts]
    for together in groups:
        attacks = (attack.strip(" .,") for part in together for attack in AND.split(part))
        read = [(attack, blow) for attack in attacks if attack for blow in _blows(attack)]
        if any(blow.damage for _, blow in read):
            yield tuple(_beside_others(attack, blow) for attack, blow in read)
        elif read:
            yield tuple(blow for _, blow in read)


def _shares_one_list(text: str) -> bool:
    """As in '2 claws, 1 bite (1d4/1d4/1d8)'."""
    listed = re.fullmatch(r"[^()]*\(([^()]*)\)\.?", text)
    return bool(listed and [*filter(_find_damage, re.split("[/,]", listed[1]))][1:])


def _beside_others(attack: str, blow: Blow) -> Blow:
    """Beside a spear, a net is not missing its dice. A claw is, and so is what was not read."""
    is_missing = NATURAL.search(attack) or re.search(r"(?i)weapon|[(/]", attack)
    return blow._replace(effect="no damage given") if blow.lacks_damage and not is_missing else blow


def _blows(text: str) -> Routine:
    """A list of damage has an entry for each blow or for each attack. Any other is not used."""
    head, dealt = _head_and_damage(text)
    first_choice = re.split(r"\bor\b", dealt)[0]
    between = f"{SLASH}|," if re.search(r",.*\w", head) else SLASH
    entries = re.split(between, first_choice) if re.search(between, first_choice) else [dealt]
    names = re.split(NEXT_ATTACK if entries[1:] else SLASH, head)
    attacks = [_swings(name.strip()) for name in names if name.strip()]
    unnamed: list[Routine] = [(Blow(UNNAMED if entries[1:] else ""),)] * len(entries)
    attacks = _bonuses_shared(attacks) if attacks else unnamed
    blows = [blow for attack in attacks for blow in attack]
    if len(entries) == len(attacks):
        entries = [entry for entry, attack in zip(entries, attacks, strict=True) for _ in attack]
    if len(entries) != len(blows):
        return tuple(blows)
    return tuple(
        Blow(blow.name, blow.bonus, *_damage_and_effect(entry))
        for blow, entry in zip(blows, entries, strict=True)
    )


def _head_and_damage(text: str) -> tuple[str, str]:
    """Brackets hold the damage if any can, since dice outside them may count the blows."""
    brackets = list(BRACKETS.finditer(text))
    found = next((each for each in brackets if DICE.search(each[1])), None)
    if not found and (bare := re.search(r"(?<!\S)(?:\d+/)*\d+-\d+/", text) or DICE.search(text)):
        return text[: bare.start()].rstrip("("), text[bare.start() :]
    found = found or next((each for each in brackets if _find_damage(each[1])), None)
    if not found and brackets and text.endswith(")") and not RANGE.search(text):
        found = brackets[-1]  # an effect in place of damage
    return (text[: found.start()], found[1] + text[found.end() :]) if found else (text, "")


def _swings(head: str) -> Routine:
    """The blows of '2 claws +6' or 'sword +7/+2', as yet without damage."""
    count = COUNT.match(head)
    head = head[count.end() :] if count else head
    runs = list(BONUSES.finditer(head))
    bonuses: list[Term | None] = [None]
    # The last run, since a +1 sword has its own. Lines with a × leave the bonus to THAC0.
    if runs and not (count and count[2]):
        bonuses = [Term(BONUS, int(each)) for each in runs[-1][0].split("/")]
        head = head[: runs[-1].start()] + head[runs[-1].end() :]
    name = " ".join(FILLER.sub("", BRACKETS.sub("", head)).split()).strip(" .,:")
    blows = tuple(Blow(name or (UNNAMED if count else ""), bonus) for bonus in bonuses)
    return blows * int(count[1]) if count and len(blows) == 1 else blows


def _bonuses_shared(attacks: list[Routine]) -> list[Routine]:
    """'claw/claw/bite +5/+5/+0' has a bonus for each, and is not three bites."""
    *others, last = attacks
    blows = [*(blow for attack in others for blow in attack), last[0]]
    if len(blows) != len(last) or [blow for blow in blows if blow.bonus] != [last[0]]:
        return attacks
    bonuses = (blow.bonus for blow in last)
    return [tuple(b._replace(bonus=next(bonuses)) for b in each) for each in [*others, last[:1]]]


def _find_damage(entry: str) -> re.Match[str] | None:
    found = (pattern.search(entry) for pattern in (DICE, RANGE, POINTS))
    return min(filter(None, found), key=re.Match.start, default=None)


def _damage_and_effect(entry: str) -> tuple[str, str]:
    """Neither, where there are figures that cannot be read, so that the GM is asked."""
    entry = entry.strip()
    if not (found := _find_damage(entry)):
        return "", "" if re.search(r"(?i)weapon|^[^a-z]|^var", entry) else entry
    if ABILITY.match(entry, found.end()):
        return "", entry
    damage = found[0].strip()
    if found.re is RANGE:
        low, high = int(found[1]), int(found[2])
        damage = dice_for_range(low, high) + (found[3] or "") if low < high else ""
    if MULTIPLIED.match(entry, found.end()) or not _can_be_rolled(damage):
        return "", ""
    effect = EFFECT.search(entry, found.end())
    return damage, effect[1].strip() if effect else ""


def _can_be_rolled(damage: str) -> bool:
    try:
        parse_notation(damage)
    except Refusal:
        return False
    return True
