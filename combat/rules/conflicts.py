"""Shinobi: Origins. The opposition's pool of actions, and the characters' pools of dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.core.rules.checks import Check, Contender, Outcome, Terms, Throw, Tone, total
from campaign.core.rules.dice import Dice
from campaign.core.rules.refusal import Refusal

TRIPLE_CRIT = Outcome("triple-crit", "Triple Crit", "great")
CRIT = Outcome("crit", "Crit", "great")
SUCCESS = Outcome("success", "Success", "good")
AT_A_COST = Outcome("cost", "Success at a cost", "fair")
FAILURE = Outcome("failure", "Failure", "bad")
OUTCOMES = (TRIPLE_CRIT, CRIT, SUCCESS, AT_A_COST, FAILURE)
_TONES: tuple[Tone, ...] = ("great", "good", "fair", "poor", "bad", "bad")
SECONDS_TO_DECIDE = 10
TICKS_PER_CHARACTER = (3, 5)


class Difficulty(NamedTuple):
    label: str
    extra_actions: int  # by default, over the number of characters
    loses_action_on: tuple[Outcome, ...]
    timed: bool = False
    opens: bool = False


DIFFICULTIES = {
    "low": Difficulty("Low", -1, (SUCCESS, CRIT, TRIPLE_CRIT)),
    "medium": Difficulty("Medium", 0, (CRIT, TRIPLE_CRIT), timed=True),
    "high": Difficulty("High", 1, (TRIPLE_CRIT,), timed=True, opens=True),
}


def is_timed(difficulty: str) -> bool:
    return difficulty in DIFFICULTIES and DIFFICULTIES[difficulty].timed


def allowed_actions(difficulty: str, characters: int) -> tuple[int, int | None]:
    """The fewest and the most. High has no most, only a warning."""
    return {"low": (1, characters), "medium": (characters, characters)}.get(
        difficulty, (characters, None)
    )


def action_limit(
    difficulty: str, characters: int, chosen: int | None = None, fallen: int = 0, shrinks: int = 0
) -> int:
    """With `shrinks`, the limit drops by one for every so many who have fallen."""
    fewest, most = allowed_actions(difficulty, characters)
    limit = max(chosen or characters + DIFFICULTIES[difficulty].extra_actions, fewest)
    return max(min(limit, most or limit) - (fallen // shrinks if shrinks else 0), 1)


def split(modifier: int, to_effect: int) -> tuple[int, int]:
    """Rank and skill, as so many dice and so much Effect."""
    if to_effect > abs(modifier):
        raise Refusal(f"Rank and skill come to {abs(modifier)}, so no more can go to Effect.")
    effect = to_effect if modifier > 0 else -to_effect
    return modifier - effect, effect


def pool(size: int, keep: int) -> Dice:
    return Dice(size, 6, keep=min(size, keep)) if size > 0 else Dice(2, 6, keep=1, worst=True)


def action_roll(name: str, dice: Terms) -> Check:
    """Three dice are kept, since that is enough to tell a Triple Crit."""
    return Check(OUTCOMES, _judge_action, (Contender(name, pool(total(dice), 3), (), dice),))


@dataclass(frozen=True)
class DefenceCosts:
    """Judges a defence by its highest die. Each outcome's key is all the chakra that it costs."""

    surcharge: int  # bought with Effect

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        costs = enumerate(_TONES, self.surcharge)
        return tuple(Outcome(str(cost), f"{cost} chakra", tone) for cost, tone in costs)

    def __call__(self, throws: Sequence[Throw], target: int) -> Outcome:
        return self.outcomes[6 - throws[0].faces[0]]


def defence_roll(name: str, dice: Terms, surcharge: int = 0) -> Check:
    costs = DefenceCosts(surcharge)
    return Check(costs.outcomes, costs, (Contender(name, pool(total(dice), 1), (), dice),))


def _judge_action(throws: Sequence[Throw], target: int) -> Outcome:
    faces = throws[0].faces
    if sixes := faces.count(6):
        return (SUCCESS, CRIT, TRIPLE_CRIT)[sixes - 1]
    return AT_A_COST if max(faces) >= 4 else FAILURE
