from campaign.core.models import Campaign

from .base import BondCheck
from .influence import Influence, SenseMotive
from .morale import GradedMorale, Morale
from .obedience import Desertion, Obedience, Retry
from .offer import Offer
from .old_school import DesertionTest, ObedienceTest, TemptationTest
from .temptation import Temptation

_OLD_SCHOOL = (ObedienceTest, TemptationTest, DesertionTest)
LOYALTY_CHECKS: dict[str, tuple[type[BondCheck], ...]] = {
    "fear-respect": (Obedience, Temptation, Desertion, Influence, SenseMotive, Retry),
    "score": _OLD_SCHOOL,
    "retainer": _OLD_SCHOOL,
}
MORALE_CHECKS: dict[str, type[BondCheck]] = {"2d6": GradedMorale, "2d12": Morale}


def checks_of(campaign: Campaign) -> dict[str, type[BondCheck]]:
    """The checks that this campaign's rules have, by kind, in the order of their tabs."""
    obedience, *others = LOYALTY_CHECKS[campaign.loyalty_rules]
    morale = MORALE_CHECKS[campaign.morale_rules]
    checks: list[type[BondCheck]] = [Offer, obedience, morale, *others]
    return {check.kind: check for check in checks}
