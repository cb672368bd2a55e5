"""A preset picks each part of the rules at once. The GM may then change any of them."""

from typing import NamedTuple, TypedDict

from campaign.core.rules.money import COINAGES


class PresetSettings(TypedDict):
    """The columns of a campaign that a preset fills."""

    sheet: str
    loyalty_rules: str
    morale_rules: str
    coins: str
    trained_wage: int
    untrained_wage: int


class Preset(NamedTuple):
    title: str
    sheet: str
    loyalty_rules: str
    morale_rules: str
    coins: str

    def settings(self) -> PresetSettings:
        coinage = COINAGES[self.coins]
        return {
            "sheet": self.sheet,
            "loyalty_rules": self.loyalty_rules,
            "morale_rules": self.morale_rules,
            "coins": self.coins,
            "trained_wage": coinage.trained_wage,
            "untrained_wage": coinage.untrained_wage,
        }


PRESETS = {
    "d20": Preset("d20: 3.5, 5e or Pathfinder", "d20", "fear-respect", "2d12", "gp"),
    "oldschool": Preset("Old school, in pounds and pence", "oldschool", "score", "2d6", "lsd"),
    "bx": Preset("B/X and its clones", "oldschool", "retainer", "2d6", "gp"),
    "hack100": Preset("Hack100", "hack100", "score", "2d6", "coin"),
    "shinobi": Preset("Shinobi: Origins", "shinobi", "score", "2d6", "coin"),
    "kaernest": Preset("Kaernest", "kaernest", "score", "2d12", "coin"),
}
