from combat.reads.rules import usual_death
from combat.rules.games import GAMES
from npcs.rules.sheets.registry import SHEETS

from .chapter import SETTING, Chapter, RuleTable, house, section, setting

CHAPTER = Chapter(
    "Fights",
    "What holds in an encounter, whatever the game.",
    [
        section(
            "Initiative",
            setting("Initiative is rolled as the game has it, or by side, or by everyone."),
            "By side, each side rolls a d6 every round. The highest acts first, and tied sides act together.",
            house(
                "A condition that lasts some rounds covers that many of its bearer’s turns, and ends with the round."
            ),
        ),
        section(
            "Attacks in d20 and old school",
            "A d20 plus the bonus must reach the ascending armour class. THAC0 19 is +0.",
            "A natural 20 hits, and a natural 1 misses. A hit deals at least 1. Criticals are the GM’s.",
            "An old-school creature with no THAC0 attacks by its Hit Dice.",
            house(
                "When a target falls, the blows that are left go to the next opponent. A swarm is hit on its Defense."
            ),
        ),
        section(
            "The bestiary",
            "Each creature’s hit points are rolled from its Hit Dice, which are d8s unless stated, and are at least 1. The GM may take the printed figure.",
            house("The members of a band or a swarm all have the printed figure."),
        ),
        section(
            "Down and dead",
            setting(
                "Someone is down at 0 health, or only below it. They are dead as their game has it, or at a health that the GM chooses, or only when the GM says. If they stand at 0 in a game that kills at 0, they die at −1."
            ),
            setting("Nameless foes may simply die at 0, whatever holds for everyone else."),
            "A change to these settings counts from the next blow, and changes nobody’s status by itself.",
            RuleTable(
                ("Game", "Dead"),
                [(SHEETS[key].title, usual_death(game)) for key, game in GAMES.items()],
                SETTING,
            ),
        ),
        section(
            "Statuses",
            house(
                "Only a blow kills. Healing never makes a status worse, and does not raise the dead."
            ),
            house(
                "A status that the GM set holds until a blow leaves a health that calls for a worse one. Healing, an edit and a changed sheet matter only as they carry health over the line between standing and down."
            ),
        ),
        section(
            "After the fight",
            house(
                "The sheet takes the health at which the fight left them. A full health that was typed on their row is offered to the sheet too. If that is declined, they keep what they ended on, up to the sheet’s own."
            ),
            house("Wounds stay with an NPC who is given another game’s sheet."),
        ),
    ],
)
