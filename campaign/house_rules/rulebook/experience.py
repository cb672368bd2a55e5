from itertools import zip_longest

from npcs.rules.experience import USUAL_RATE
from npcs.rules.levels import BX_CLASSES, LAST_HIT_DIE, d20_figure

from .chapter import SETTING, Chapter, RuleTable, house, section, setting


def _figures(*names: str) -> RuleTable:
    columns = [[f"{figure:,}" for figure in BX_CLASSES[name].figures] for name in names]
    rows = enumerate(zip_longest(*columns, fillvalue=""), start=2)
    heads = ("Level", *map(str.capitalize, names))
    return RuleTable(heads, [(level, *figures) for level, figures in rows], SETTING)


CHAPTER = Chapter(
    "Experience",
    "After B/X as Old-School Essentials states it, and the d20 rules. These mechanics are Open Game Content.",
    [
        section(
            "Awards",
            "A sum is divided evenly among the characters and the hirelings who earn it, rounded down. Each head of a band takes a share.",
            setting(
                f"A hireling keeps {USUAL_RATE}% of their share, rounded down, and the rest is lost. Any hireling can have a rate of their own."
            ),
            "Five characters and a retainer divide 3,000 as 500 for each character and 250 for the retainer.",
            "Someone whose class is blank, or normal human, earns none and takes no share. Nor does someone whose rate is 0%.",
            house(
                "A hireling whose sheet is hidden from their employer takes no share unless the GM ticks them, since the characters’ figure would give them away."
            ),
            "Only the d20 and old-school games have experience. Bonuses for high abilities are the GM’s to add, through a hireling’s rate.",
        ),
        section(
            "Levels",
            "Nobody levels unasked, and no experience is lost while they wait. A figure typed for one person takes the place of the table’s, until their level changes.",
            f"An old-school class gains a Hit Die at each level up to {LAST_HIT_DIE}, and fixed points after it. The die and any better attack bonus are proposed, and the GM may change both.",
            house(
                "A level brings at least 1 health, and heals no wound. A blank level counts as the first. A hireling has outgrown an employer whose level is below their own."
            ),
            setting(
                f"In d20, level n takes 500 × n × (n − 1): {d20_figure(2):,} for level 2, and {d20_figure(3):,} for level 3. A table of your own takes its place."
            ),
        ),
        section(
            "Old-school levels",
            _figures("cleric", "fighter", "magic-user", "thief"),
            _figures("dwarf", "elf", "halfling"),
        ),
    ],
)
