from campaign.core.models import Campaign

from .base import BondCheck
from .influence import Influence, SenseMotive
from .obedience import Desertion, Obedience, Retry
from .temptation import Temptation

LOYALTY_CHECKS: dict[str, tuple[type[BondCheck], ...]] = {
    "fear-respect": (Obedience, Temptation, Desertion, Influence, SenseMotive, Retry),
}


def checks_of(campaign: Campaign) -> dict[str, type[BondCheck]]:
    """The checks that this campaign's rules have, by kind, in the order of their tabs."""
    return {check.kind: check for check in LOYALTY_CHECKS[campaign.loyalty_rules]}
