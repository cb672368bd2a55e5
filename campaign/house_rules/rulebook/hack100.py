from npcs.rules.hack100 import DIFFICULTIES
from npcs.rules.sheets.hack100 import ABILITIES

from .chapter import Chapter, house, modifiers, section

CHAPTER = Chapter(
    "Hack100",
    "Unofficial support for Hack100.",
    [
        section(
            "NPCs",
            f"Every ability takes the base value unless it is modified: {', '.join(ABILITIES)}. Anything else is a specialism or a power.",
            "A Bonus is a value’s tens. Health is twice the sum of the Toughness and Willpower Bonuses, and at least 1.",
        ),
        section(
            "Rolls",
            "Roll d100 at or under the value. 01 to 05 always succeeds, and 96 to 00 always fails. A double is a critical or a fumble.",
            "In an opposed roll, a critical beats a success, which beats a failure, which beats a fumble. Within a tier the higher roll wins. A handler’s extreme order is opposed by the beast’s Willpower.",
            house("The defender wins identical rolls."),
            modifiers("Difficulty", DIFFICULTIES.values()),
        ),
        section(
            "Fighting",
            "Initiative is d10 and the Agility Bonus. Melee is opposed by Hand-to-Hand or Agility, and a missile is a plain roll. Damage is the roll’s tens digit, plus the weapon, less the armour.",
            house(
                "Whoever wins the opposed roll hits, even between two failures. The target opposes with the better ability, and someone out of the fight does not oppose. All armour worn counts. A specialism with a damage modifier is rolled on its own value. A blank ability is 30%."
            ),
            "At 0 Health they are unconscious. They die as far below it as their Toughness and Willpower Bonuses add up to. Each day heals 2, or 4 with full rest.",
        ),
    ],
)
