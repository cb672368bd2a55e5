from .fear_respect import FearAndRespect
from .kaernest_morale import TwoD12
from .morale import MoraleRules, TwoD6
from .old_school import LoyaltyScore, RetainerLoyalty
from .standing import LoyaltyRules

LOYALTY_RULES: dict[str, LoyaltyRules] = {
    "fear-respect": FearAndRespect(),
    "score": LoyaltyScore(),
    "retainer": RetainerLoyalty(),
}
MORALE_RULES: dict[str, MoraleRules] = {"2d6": TwoD6(), "2d12": TwoD12()}
