from campaign.core.rules.words import listed, signed
from combat.rules import conflicts, effects
from npcs.rules.sheets.shinobi import GRADES, RANKS

from .chapter import Chapter, RuleTable, house, modifiers, section

CHAPTER = Chapter(
    "Shinobi: Origins",
    "Unofficial support for Shinobi: Origins.",
    [
        section(
            "Opposition",
            house(
                "A character rolls a pool of d6 and reads the highest: 1 to 3 fails, 4 or 5 succeeds at a cost, and 6 succeeds. Two sixes are a Crit, and three a Triple Crit. With no dice, take the lower of two."
            ),
            "An NPC’s rank and skill add up, and the GM splits the sum between the character’s dice and their Effect. A Complex NPC gives −1 for 2 or 3 skill points, and −2 for 4 or 5.",
            house("A Complex NPC keeps their Skill Sets for the skills that have no points."),
            modifiers("Rank", RANKS.values()),
            modifiers("Skill Set", GRADES.values()),
        ),
        section(
            "Conflicts",
            f"The foes share a pool of actions, refilled each round. They may spend one on any roll short of a 6, and the rest at the round’s end. At Medium and High they may also act when a player takes over {conflicts.SECONDS_TO_DECIDE} seconds, and at High to open the round.",
            "A clock suits {} to {} ticks for each character. Ticks do not overflow, and a later phase begins when the GM says.".format(
                *conflicts.TICKS_PER_CHARACTER
            ),
            house(
                "A success has 1 Effect unless the GM says otherwise. An armour clock fills before its owner’s health, and they are down while all of their health clocks are full."
            ),
            RuleTable(
                ("Difficulty", "Actions, over the characters", "Loses one on"),
                [
                    (
                        each.label,
                        signed(each.extra_actions),
                        listed([o.label for o in each.loses_action_on]),
                    )
                    for each in conflicts.DIFFICULTIES.values()
                ],
            ),
        ),
        section(
            "Consequences",
            "The Effect to spend is the target’s position, plus strengths, plus any rank and skill not taken off the defence dice. Items repeat, and leftovers lapse.",
            "A defence costs 6 chakra less the highest die, and cancels all but auto hits.",
            house(
                "Disarming costs 2. An auto hit is a level 1 harm. A random consequence is drawn from what can be afforded."
            ),
            house(
                "With several targets, what is bought must fit each one’s Effect, and each suffers it all. New complication clocks have 4, 6 or 8 segments, and a lost opportunity 2. Reduced Effect lasts for one roll. A defence works even when it costs more chakra than is left."
            ),
            RuleTable(
                ("Position", "Effect"), [(name, value) for value, name in effects.POSITIONS.items()]
            ),
            RuleTable(
                ("Consequence", "Cost"), [(item.label, item.cost) for item in effects.MENU.values()]
            ),
        ),
    ],
)
