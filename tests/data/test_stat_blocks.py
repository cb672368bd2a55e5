import textwrap

import pytest

from npcs.rules.sheets.hack100 import Item, Rating

from .steps import drafts, read

NUMBERS = ("hit_points", "armour_class", "morale_score")
INLINE = (
    "Hesk, Toll-Keeper: Male human ftr 2/war 2; CR 3; Medium humanoid; HD 2d10+2d8+4; hp 27; "
    "Init −1; Spd 20 ft.; AC 16, touch 9, flat-footed 16; Base Atk +4; Grp +6; Atk +7 melee "
    "(1d8+2, mace); AL LE; SV Fort +7, Ref –1, Will +0; Str 15, Dex 8, Con 12, Int 10, Wis 10, "
    "Cha 13. Skills and Feats: Intimidate +6, Sense Motive -1; Power Attack."
)
OLD_SCHOOL = (
    "Marsh Warden: AC 7 [12], HD 1–1 (3hp), Att 1 × spear (1d6), 1 × net, THAC0 19 [0], "
    "MV 60’ (20’), SV D14 W15 P16 B17 S18 (NH), ML 7 (9 with reeve), AL Chaotic, XP 5"
)
HACK100 = """\
Reeve [30%]: a stooped man with a ring of keys
Background & Motivation: Wants the tithe in before the frost
Abilities & Specialisms: Willpower 50%; Cudgel 40% [+1 Damage Modifier]
Health: 16
Movement: 10
Equipment: padded coat [-1], 2d6 coins
Notes: Takes bribes
Crow [10%]: one-eyed
Health: 4"""


def test_an_inline_d20_block():
    [draft] = drafts(INLINE)
    wanted = {
        "name": "Hesk, Toll-Keeper", "race": "human", "calling": "fighter/warrior", "level": 4,
        "alignment": "LE", "charisma": 13, "attack_bonus": 4, "intimidate": 6, "sense_motive": -1,
        "notes": INLINE,
    }  # fmt: skip
    assert {key: draft.values.get(key) for key in wanted} == wanted
    stats = draft.stats
    assert (stats.key, stats.hit_dice, stats.initiative) == ("d20", "2d10+2d8+4", -1)
    assert (stats.attacks, stats.saves) == ("+7 melee (1d8+2, mace)", "Fort +7, Ref –1, Will +0")


def test_an_old_school_block():
    [draft] = drafts(OLD_SCHOOL)
    stats = draft.stats
    assert (stats.key, stats.hit_dice, stats.to_hit) == ("oldschool", "1–1", 0)
    assert (stats.attacks, draft.values["alignment"]) == ("1 × spear (1d6), 1 × net", "CN")


@pytest.mark.parametrize("width", range(24, 130, 3))
@pytest.mark.parametrize("prefix", ["", "> "])
def test_hard_wraps_anywhere(width, prefix):
    wrap = {"initial_indent": prefix, "subsequent_indent": prefix, "break_on_hyphens": False}
    text = "\n".join(textwrap.fill(each, width, **wrap) for each in (INLINE, OLD_SCHOOL))
    assert read(text, *NUMBERS) == [("Hesk, Toll-Keeper", 27, 16, None), ("Marsh Warden", 3, 12, 7)]


BLOCKS = {
    "name runs into the size": (
        "Bog Thrall Medium Humanoid CR 1/6; HD 1d8, Init +0; AC 14, touch 12); AL: any",
        [("Bog Thrall", None, 14, None)],
    ),
    "name on an earlier line": (
        "Sister Anwen\n\nFemale elf clr 9; CR 9; Hit Dice 9d8; 130 hp; AC 8; BAB +6",
        [("Sister Anwen", 130, 8, None)],
    ),
    "name before a dash": ("Wat — CR 1; HD 1d8 (5 hp); AC 13", [("Wat", 5, 13, None)]),
    "columns": (
        "\tOtter, 1st-Level Warrior\tMink\n\tSmall Animal\tTiny Animal\n"
        "Hit Dice:\t1d8+2 (6 hp)\t1/2 d8 (2 hp)\n"
        "Initiative:\t+0\t+2\nArmor Class:\t16 (+4 hide)\t14",
        [("Otter, 1st-Level Warrior", 6, 16, None), ("Mink", 2, 14, None)],
    ),
    "columns without the leading tab": (
        "Otter\tMink\nHit Dice:\t1d8 (6 hp)\t1d4 (2 hp)\nInitiative:\t+0\t+2\nArmor Class:\t16\t14",
        [("Otter", 6, 16, None), ("Mink", 2, 14, None)],
    ),
    "columns in Markdown": (
        "| | Otter | Mink |\n|---|---|---|\n| **Size/Type:** | Small Animal | Tiny Animal |\n"
        "| **Hit Dice:** | 1d8 (6 hp) | 1d4 (2 hp) |\n| Speed | 20 ft. | 9 ft. |\n| AC | 16 | 14 |",
        [("Otter", 6, 16, None), ("Mink", 2, 14, None)],
    ),
    "columns saved as CSV": (
        ',"Otter, Giant",Mink\nHit Dice:,1d8 (6 hp),1d4 (2 hp)\n'
        'Speed:,1,2\nArmor Class:,"16, touch 9",14',
        [("Otter, Giant", 6, 16, None), ("Mink", 2, 14, None)],
    ),
    "labels in bold or with hard spaces": (
        ",Otter,Mink\nHit\xa0Dice:,1d8 (6 hp),1d4 (2 hp)\n**Speed:**,1,2\nArmor Class:,16,14",
        [("Otter", 6, 16, None), ("Mink", 2, 14, None)],
    ),
    "labels between the columns": (
        "Otter,,Mink\n1d8 (6 hp),Hit Dice:,1d4 (2 hp)\n1,Speed:,2\n16,Armor Class:,14",
        [("Otter", 6, 16, None), ("Mink", 2, 14, None)],
    ),
    "labels after the columns": (
        "Otter\tMink\n1d8 (6 hp)\t1d4 (2 hp)\tHit Dice:\n1\t2\tSpeed:\n16\t14\tArmor Class:",
        [("Otter", 6, 16, None), ("Mink", 2, 14, None)],
    ),
    "label rows": (
        "OTTER\nSize/Type: Small Animal\nHit Dice: 1d8 (4 hp)\n"
        "Speed: 20 ft.\nArmor Class: 9 (–1 Dex)",
        [("OTTER", 4, 9, None)],
    ),
    "values under their labels": (
        "Otter\nSmall Animal\nHit Dice:\n1d8 (4 hp)\nInitiative:\n+1\nArmor Class:\n12",
        [("Otter", 4, 12, None)],
    ),
    "sections": (
        "Ferryman CR 1/2\nXP 200\nHuman warrior 2\nLN Medium humanoid (human)\n"
        "Init +0; Senses Perception +3\nDEFENSE\nAC 18, touch 10\nhp 19 (3d10+3)\n"
        "Fort +4, Ref +1, Will +1\nOFFENSE\nSpeed 20 ft.\n\nPoler CR 1/3\nXP 135\n"
        "N Medium humanoid\nInit +1\nDEFENSE\nAC 11\nhp 4 (1d6+1)",
        [("Ferryman", 19, 18, None), ("Poler", 4, 11, None)],
    ),
    "fifth edition": (
        "# Folk\n## Beadle\n*Medium humanoid (any race), lawful good*\n**Armor Class** 9\n"
        "**Hit Points** 9 (2d8)\n**Speed** 30 ft.\n\n**Rod.** Hits AC 5 or worse.\n"
        "## Sexton\n*Small humanoid, neutral*\n- **Armor Class** 12 (leather)\n- **Hit Points** 7",
        [("Beadle", 9, 9, None), ("Sexton", 7, 12, None)],
    ),
    "headings, bold and prose": (
        "# Beasts\n\n| Animal | Cost |\n|---|---|\n"
        "| Ox | 9 |\n\n## Ox\n\nSlow, but sure.\n\n---\n\n"
        "**AC** 7 [12], **HD** 3 (13hp), **ML** 6\n\n- **Barding:** Gives an AC of 5 [14].\n"
        "- **Calves:** One in six has hp 4.\n\n"
        "## Goat\n\nEats anything at all\n\n**AC:** –1 [20], **HD:** ½ (2 hp), **ML:** 12",
        [("Ox", 13, 12, 6), ("Goat", 2, 20, 12)],
    ),
    "two-column table": (
        "# Poacher\n\nLives by the snare.\n\n| Armour Class | 6 [13] |\n|---|---|\n"
        "| Hit Dice | 1 (4hp) |\n| Attacks | 1 × bow |\n| Morale | 8 |",
        [("Poacher", 4, 13, 8)],
    ),
    "descending only": (
        "Rats (AC 7, HD 1, hp 4 each, MV 120’, #AT 1, D 1d6, Save F1, ML 5)\n"
        "Rat king (AC -1; HD 4; hp 20; ML 11)",
        [("Rats", 4, 12, 5), ("Rat king", 20, 20, 11)],
    ),
    "ascending only": (
        "## Tinker\n* HD: 1\n* AC: 11\n* Morale: 8\n## Bear\n* HD: (HP 18)\n* AC: 13\n* Morale: 7",
        [("Tinker", None, 11, 8), ("Bear", 18, 13, 7)],
    ),
    "worse than unarmoured": ("Wat: AC 10 [9], HD 1, hp 3", [("Wat", 3, 9, None)]),
    "a quoted name": (
        "## Cellar\n> **Clerk**\n>\n> AC 9 [10], HD 1 (2hp), ML 6",
        [("Clerk", 2, 10, 6)],
    ),
    "two in a paragraph": (
        "Wat: AC 9 [10], HD 1 (2hp), ML 6. Oda: AC 4 [15], HD 2 (9hp), ML 9.",
        [("Wat", 2, 10, 6), ("Oda", 9, 15, 9)],
    ),
    "a list under headings": (
        "### Oda (Fighter 2)\n- **AC:** 4 [15]\n"
        "- **HP:** 9\n### Wat\n- **HP:** 2\n- **AC:** 9 [10]",
        [("Oda (Fighter 2)", 9, 15, None), ("Wat", 2, 10, None)],
    ),
}


@pytest.mark.parametrize(("text", "right"), BLOCKS.values(), ids=BLOCKS)
def test_layouts(text, right):
    assert read(text, *NUMBERS) == right


def test_a_block_without_a_name_is_a_bad_row():
    [draft] = drafts("\n\nAC 7 [12], HD 1 (4hp), ML 7")
    assert (draft.line, draft.fault) == (3, "It has no name.")


def test_hack100():
    reeve, crow = drafts(HACK100)
    assert (reeve.stats.base, reeve.stats.movement, reeve.stats.max_health) == (30, 10, 16)
    assert reeve.stats.abilities == (Rating("Willpower", 50),)
    assert reeve.stats.specialisms == (Rating("Cudgel", 40, 1),)
    assert reeve.stats.equipment == (Item("padded coat", -1), Item("coins", None, "2d6"))
    assert reeve.values["goal"] == "Wants the tithe in before the frost"
    assert reeve.values["notes"].endswith("Notes: Takes bribes")
    assert (crow.name, crow.values["hit_points"], crow.remarks + reeve.remarks) == ("Crow", 4, [])


def test_hack100_health_that_the_rules_do_not_give_is_pointed_out():
    [draft] = drafts("Crow [10%]: one-eyed\nHealth: 9")
    assert "Health 4" in draft.remarks[0]
