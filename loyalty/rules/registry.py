from .fear_respect import FearAndRespect
from .standing import LoyaltyRules

LOYALTY_RULES: dict[str, LoyaltyRules] = {"fear-respect": FearAndRespect()}
