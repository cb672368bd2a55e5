"""What the loyalty rules may know of a person, character or NPC. Blank means unknown."""

import re
from functools import lru_cache
from typing import NamedTuple

ALIGNMENTS = {
    "LG": "Lawful good",
    "NG": "Neutral good",
    "CG": "Chaotic good",
    "LN": "Lawful neutral",
    "NN": "Neutral",
    "CN": "Chaotic neutral",
    "LE": "Lawful evil",
    "NE": "Neutral evil",
    "CE": "Chaotic evil",
}
RANKS = {0: "Outcast", 1: "Serf", 2: "Commoner", 3: "Burgher", 4: "Gentry", 5: "Noble", 6: "Royal"}
SETTLEMENTS = {
    "hamlet": "Thorp or hamlet",
    "town": "Village or town",
    "city": "City",
    "metropolis": "Metropolis",
}


class Traits(NamedTuple):
    name: str = ""
    race: str = ""
    calling: str = ""  # class, which Python keeps for itself
    level: int | None = None
    alignment: str = ""  # law or chaos, then good or evil
    rank: int | None = None
    charisma: int | None = None
    attack_bonus: int | None = None
    diplomacy: int | None = None
    intimidate: int | None = None
    sense_motive: int | None = None
    bluff: int | None = None
    gods: str = ""
    despised_gods: str = ""
    settlement: str = ""
    infamy: int | None = None

    @property
    def class_and_level(self) -> str:
        """'fighter 2', or 'level 2'. A class may give its own, as in 'fighter 2/thief 3'."""
        if self.level is None or re.search(r"\d", self.calling):
            return self.calling
        return f"{self.calling or 'level'} {self.level}"

    @property
    def in_short(self) -> str:
        """'Human fighter 2, neutral good'."""
        who = f"{self.race} {self.class_and_level}".strip()
        words = ", ".join(filter(None, [who, ALIGNMENTS.get(self.alignment, "").lower()]))
        return words[:1].upper() + words[1:]


@lru_cache(maxsize=1024)
def names_in(text: str) -> tuple[str, ...]:
    """The names in 'Fighter 2/Rogue 3' or 'Sol, the Drowned King', folded for comparing."""
    parts = (re.sub(r"\s\d+$", "", " ".join(part.split())) for part in re.split("[/,;]", text))
    return tuple(part.casefold() for part in parts if part)
