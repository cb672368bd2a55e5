from combat.rules import cleaving, hordes, volleys

from .chapter import HOUSE, Chapter, RuleTable, house, section, setting
from .fear_respect import OPEN_CONTENT

CHAPTER = Chapter(
    "Faceless hordes",
    OPEN_CONTENT,
    [
        section(
            "The horde",
            f"One hit of {hordes.DROPS_AT} or more drops one member. Less is ignored, and nothing adds up or spills over. An area effect tests each member caught. A horde has one initiative, and makes no morale checks.",
            f"A member hits on a natural {volleys.HITS_ON} or 20, with no criticals. The victim then rolls d20 + AC − 10 against {volleys.ARMOUR_DC} to shrug it off, unless helpless or passive. A natural 20 passes, and a 1 fails.",
            "A damage die that shows its highest face is rolled again and added, as often as it does.",
            house("A hit deals at least 1, and a blank armour class counts as 10."),
            RuleTable(
                ("Trait", "Immune to"),
                [
                    (
                        trait.label,
                        ", ".join(hordes.EFFECTS[each].lower() for each in trait.immune_to),
                    )
                    for trait in hordes.TRAITS.values()
                    if trait.immune_to
                ],
                HOUSE,
            ),
        ),
        section(
            "Against a horde",
            f"Dodge gives +{volleys.DODGE} on armour checks against one named horde. Deflect Arrows is a Reflex save of {volleys.DEFLECT_DC} after a failed armour check, once a round.",
            f"Power Attack works as Cleave, and Cleave as Great Cleave. Great Cleave can hop 15 ft on a Reflex save of {cleaving.HOP_DC}, which every target after that needs too.",
            house(
                "A full attack has one attack for every 4 points of base attack bonus, all at the full bonus, and never fewer than usual."
            ),
            setting("Or it has one attack more than that."),
            house(
                "A failed hop ends the turn. A band or a swarm attacks with each member, and does not cleave."
            ),
        ),
    ],
)
