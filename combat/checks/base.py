from dataclasses import dataclass

from campaign.core.journal import OpenEntry
from campaign.core.models import Roll
from campaign.core.services.checks import CheckDefinition, Verdict

from ..fight import Fight
from ..models import Combatant
from ..services.log import tell


@dataclass(frozen=True, kw_only=True)
class FightCheck(CheckDefinition[Combatant]):
    """A check made in an encounter, which goes in its log."""

    fight: Fight

    def verdict(self, entry: OpenEntry, roll: Roll, sentence: str, effects: str = "") -> Verdict:
        return Verdict(tell(entry, self.fight, f"{sentence} {effects}".strip(), roll=roll), effects)
