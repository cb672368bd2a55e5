from npcs.rules.gear import OIL_TURNS, TORCH_TURNS
from npcs.rules.load import UNITS

from .chapter import SETTING, Chapter, RuleTable, house, section, setting

CHAPTER = Chapter(
    "Gear",
    "What hirelings carry and the party has found. Light and the load in coins follow B/X, as Old-School Essentials states it.",
    [
        section(
            "Owners",
            "An item is a character’s, the party’s, or its carrier’s own. What nobody carries, the party holds.",
            house(
                "A loan keeps its owner from hand to hand. What was a carrier’s own becomes the next carrier’s, or the party’s."
            ),
            house(
                "A gift may count as one step of good treatment, toward the character who owned it. The party’s gift counts toward the employer."
            ),
            house(
                "A sale pays the owner’s purse, or their heir’s. An NPC who sells their own, or what they stole, keeps the money."
            ),
            house(
                "A copy of an NPC, or a kind of creature made from one, gets none of their items."
            ),
        ),
        section(
            "Light",
            setting(
                f"A turn is ten minutes. A torch burns for {TORCH_TURNS} turns, and a flask of oil for {OIL_TURNS}."
            ),
        ),
        section(
            "Load",
            "Load is shown, and never enforced. An item with no weight counts for nothing.",
            house(
                "Over three quarters of capacity is a heavy load, and carrying it is a Difficult task. Over capacity it is Hard. An old-school order takes −1 and −2."
            ),
            house(
                "A band has one person’s capacity for each head. The figures for slots and pounds are ours."
            ),
            RuleTable(
                ("Unit", "One person carries"),
                [(unit.many.capitalize(), f"{unit.usual_capacity:,}") for unit in UNITS.values()],
                SETTING,
            ),
        ),
        section(
            "When a service ends",
            house(
                "However it ends, the GM is asked what became of each loan: it is taken back, kept, still on loan, stolen or lost. The living take their own things with them."
            ),
            house("The dead are stripped or left. What was their own becomes the party’s."),
            house(
                "Whoever runs off with a loan still carries it. The theft stays in their history, and as a debt to its owner."
            ),
        ),
    ],
)
