from campaign.core.rules.words import signed
from loyalty.rules import morale, old_school, recruiting
from loyalty.rules.charisma import CHARISMA
from loyalty.rules.estates import TAX_PERCENT
from loyalty.rules.standing import HouseRules, Nerve

from .chapter import HOUSE, Chapter, RuleTable, bands, house, section, setting


def _effect(nerve: Nerve) -> str:
    if nerve.always_holds is None:
        return signed(nerve.modifier)
    return "Never flees" if nerve.always_holds else "Always flees"


CHAPTER = Chapter(
    "Old-school hirelings",
    "Unofficial support for the hireling rules of Marcherlands.",
    [
        section(
            "An offer",
            "Roll 2d6, plus Charisma and −2 to +2 for the offer. Uncertain allows a new offer. Anything worse bars that character’s offers until the GM reopens them.",
            house(
                "A wage under the normal one suggests −1, and half or less −2. Half as much again suggests +1, and double +2."
            ),
            RuleTable(
                ("Total", "Reaction"),
                list(
                    zip(
                        bands(top for top, _ in recruiting.REACTIONS),
                        (o.label for _, o in recruiting.REACTIONS),
                        strict=True,
                    )
                ),
            ),
            RuleTable(
                ("Charisma", "Reaction", "Loyalty roll", "Retainer loyalty", "Most retainers"),
                [
                    (
                        band,
                        signed(row.reaction),
                        signed(row.loyalty_roll),
                        row.retainer_loyalty,
                        row.most_retainers,
                    )
                    for band, row in zip(
                        bands(row.up_to for row in CHARISMA), CHARISMA, strict=True
                    )
                ],
                HOUSE,
            ),
        ),
        section(
            "The loyalty score",
            f"3d6, rolled once at hiring, plus Charisma and the wage, and {signed(old_school.ENTHUSIASM)} for an enthusiast. Higher is more loyal.",
            house(
                "Each line of treatment that bears on Respect counts at half its size, rounded up, and each missed payday is −1. Charisma and the wage count as they are today."
            ),
            house("Toward a character who never hired them, the 3d6 counts as 10."),
            house(
                "An order, a temptation or a chance to desert is tested like 2d6 morale, with a modifier of −2 to +2."
            ),
            RuleTable(
                ("Score", "They are", "Morale"),
                [
                    (band, word, _effect(nerve))
                    for band, (_, word, nerve) in zip(
                        bands(top for top, _, _ in old_school.SCORE_BANDS),
                        old_school.SCORE_BANDS,
                        strict=True,
                    )
                ],
            ),
        ),
        section(
            "Retainer loyalty",
            house(
                "It starts from the Charisma table, and treatment and missed pay move it as above, within 2 to 12. It holds on 2d6 at or under it. Its morale modifier is half its distance from 7, rounded toward 0."
            ),
        ),
        section(
            "Morale on 2d6",
            house(f"2d6, plus loyalty and the situation, holds on {morale.HOLDS_ON} or more."),
            "An NPC with a morale score of their own, or else with retainer loyalty, rolls at or under it. A score of 2 never holds, and 12 always does.",
            house(
                "A hireling’s loyalty modifier adds to their own score, and “always” and “never” flees hold for every score but 2 and 12."
            ),
            "Those who break flee, surrender or shirk. A captive can be offered service, questioned, ransomed, released, or sold where the law allows.",
        ),
        section(
            "Estates",
            f"One heir takes the estate, less {TAX_PERCENT}% rounded down: a relative, who starts at level {recruiting.LOWEST_LEVEL}, or a fellow adventurer. Without one, all is lost.",
            setting(f"The missing are presumed dead after {HouseRules().presumed_days} days."),
            "One who returns pays the tax again, on the estate as it then stands. The heir may refuse, or stay on as a hireling.",
            house(
                "Hirelings’ arrears are paid from the coin before the tax, and any rest falls to the heir. They pass to the heir only by a new offer. The party’s hirelings stay on."
            ),
            house(
                "Applicants, advertisements and captives pass with the estate, and come back with it. An heir who refuses keeps the captives and the debts. With no heir, captives go free and recruiting lapses, except the party’s. If the heir has died too, the estate comes back from their heir."
            ),
            house(
                "An inheritance is taxed each time that it changes hands. It is gone if a later heir keeps it, or there is none. Heirs spend their own money first, and a further loss is shared in proportion among the estates that they hold. What a relative has gained belongs to the estate, and so do advances that they get back on staying on. A relative who refuses one estate counts as a fellow adventurer for any other."
            ),
        ),
    ],
)
