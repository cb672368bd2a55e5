"""The values of one d20 or old-school stat block."""

import re
from collections.abc import Sequence

from campaign.core.rules.notation import DASHES

from ..rules.sheets.statline import D20Sheet, OldSchoolSheet
from .attacks import attack_line, short_actions
from .drafts import Found
from .lines import parts_of, plain_lines

KIND_OF_CREATURE = (
    r"(?:(?:[LNC][GNE]|N) )?"
    r"(?i:(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)"
    r"(?:[- ]sized?)?(?: or small)? (?:aberration|animal|beast|celestial|construct|dragon|elemental"
    r"|fey|fiend|giant|humanoid|magical beast|monstrosity|monstrous humanoid|ooze|outsider|plant"
    r"|swarm|undead|vermin)\b)"
)
CLASSES = {
    "adp": "adept", "ari": "aristocrat", "bbn": "barbarian", "brd": "bard", "clr": "cleric",
    "com": "commoner", "drd": "druid", "exp": "expert", "ftr": "fighter", "mnk": "monk",
    "pal": "paladin", "rgr": "ranger", "rog": "rogue", "sor": "sorcerer", "war": "warrior",
    "wiz": "wizard",
}  # fmt: skip
RACES = r"human|half-elf|half-orc|halfling|elf|dwarf|gnome|orc|goblin|hobgoblin|kobold|tiefling"
LEVELS = r"[a-z]{3,20} ?\d\d?(?: ?/ ?[a-z]{3,20} ?\d\d?){0,5}\b"
CAREER = re.compile(
    rf"\b(?:(?:fe)?male ([a-z-]{{3,20}}(?: [a-z-]{{3,20}})??)|({RACES})) ({LEVELS})", re.IGNORECASE
)
SKILLS = {
    "diplomacy": "Diplomacy", "intimidate": "Intimidate", "sense_motive": "Sense Motive",
    "bluff": "Bluff",
}  # fmt: skip
POINTS = r"(?<![\d+d–−-])(?<!\d \+ )(\d{1,6})"  # not the end of dice, a sum or a range
# Of the values that end at a semicolon, since what follows is some other part.
SHORT = ("hit_dice", "alignment", "movement", "race", "calling", "damage")


def describes(text: str) -> bool:
    """Whether this is a line like 'Medium humanoid' or 'Male human fighter 2', and so no name."""
    opening = rf"(?i:always |usually |often )?{KIND_OF_CREATURE}|(?i:(?:fe)?male (?:{RACES}))"
    return bool(re.match(opening, text) or CAREER.match(text))


def read_block(line: int, name: str, stats: Sequence[str], pasted: str) -> Found:
    texts: dict[str, str] = {}
    for part in (part for text in stats for part in parts_of(text)):
        value = part.value.partition(";")[0] if part.key in SHORT else part.value
        texts.setdefault(part.key, value.removesuffix("(").strip())
    # Actions may stand far below the figures, after any number of traits.
    actions = short_actions("\n".join(each.text for each in plain_lines(pasted)))
    texts["attacks"] = actions or attack_line(texts)
    whole = "\n".join(stats).translate(DASHES)
    is_d20 = bool(
        texts.keys() & {"challenge", "attack_bonus"}
        or re.search(rf"{KIND_OF_CREATURE}|(?i:\bflat-footed|\bFort:? [-+]|\bDex:? \d)", whole)
    ) and not (texts.keys() & {"to_hit", "morale_score"} or "[" in texts.get("armour_class", ""))
    is_old_school = not is_d20 and bool(texts.keys() & {"hit_dice", "to_hit", "morale_score"})
    labelled = {key: text for key, text in (texts | _hit_points(texts)).items() if text}
    texts = _unlabelled(name, whole) | labelled | {"name": name}
    remarks: tuple[str, ...] = ()
    if is_old_school:
        texts.pop("initiative", None)
        armour = texts.get("armour_class", "").translate(DASHES)
        if re.match(r"-?\d(?!\d| ?[\[(] ?\d\d[\])])", armour) and not re.search(r"\bAAC\b", whole):
            texts["descending"] = texts.pop("armour_class")
            remarks = (f"AC {armour[:2].strip()} is read as descending.",)
        elif both := re.search(r"\bAAC:? ?(\d+)", whole):
            texts["armour_class"] = both[1]
    sheet = OldSchoolSheet if is_old_school else D20Sheet
    return Found(line, texts, [pasted], sheet.key, remarks)


def _hit_points(texts: dict[str, str]) -> dict[str, str]:
    """Either of the dice and the points is often in brackets after the other."""
    dice, points = texts.get("hit_dice", ""), texts.get("hit_points", "")
    if inside := re.search(rf"[(,;]? ?{POINTS} ?(?:hp|hit points)\b\)?", dice, re.I):
        dice, points = dice[: inside.start()].strip(), points or inside[1]
    elif inside := re.fullmatch(r"(\d+d\d[\d +d-]*)\((\d{1,6})\)", dice):
        dice, points = inside[1].strip(), points or inside[2]
    elif not dice and (inside := re.match(r"\d+ ?\((\d+d[^();]{1,30})", points)):
        dice = inside[1]
    return {"hit_dice": dice.rstrip("."), "hit_points": points}


def _unlabelled(name: str, whole: str) -> dict[str, str]:
    patterns = {key: rf"\b{skill} ([-+]\d+)" for key, skill in SKILLS.items()} | {
        "hit_points": rf"{POINTS} ?hp\b",
        "charisma": r"(?i:\bCha(?:risma)?):? ?(\d\d?)\b(?! ?\(.{1,3}\) \d)",
        "saves": r"\b(Fort:? [-+]\d[^\n;]{0,60}Will:? [-+]\d+)",
        "alignment": rf"\b([LNC][GNE]|N) (?={KIND_OF_CREATURE})",
    }
    texts = {key: got[1] for key, each in patterns.items() if (got := re.search(each, whole))}
    if scores := re.search(r"(?i:WIS\sCHA)\s(?:\d\d? ?\([-+]?\d+\)\s){5}(\d\d?)", whole):
        texts["charisma"] = scores[1]
    if kind := re.search(rf"{KIND_OF_CREATURE}(?: \([^()\n]*\))?, ([A-Za-z ]+)$", whole, re.M):
        texts["alignment"] = kind[1]
    if career := CAREER.search(whole):
        classes = re.findall(r"([a-z]+) ?(\d+)", career[3].casefold())
        texts["race"] = career[1] or career[2]
        texts["calling"] = "/".join(CLASSES.get(each, each) for each, _ in classes)
        texts["level"] = str(sum(int(level) for _, level in classes))
    elif titled := re.search(r"(\d\d?)(?:st|nd|rd|th)[- ]level (.+)", name, re.IGNORECASE):
        texts["level"], texts["calling"] = titled[1], titled[2].split()[-1].strip("()").casefold()
        if race := re.search(rf"\b(?:{RACES})\b", name, re.IGNORECASE):
            texts["race"] = race[0].casefold()
    return texts
