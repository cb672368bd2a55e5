"""An offer of service, on the reaction table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import inf

from campaign.core.rules.checks import Check, Contender, Outcome, Term, Terms, Throw, nonzero
from campaign.core.rules.dice import TWO_D6
from campaign.core.rules.people import Traits

from .charisma import charisma_row

ENTHUSIAST = Outcome("enthusiast", "Accepts eagerly", "great")
ACCEPTS = Outcome("accepts", "Accepts", "good")
UNCERTAIN = Outcome("uncertain", "Uncertain", "fair")
HOSTILE = Outcome("hostile", "Hostile", "poor")
ATTACKS = Outcome("attacks", "Attacks", "bad")
REACTIONS = ((2, ATTACKS), (5, HOSTILE), (8, UNCERTAIN), (11, ACCEPTS), (inf, ENTHUSIAST))
ACCEPTING = (ACCEPTS.key, ENTHUSIAST.key)
BARRING = (HOSTILE.key, ATTACKS.key)
LOWEST_LEVEL = 1

SOLDIERS = ("mercenary", "soldier", "fighter", "warrior", "at-arms", "at arms", "guard", "archer")
CLERGY = ("cleric", "priest", "acolyte", "friar", "chaplain", "nun", "monk")
GOBLINS = ("goblin", "kobold", "bugbear", "orc")
ETTINS = ("ettin", "ogre", "troll", "giant")


def wage_modifier(ratio: Fraction | None) -> int:
    """For both the offer and the loyalty roll, by the wage over the normal one."""
    if ratio is None or ratio == 1:
        return 0
    if ratio < 1:
        return -2 if 2 * ratio <= 1 else -1
    return 2 if ratio >= 2 else 1 if 2 * ratio >= 3 else 0


def judge_reaction(throws: Sequence[Throw], target: int) -> Outcome:
    return next(outcome for most, outcome in REACTIONS if throws[0].total <= most)


def reaction(master: Traits, offer: int, modifiers: Terms = ()) -> Check:
    charisma = Term("Charisma", charisma_row(master.charisma).reaction)
    side = Contender(master.name, TWO_D6, nonzero(charisma, Term("The offer", offer), *modifiers))
    return Check(tuple(outcome for _, outcome in reversed(REACTIONS)), judge_reaction, (side,))


def cautions(
    npc: Traits, role: str, *, is_captive: bool, under_soldiers_pay: bool
) -> Iterator[str]:
    """What the GM should weigh in judging this offer."""
    trade, race = f"{npc.calling} {role}".casefold(), npc.race.casefold()
    goblin = any(word in race for word in GOBLINS) and "half" not in race
    ettin = any(word in race for word in ETTINS)
    if any(word in trade for word in SOLDIERS):
        if under_soldiers_pay:
            yield "Few fighters serve for less than a trained hand’s wage."
        yield "The greater the peril, the more they will ask."
    if any(word in trade for word in CLERGY):
        yield "Clergy shun a party with a bad name."
    if goblin:
        yield "Goblin-folk take bribes, but want a rich one for more than a trifling errand."
    if ettin:
        yield "Ettin-folk listen to offers, and would rather have livestock than coin."
    if goblin or ettin:
        yield "Expect a short and uneasy service."
    elif not is_captive and (npc.level or 0) > LOWEST_LEVEL:
        yield f"They are level {npc.level}: by the book, only the lowest level can be hired."
