from loyalty.rules import kaernest_morale as morale
from loyalty.rules.standing import HouseRules
from npcs.rules.sheets.kaernest import STATIC_BASE

from .chapter import HOUSE, Chapter, RuleTable, house, modifiers, section, setting

CHAPTER = Chapter(
    "Kaernest",
    "Unofficial support for Kaernest’s NPCs and morale.",
    [
        section(
            "Rolls",
            "2d12, plus an attribute and a skill, must meet a TD or another roll. An untrained skill is +0. NPCs have no Effort and no Flashbacks.",
            "Bonus and penalty dice cancel one for one. Roll the rest with the two, and keep the best or the worst two.",
            f"A minion’s Defense is {STATIC_BASE.value}, plus Finesse, Evasion and a shield. Elites and bosses roll.",
            house(
                f"Static observation is {STATIC_BASE.value}, plus an attribute and a skill. Severe wounds give one penalty die, however many there are. Initiative is 2d12 and Finesse."
            ),
        ),
        section(
            "Morale",
            f"A check needs a trigger. It is 2d12 and a morale total against TD {morale.BASE_TD}, which changes only for a stated reason. Situations give dice, one for each cause, and the fact that triggered a check gives it none.",
            setting(
                f"A margin of {HouseRules().critical_margin} either way is critical: they harden, or they collapse."
            ),
            "Frightened, Terrified and Leaderless each trigger a check once, when gained. Shaken and Isolated give a penalty die.",
            house(
                f"An NPC without ratings has +{morale.DEFAULT_TOTAL} for both totals. A hireling adds their loyalty’s morale modifier, and “always” and “never” flees hold."
            ),
            RuleTable(
                ("Trigger", "Usual pairing"),
                [(each.label, morale.PAIRINGS[each.pairing]) for each in morale.TRIGGERS.values()],
                HOUSE,
            ),
            modifiers("Cause", morale.FACTORS.values(), "Dice"),
        ),
        section(
            "Swarms",
            "The GM switches on each benefit: a bonus die for working together, a raised attribute, higher static values, or an advantage. The die for working together does not help morale.",
            "A swarm checks morale as one, and any failure fractures it and ends its benefits. So does losing its leadership, its morale or its legitimacy, or giving way to fear.",
            house(
                "Raised Finesse counts in Defense, Presence in morale against authority, and Will in Observation and in morale against fear. An advantage gives a bonus die on morale."
            ),
            house(
                "Damage builds up on the member in front, and does not spill over. Members without a health fall to any hit."
            ),
        ),
    ],
)
