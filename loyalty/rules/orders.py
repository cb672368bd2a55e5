"""Fear and Respect: obeying an order, and resisting the chance to leave or betray.

Open Game Content: see docs/licences.md. In each opposed check the first side is the one who
presses, and the second is the NPC.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaign.core.rules.checks import Check, Contender, Outcome, Term, Terms, Throw, nonzero
from campaign.core.rules.dice import D20

TASKS = {
    "trivial": Term("Trivial", -5),
    "easy": Term("Easy", 0),
    "average": Term("Average", 2),
    "difficult": Term("Difficult", 5),
    "hard": Term("Hard", 8),
    "very-hard": Term("Very hard", 10),
}
DANGERS = {"ordinary": Term("Ordinary", 0), "risky": Term("Risky", 3), "deadly": Term("Deadly", 5)}
LEAST_CONTRARY, MOST_CONTRARY = 3, 10  # added for a task against their nature
SECOND_TRY = Term("Asked a second time", 3)
ESCAPES = {"uncertain": Term("Uncertain escape", -5), "certain": Term("Certain escape", 5)}
THREATENED_TO_BETRAY = Term("Pressed to betray", -5)
BETRAYAL_DC = 20

OBEYS = Outcome("obeys", "Obeys", "good")
DECLINES = Outcome("polite", "Declines", "fair")
REFUSES = Outcome("curt", "Refuses curtly", "poor")
HOSTILE = Outcome("hostile", "Turns hostile", "bad")
OBEDIENCE_OUTCOMES = (OBEYS, DECLINES, REFUSES, HOSTILE)
STAYS = Outcome("stays", "Stays", "good")
LEAVES = Outcome("leaves", "Would leave", "bad")
RESISTS = Outcome("resists", "Stays true", "good")
TURNED = Outcome("turned", "Would betray", "bad")


class Task(NamedTuple):
    difficulty: str = "average"
    danger: str = "ordinary"
    contrary: int = 0

    @property
    def terms(self) -> Terms:
        difficulty, danger = TASKS[self.difficulty], DANGERS[self.danger]
        return nonzero(
            Term(f"{difficulty.label} task", difficulty.value),
            danger,
            Term("Against their nature", self.contrary),
        )

    def needs_no_roll(self, *saves: int) -> bool:
        routine = TASKS[self.difficulty].value <= TASKS["average"].value
        return min(saves) < 10 and routine and self.danger == "ordinary" and not self.contrary


def lost_by(presser: Throw, npc: Throw) -> int:
    """0 for a win. A tie goes to the higher modifier and then to the NPC, and is lost by 1."""
    if (presser.total, presser.bonus) > (npc.total, npc.bonus):
        return 0
    return max(1, npc.total - presser.total)


def judge_obedience(throws: Sequence[Throw], target: int) -> Outcome:
    margin = lost_by(*throws)
    return (
        OBEYS if not margin else DECLINES if margin <= 5 else REFUSES if margin <= 10 else HOSTILE
    )


def obedience(master: Contender, npc: Contender) -> Check:
    return Check(OBEDIENCE_OUTCOMES, judge_obedience, (master, npc))


def drift_after_refusal(outcome: str, used: str, other: str) -> Mapping[str, int]:
    return {REFUSES.key: {used: 1}, HOSTILE.key: {used: 2, other: 1}}.get(outcome, {})


def holding_save(respect: int, fear: int) -> str:
    """The save that keeps them in service: the lower, and Respect on a tie."""
    return "fear" if fear < respect else "respect"


def judge_own_accord(throws: Sequence[Throw], target: int) -> Outcome:
    return LEAVES if lost_by(*throws) else STAYS


def own_accord(master: Contender, npc: Contender) -> Check:
    return Check((STAYS, LEAVES), judge_own_accord, (master, npc))


def judge_threat(throws: Sequence[Throw], target: int) -> Outcome:
    tempter, npc = throws
    return RESISTS if npc.total >= tempter.total else TURNED


def threat(tempter: Contender, npc_name: str, fear_of_tempter: int) -> Check:
    """Temptation, for an NPC whose Fear save is lower than their Respect save."""
    terms = (Term(f"Fear save toward {tempter.name}", fear_of_tempter), THREATENED_TO_BETRAY)
    return Check((RESISTS, TURNED), judge_threat, (tempter, Contender(npc_name, D20, terms)))


def judge_bribe(throws: Sequence[Throw], target: int) -> Outcome:
    return TURNED if throws[0].total >= target else RESISTS


def bribe(tempter: Contender, respect: int) -> Check:
    """Temptation, for everyone else."""
    target = (Term("Base", BETRAYAL_DC), Term("Less the Respect save", -respect))
    return Check((RESISTS, TURNED), judge_bribe, (tempter,), target)
