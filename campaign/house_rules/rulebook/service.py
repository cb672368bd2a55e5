"""The rules that every campaign shares."""

from campaign.core.rules.money import COINAGES
from loyalty.reads.causes import GRIEVANCE_WEEKS, MARKED_FALL, TREND_WEEKS
from loyalty.rules.recovery import FULL_REST

from .chapter import HOUSE, Chapter, RuleTable, house, section, setting

CHAPTER = Chapter(
    "Pay and the week",
    "These rules are Retinue’s own.",
    [
        section(
            "Everywhere",
            "Time is the campaign’s day counter. “Once a week” means that no earlier try lies less than a week back.",
            "Any roll can be real dice or a ruling, and is recorded as what it was.",
            "A blank field gives no modifier. Names compare without regard to case.",
            "No result ends a service by itself: it is put to the GM.",
        ),
        section(
            "Wages",
            "A wage accrues by the day, for each head, and falls due at the end of each pay period. Paydays are counted from the campaign’s first day, so they coincide. Fractions of a coin carry over.",
            setting("A month of wages is 30 days."),
            "A payday is missed when what is paid on it, with any advance, is less than its wage. The count resets when the arrears are paid in full.",
            "A write-off clears the debt, but the count stays until a payday is paid in full. Pay deferred by agreement is owed, but not missed.",
            house(
                "A short purse pays the longest-serving first, and every wage before any arrears."
            ),
            "A blank wage is 0, and takes the lowest tier unless there is a share, pay in kind or no normal wage. A monthly wage is paid monthly by default, and any other weekly.",
            house("Debts stay with the employer who ran them up, and a rehire reopens them."),
            "An advance follows the hireling to a new employer, or is handed back.",
            RuleTable(
                ("Normal day’s wage", "Trained", "Untrained"),
                [
                    (c.title, c.format(c.trained_wage), c.format(c.untrained_wage))
                    for c in COINAGES.values()
                ],
                HOUSE,
            ),
        ),
        section(
            "Corrections",
            "A correction makes things as they would be had the entry been typed right. What was paid as usual or from an advance is paid again, and the purse gives or gets the difference. What the GM typed or chose stays, and so do rolls.",
            "A refund first meets the paydays that were missed because the mistake emptied the purse. A balance typed since then stands. What the purse cannot meet is deferred, not missed.",
            "If the coins really changed hands, the difference is an advance or a deferred debt.",
            house(
                "A write-off, and paying all that is owed, follow the corrected debt. An estate is not taxed again."
            ),
        ),
        section(
            "Treatment",
            "Each line counts once. An event moves it by its strength, or to the near end of its range, and never past the far end. Good and poor treatment are one track.",
            setting(
                "Treatment can fade by a step for every so many weeks without a new event on its line, checked at each week’s end. A saved life never fades."
            ),
            house(
                "A generous or mean share counts as good or poor treatment, and hunger as a need denied."
            ),
        ),
        section(
            "The week",
            house(
                "Orders, attempts and suggested checks are rolled first, at the odds that the desk showed."
            ),
            "A long advance is that many single weeks with no new input. Standing orders apply every week, and are rolled like any other, but not for someone who is already leaving.",
            "A request or a choice on the desk covers its own week, or for pay the next payday if none falls in it. A part payment is a total for the week.",
            house(
                "A part payment for a whole purse is shared by what each hireling is due that week. Bonuses and advertisements get what that week’s wages leave."
            ),
            house(
                "An order is rolled by default only for someone whose standing is troubling, who has missed pay, or who was upset this week. It is not rolled for a cohort, or for someone who would obey without a roll. The GM can roll any order."
            ),
            house(
                "Each hireling on a project adds a tick a week, unless they refuse, slack or fail a morale check."
            ),
            house(
                f"Each day heals 2 Health in Hack100, a hit point for each level on a d20 sheet, and 1 on an old-school sheet. Rest makes it {FULL_REST} times as fast."
            ),
        ),
        section(
            "Who may leave",
            house(
                f"Home lists those with cause, the worst standing first: a troubling standing, missed pay, a grievance from the last {GRIEVANCE_WEEKS} weeks, a standing that in {TREND_WEEKS} weeks has fallen by {MARKED_FALL} or to a worse word, or only fear holding them."
            ),
            house(
                "The odds are of what they would do if given the chance, or if tempted. They are not the odds that the chance will come."
            ),
        ),
    ],
)
