"""Fear and Respect: moving a save on purpose, and reading one.

Open Game Content: see docs/licences.md. The first side is the character, the second the NPC.
"""

from collections.abc import Mapping, Sequence

from campaign.core.rules.checks import Check, Contender, Outcome, Term, Throw, foregone

from .orders import lost_by

WON_OVER = Outcome("won-over", "Won over", "good")
UNMOVED = Outcome("unmoved", "Unmoved", "fair")
ANNOYED = Outcome("annoyed", "Annoyed", "bad")
COWED = Outcome("cowed", "Frightened", "good")
BACKFIRED = Outcome("backfired", "Backfires", "bad")
REASSURED = Outcome("reassured", "Reassured", "good")
READ = Outcome("read", "Reads them", "good")
UNREAD = Outcome("unread", "Learns nothing", "fair")

PER_EARLIER_TRY = 2
UPPER_HAND = Term("Fear comes easily", 5)
SENSE_MOTIVE_DC = 15
ESTIMATE_ERROR = 2


def judge_earning(throws: Sequence[Throw], target: int) -> Outcome:
    master, npc = throws
    margin = npc.total - master.total
    return WON_OVER if margin < -5 else ANNOYED if margin > 5 else UNMOVED


def judge_earning_strictly(throws: Sequence[Throw], target: int) -> Outcome:
    master, npc = throws
    return ANNOYED if npc.total >= master.total else judge_earning(throws, target)


def earning_respect(
    master: Contender, npc: Contender, *, earlier_tries: int, strict: bool
) -> Check:
    if earlier_tries:
        pestered = Term("Already tried within a week", PER_EARLIER_TRY * earlier_tries)
        npc = npc._replace(terms=(*npc.terms, pestered))
    judge = judge_earning_strictly if strict else judge_earning
    return Check((WON_OVER, UNMOVED, ANNOYED), judge, (master, npc))


def judge_frightening(throws: Sequence[Throw], target: int) -> Outcome:
    margin = lost_by(*throws)
    if margin >= 11:
        return BACKFIRED
    return UNMOVED if margin or throws[0].faces == (1,) else COWED


def generating_fear(master: Contender, npc: Contender, *, tried_today: bool) -> Check:
    outcomes = (COWED, UNMOVED, BACKFIRED)
    if tried_today:
        return foregone(outcomes, UNMOVED, "This can be tried once a day.")
    master = master._replace(terms=(*master.terms, UPPER_HAND))
    return Check(outcomes, judge_frightening, (master, npc))


def judge_reassuring(throws: Sequence[Throw], target: int) -> Outcome:
    return UNMOVED if lost_by(*throws) else REASSURED


def reducing_fear(master: Contender, npc: Contender, *, tried_this_week: bool) -> Check:
    outcomes = (REASSURED, UNMOVED)
    if tried_this_week:
        return foregone(outcomes, UNMOVED, "This can be tried once a week.")
    return Check(outcomes, judge_reassuring, (master, npc))


def drift_after(outcome: str, *, fear: int) -> Mapping[str, int]:
    return {
        WON_OVER.key: {"respect": -1},
        ANNOYED.key: {"respect": 1},
        COWED.key: {"fear": -1} if fear > 0 else {},
        BACKFIRED.key: {"fear": 2, "respect": 1},
        REASSURED.key: {"fear": 1},
    }.get(outcome, {})


def judge_reading(throws: Sequence[Throw], target: int) -> Outcome:
    failed = lost_by(*throws) if throws[1:] else throws[0].total < target
    return UNREAD if failed else READ


def sense_motive(master: Contender, bluffer: Contender | None) -> Check:
    if bluffer:
        return Check((READ, UNREAD), judge_reading, (master, bluffer))
    return Check((READ, UNREAD), judge_reading, (master,), (Term("Base", SENSE_MOTIVE_DC),))
