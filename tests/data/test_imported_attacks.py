import textwrap

import pytest

from combat.rules.routines import in_words, read_routines

from .steps import drafts

OLD = "Bear\nArmor Class: 6\nHit Dice: 4\n"
THIRD = "Bear\nLarge animal\nHit Dice: 3d8+6 (19 hp)\nArmor Class: 13\n"
FIFTH = """\
## Lurker
*Small humanoid, neutral evil*
**Armor Class** 15
**Hit Points** 7 (2d6)
**Challenge** 1/4 (50 XP)
***Nimble.*** It slips away.
***Keen.*** It hears well.
***Sly.*** It lies.
***Small.*** It fits through gaps.
***Shy.*** It shuns the sun.
### Actions
***Multiattack.*** It makes two melee attacks.
***Scimitar.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 5 (1d6 + 2) \
slashing damage.
***Dart (3/Day).*** *Melee or Ranged Weapon Attack:* +3 to hit, reach 5 ft. or range 20/60 ft., \
one target. *Hit:* 1 piercing damage, and the target must make a DC 11 Constitution saving throw.
"""


@pytest.mark.parametrize(
    ("block", "usual"),
    [
        (f"{OLD}Attacks: 2 claws/1 bite\nDamage: 1d6/1d6/1d10", "2 × claws, 1d6; bite, 1d10"),
        (f"{OLD}Attacks: 2 claws, 1 bite\nDamage: 1d4 claw, 1d8 bite", "2 × claws, 1d4; bite, 1d8"),
        (f"{OLD}NO. OF ATTACKS: 3\nDAMAGE/ATTACK: 1-3/1-3/1-6", "2 × attack, 1d3; attack, 1d6"),
        (f"{OLD}NO. OF ATTACKS:\t2\nDAMAGE/ATTACK:\t1–8 (axe)", "2 × attack, 1d8"),
        ("Owl: AC 5; HD 5; #AT 3; D 1-6/1-6/1-8; ML 9", "2 × attack, 1d6; attack, 1d8"),
        ("Orc: AC 6, HD 1, hp 4, #AT 1, D 1-8", "attack, 1d8"),
        ("Orc: AC 6, HD 1, hp 4, #AT 1, D 1-8. He has 2d6 gp and a key.", "attack, 1d8"),
        ("Orc: AC 6, HD 1, hp 4, #AT 1, D by weapon", "attack"),
        ("Orc: AC 6, HD 1, hp 4, Dmg 2-7", "1d6+1"),
        (
            f"{THIRD}Attack: Claw +6 melee (1d6+4)\n"
            "Full Attack: 2 claws +6 melee (1d6+4) and bite +1 melee (1d8+2)",
            "2 × claws +6, 1d6+4; bite +1, 1d8+2",
        ),
        (f"{THIRD}Attack: Claw +6 melee (1d6+4)\nFull Attack: —", "Claw +6, 1d6+4"),
    ],
)
def test_an_imported_monster_keeps_its_attacks(block, usual):
    [draft] = drafts(block)
    assert in_words(read_routines(draft.stats.attacks)[0]) == usual


@pytest.mark.parametrize(
    ("block", "attacks"),
    [
        (f"{THIRD}Melee axe +2 (1d8)\nRanged bow +4 (1d6)", "axe +2 (1d8) or bow +4 (1d6)"),
        (f"{OLD}Attacks: 1 bite or 1 spear\nDamage: 1-4 or 1-6", "1 bite (1-4) or 1 spear (1-6)"),
        (f"{OLD}Attacks: 1 bite or breath\nDamage: 2-12", "1 bite (2-12) or breath"),
        (f"{OLD}Attacks: 1 gaze or 1 bite\nDamage: 1-6", "1 gaze or 1 bite or (1-6)"),
    ],
)
def test_choices_are_kept_apart(block, attacks):
    [draft] = drafts(block)
    assert draft.stats.attacks == attacks


@pytest.mark.parametrize("width", [40, 55, 72, 500])
def test_fifth_edition_actions_are_read_however_they_wrap(width):
    [draft] = drafts("\n".join(textwrap.fill(line, width) for line in FIFTH.splitlines()))
    assert draft.stats.attacks == "Scimitar +4 (1d6+2) or Dart +3 (1 plus DC 11 Constitution save)"


@pytest.mark.parametrize("dice", ["45-75 hp", "45–75 hp", "8 + 1-4 hp", "3 + 1 hp"])
def test_the_end_of_a_range_or_a_sum_is_not_the_hit_points(dice):
    [draft] = drafts(f"Eye\nArmor Class: 0\nHit Dice: {dice}\nMorale: 9")
    assert (draft.stats.hit_dice, draft.values.get("hit_points")) == (dice, None)
