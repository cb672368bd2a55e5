"""A preset picks each part of the rules at once. The GM may then change any of them."""

from typing import Any, NamedTuple

from campaign.core.rules.money import COINAGES


class Preset(NamedTuple):
    title: str
    sheet: str
    loyalty_rules: str
    morale_rules: str
    coins: str

    def settings(self) -> dict[str, Any]:
        coinage = COINAGES[self.coins]
        parts = {name: value for name, value in self._asdict().items() if name != "title"}
        return parts | {
            "trained_wage": coinage.trained_wage,
            "untrained_wage": coinage.untrained_wage,
        }


PRESETS = {
    "d20": Preset("d20: 3.5, 5e or Pathfinder", "d20", "fear-respect", "2d12", "gp"),
}
