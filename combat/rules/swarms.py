"""Kaernest's swarm: people who act as one, until they fracture."""

from dataclasses import dataclass, replace

from campaign.core.rules.checks import Term, Terms, nonzero, total
from campaign.core.rules.words import signed
from npcs.rules.sheets.kaernest import STATIC_BASE
from npcs.rules.text import worked

BREAKS = {
    "leadership": "their leadership is gone",
    "morale": "their morale gave way",
    "legitimacy": "their legitimacy is undermined",
    "fear": "fear has replaced cohesion",
}
ATTRIBUTES = ("Finesse", "Presence", "Will", "Another attribute")


@dataclass(frozen=True)
class Swarm:
    """One member's ratings, and the benefits that the GM has switched on."""

    evasion: int = 1  # with Finesse and any shield
    observation: int = 1
    against_authority: int = 2
    against_fear: int = 2
    coordinated: bool = False
    raised: str = ""  # one of ATTRIBUTES
    raised_by: int = 1
    static_bonus: int = 0
    advantage: str = ""

    def fractured(self) -> "Swarm":
        return replace(self, coordinated=False, raised="", static_bonus=0, advantage="")

    def rise(self, attribute: str) -> Terms:
        rise = self.raised_by if attribute == self.raised else 0
        return nonzero(Term(f"Swarm’s {attribute}", rise))

    @property
    def defense(self) -> Terms:
        return self._static(Term("Finesse, Evasion and shield", self.evasion), "Finesse")

    @property
    def watchfulness(self) -> Terms:
        return self._static(Term("Attribute and skill", self.observation), "Will")

    @property
    def morale(self) -> tuple[int, int]:
        """Against authority, and against fear."""
        return (
            self.against_authority + total(self.rise("Presence")),
            self.against_fear + total(self.rise("Will")),
        )

    def lines(self) -> dict[str, str]:
        benefits = (
            "a bonus die when they work together" if self.coordinated else "",
            f"{self.raised} {signed(self.raised_by)}" if self.raised else "",
            f"static values {signed(self.static_bonus)}" if self.static_bonus else "",
            self.advantage,
        )
        authority, fear = map(signed, self.morale)
        return {
            "Defense": _worked(self.defense),
            "Observation": _worked(self.watchfulness),
            "Morale": f"{authority} against authority, {fear} against fear",
            "Benefits": "; ".join(filter(None, benefits)),
        }

    def _static(self, rating: Term, attribute: str) -> Terms:
        higher = nonzero(Term("Swarm", self.static_bonus))
        return (STATIC_BASE, rating, *self.rise(attribute), *higher)


def _worked(terms: Terms) -> str:
    return f"{total(terms)} ({worked(terms)})"
