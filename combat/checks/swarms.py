from dataclasses import dataclass

from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.rules.checks import Check, Contender, Term, nonzero, total
from campaign.core.services.checks import Verdict
from npcs.rules import kaernest

from ..models import Combatant
from .base import FightCheck


@dataclass(frozen=True, kw_only=True)
class SwarmAction(FightCheck):
    """The swarm's one roll, with whichever benefits still hold."""

    kind, title = "swarm", "Act"

    rating: int
    difficulty: int
    other_dice: int = 0
    alone: bool = False  # working together is no help in this
    unraised: bool = False  # this does not use their raised attribute

    def check(self, subject: Combatant) -> Check:
        swarm = subject.swarm
        together = Term("Working together", 1 if swarm.coordinated and not self.alone else 0)
        causes = nonzero(together, Term("The situation", self.other_dice))
        rise = swarm.rise(swarm.raised) if swarm.raised and not self.unraised else ()
        terms = (Term("Attribute and skill", self.rating), *rise, *self.own_terms)
        side = Contender(subject.name, kaernest.dice_for(total(causes)), terms, causes)
        return kaernest.skill_roll(side, self.difficulty)

    def apply(self, entry: OpenEntry, subject: Combatant, roll: Roll) -> Verdict:
        return self.verdict(entry, roll, f"{subject} acts: {roll.label.lower()}.")
