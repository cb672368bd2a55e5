"""Pasted text as lines without their Markdown, and the labels that stat blocks use."""

import re
from typing import NamedTuple

from campaign.core.rules.notation import DASHES

# Labels that are followed by a number, by field. Those of no field only end the value before.
NUMBERED = {
    "armour_class": r"A?AC|Armou?r Class",
    "hit_dice": r"HD|Hit Di[c]?e",
    "hit_points": r"hp|Hit Points",
    "morale_score": r"ML|Morale|Mor",
    "to_hit": r"THAC[0O]",
    "initiative": r"Init(?:iative)?",
    "attack_bonus": r"BAB|Base At(?:tac)?k(?: Bonus)?(?:/Grapple)?",
    "level": r"Level(?=:)",
    "challenge": r"CR|Challenge(?: Rating)?|CL/XP",
    "damage": r"D(?=:? \d+[-d/]\d)|Dmg?|Damage(?:(?:/| per )Attacks?)?",
    "": r"XP|Grp|Grapple|CMB|CMD|Str|NA|No\.? (?:Enc|Appearing)|Number Appearing|AB",
}
# 'Melee Weapon Attack:' is part of a fifth-edition action, and no label.
NO_ACTION = r"(?! (?:or Ranged )?(?:Weapon Attack|Spell Attack|Attack Roll))"
WORDED = {
    "name": r"Name(?=:)",
    "attacks": rf"#? ?At[tk]?|(?:No\. of )?(?<!weapon )(?<!spell )Attacks?|Melee{NO_ACTION}",
    "full_attack": r"Full At(?:tac)?k",
    "ranged": rf"Ranged{NO_ACTION}",
    "damage": r"(?:D|Dmg?|Damage)(?=:? by )",
    "saves": r"SV|Saves?(?: As)?|Saving Throws?",
    "movement": r"MV|Spd|Speed|Move(?:ment)?",
    "alignment": r"AL|Alignment",
    "special": r"SA|SQ|Special(?: Attacks| Qualities| Abilities)?(?=:| (?-i:[A-Z]))",
    "gear": r"(?:Combat |Other )?Gear|Equipment|Possessions",
    "race": r"Race(?=:)",
    "calling": r"Class(?=:)",
    "": r"(?:Space|Face)(?:/Reach)?|Abilities|Skills(?: and Feats)?|Feats"
    r"|Senses|Vision|Languages|TT|Treasure(?: Type)?|Hoard Class|Environment|Organi[sz]ation",
}
KEYS = [*NUMBERED, *WORDED]
_AFTER_A_STOP = r"(?:^|(?<=[;,.|] )|(?<=[;,(]))"
LABEL = re.compile(
    r"(?<![^ ;,(|])(?:"
    + "|".join(rf"({names})(?:: ?|[.=]? ?(?=[-+(]?[\d½¼]))" for names in NUMBERED.values())
    + "|"
    # A word is a label only where a part begins, or in capitals, or before a colon.
    + "|".join(
        rf"(?:{_AFTER_A_STOP}|(?=(?-i:[A-Z]{{2}}) |\w+:))({names})(?:[:=] ?| |$)"
        for names in WORDED.values()
    )
    + ")",
    re.IGNORECASE,
)
ANY_LABEL = "|".join([*NUMBERED.values(), *WORDED.values()])
BARE_LABEL = re.compile(rf"(?:{ANY_LABEL}):?", re.IGNORECASE)
ENDS_IN_LABEL = re.compile(
    rf"(?:^|[ ;,])(?:{ANY_LABEL}|Armou?r|Hit|Base):?$(?<!\d hp)", re.IGNORECASE
)
MARKUP = re.compile(
    r"\*\*|__|`|</?[a-z]{1,6} ?/?>|\\(?=\W)|(?<![\w)])[*_](?=\w)|(?<=[^\d\s])[*_]\B"
)
LONGEST_LINE = 10_000  # anything after that is prose


class Part(NamedTuple):
    key: str
    start: int
    value: str


class TextLine(NamedTuple):
    number: int
    text: str
    is_heading: bool = False

    @property
    def cells(self) -> list[str]:
        """A row of a table, whether Markdown or tabbed."""
        if self.text.startswith("|"):
            return [cell.strip() for cell in self.text[1:].removesuffix("|").split("|")]
        return [cell.strip() for cell in self.text.split("\t")]


def is_label(cell: str) -> bool:
    return bool(BARE_LABEL.fullmatch(" ".join(MARKUP.sub("", cell[:100]).split())))


def plain_lines(text: str) -> list[TextLine]:
    """Without quoting, bullets, emphasis, links, rules and blank lines."""
    found = []
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw or not re.search(r"\w", raw := raw[:LONGEST_LINE]):
            continue
        line = re.sub(r"^[> ]*(?:[-*+•] +)?", "", re.sub(r"[^\S\t]+", " ", raw)).rstrip()
        is_heading = bool(re.match(r"#+ |\*\*[^*]+\*\*$", line))
        line = re.sub(r"\[([^\[\]]+)\]\([^() ]*[/#.][^() ]*\)", r"\1", re.sub("^#+ ", "", line))
        found.append(TextLine(number, MARKUP.sub("", line).strip(" "), is_heading))
    return found


def parts_of(text: str) -> list[Part]:
    """Commas and semicolons occur inside values, so a value runs to the next label."""
    labels = list(LABEL.finditer(text.translate(DASHES)))
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return [
        Part(KEYS[(label.lastindex or 1) - 1], label.start(), text[label.end() : end].strip(" ;,|"))
        for label, end in zip(labels, ends, strict=False)
    ]
