from campaign.core.rules.people import ALIGNMENTS, SETTLEMENTS
from campaign.core.rules.words import signed
from loyalty.rules import fear_respect as saves
from loyalty.rules import influence, orders
from loyalty.rules.treatment import TREATMENTS

from .chapter import HOUSE, Chapter, RuleTable, bands, house, modifiers, section, setting

OPEN_CONTENT = "Open Game Content, from Ultimate NPCs (Mongoose Publishing, 2004)."


def _lines(save: str) -> RuleTable:
    ranges = [
        (each.label, " to ".join(map(signed, dict.fromkeys([each.near, each.far]))))
        for each in TREATMENTS.values()
        if each.save == save
    ]
    return RuleTable(("Treatment or circumstance", "Range"), ranges)


CHAPTER = Chapter(
    "Fear and Respect",
    OPEN_CONTENT,
    [
        section(
            "Respect",
            f"Each pair of NPC and character has two saves, which start at {signed(saves.BASE_SAVE)}. Lower means a stronger hold.",
            "The character’s Charisma bonus is subtracted. The same race or rank gives −1. Each missed payday gives +1, and so does each level that the NPC has over them. Lower rank gives the gap, up to +3. Rare things as pay give −1 to −4.",
            setting("Hostile races give +1 to +4, from the campaign’s own table."),
            house("“The same alignment” is the same place between good and evil."),
            f"A cleric of the NPC’s god gives {signed(saves.SHARED_GOD)}, and of a despised god {signed(saves.DESPISED_GOD)} or more. A shared or unlisted class gives nothing.",
            house("A character with several classes counts as the first one listed."),
            modifiers("Alignment", saves.SHARED_MORALS.values()),
            modifiers(
                "Wage over the normal one",
                [(f"{float(ratio):.0%} or more", term.value) for ratio, term in saves.GOOD_PAY]
                + [
                    (f"{float(ratio):.0%} or less", term.value)
                    for ratio, term in reversed(saves.POOR_PAY)
                ],
            ),
            modifiers(
                "Character’s class",
                [(name.title(), value) for name, value in saves.CLASSES.items()],
            ),
            modifiers(
                "A paladin, to an NPC who is",
                [(ALIGNMENTS[key], value) for key, value in saves.PALADIN.items()],
            ),
            modifiers(
                "A druid, to an NPC from a",
                [(SETTLEMENTS[key], value) for key, value in saves.DRUID.items()],
            ),
            _lines("respect"),
        ),
        section(
            "Fear",
            "Each level that the character has over the NPC gives −1, and each under them +1. A base attack bonus higher by 5 gives −1, and so does a chaotic alignment. Higher rank gives the gap, down to −4. The same or an allied race gives +1. A sinister prestige class gives −1 to −3.",
            "Charisma counts only where the GM switches it on for the pair.",
            modifiers("Alignment", saves.FEARED_MORALS.values()),
            _lines("fear"),
        ),
        section(
            "Obedience",
            "Diplomacy opposes the Respect save, or Intimidate the Fear save. Losing by 1 to 5 is a polite refusal. By 6 to 10 it is curt, and that save rises 1. By more the NPC turns hostile: that save rises 2, and the other 1.",
            house("A tie goes to the higher modifier, then to the NPC, and counts as lost by 1."),
            f"One retry uses the other skill and save, at {signed(orders.SECOND_TRY.value)}, on the same day. A task against their nature adds {orders.LEAST_CONTRARY} to {orders.MOST_CONTRARY}.",
            "With either save under +10, an Average or easier task needs no roll. A cohort makes no check unless the GM forces one.",
            modifiers(
                "Task",
                [*orders.TASKS.values(), *(term for term in orders.DANGERS.values() if term.value)],
                "To the save",
            ),
        ),
        section(
            "Leaving and betraying",
            f"If Fear is the lower save, the NPC resists a tempter when d20, plus a Fear save toward the tempter, {signed(orders.THREATENED_TO_BETRAY.value)}, reaches the tempter’s Intimidate. Otherwise the tempter’s Diplomacy must reach {orders.BETRAYAL_DC} less the Respect save. An inducement adds to the tempter’s roll.",
            "Leaving of their own accord is an obedience check on the lower save. Fear gets +5 if escape is certain, and −5 if not.",
            house("Neither changes a save."),
        ),
        section(
            "Moving and reading a save",
            f"Earning Respect: Diplomacy against the Respect save, which gets {signed(influence.PER_EARLIER_TRY)} for each earlier try within a week. Winning by more than 5 lowers it by 1.",
            house("It rises by 1 only when the character loses by more than 5."),
            setting("Or it rises on any successful save."),
            f"Generating Fear, once a day: Intimidate {signed(influence.UPPER_HAND.value)} against the Fear save. A win lowers it by 1 while it is above 0. A natural 1 fails. Losing by 11 raises Fear 2 and Respect 1.",
            "Reducing Fear, once a week: Diplomacy against the Fear save. A win raises it by 1.",
            house("A try made too soon fails, and does not restart the wait."),
            f"Sense Motive, against DC {influence.SENSE_MOTIVE_DC} or Bluff, gives one save to within {influence.ESTIMATE_ERROR}. The estimate holds until the save changes.",
            RuleTable(
                ("Respect save", "Morale"),
                list(
                    zip(
                        bands(top for top, _ in saves.MORALE),
                        (signed(m) for _, m in saves.MORALE),
                        strict=True,
                    )
                ),
                HOUSE,
            ),
        ),
    ],
)
