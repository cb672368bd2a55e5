"""The trades that people are hired for, in terms that every game's sheet can read."""

from typing import NamedTuple

from .text import fold


class Weapon(NamedTuple):
    name: str
    weight: int  # 1 for a knife, up to 3 for a weapon of war
    ranged: bool = False

    @property
    def damage(self) -> str:
        return f"1d{2 + 2 * self.weight}"


KNIFE, CLUB, STAFF = Weapon("knife", 1), Weapon("club", 1), Weapon("staff", 1)
AXE, HAMMER = Weapon("hand axe", 2), Weapon("hammer", 2)
SPEAR, SWORD = Weapon("spear", 3), Weapon("sword", 3)
BOW, CROSSBOW = Weapon("bow", 2, ranged=True), Weapon("crossbow", 3, ranged=True)
ARMOURS = ("", "leather armour", "mail")


class Role(NamedTuple):
    name: str
    skill: str = ""
    forte: str = ""  # strong, quick, keen, learned or charming
    # In normal wages: 0 for the untrained wage, or else a multiple of the trained one.
    pay: int = 0
    weapon: Weapon = KNIFE
    armour: int = 0  # an index into ARMOURS
    fights: bool = False
    kit: str = ""

    @property
    def trained(self) -> bool:
        return self.pay > 0


ROLES = {
    role.name: role
    for role in (
        Role("porter", "Hauling", "strong", 0, CLUB, kit="pack frame"),
        Role("torchbearer", "Lamp Tending", "keen", 0, CLUB, kit="six torches"),
        Role("man-at-arms", "Drill", "strong", 1, SPEAR, 2, True),
        Role("archer", "Fletching", "keen", 1, BOW, 1, True, "twenty arrows"),
        Role("crossbowman", "Siegecraft", "keen", 1, CROSSBOW, 1, True, "twelve bolts"),
        Role("guard", "Keeping Watch", "keen", 1, SPEAR, 1, True),
        Role("sergeant", "Command", "charming", 2, SWORD, 2, True),
        Role("scout", "Tracking", "quick", 1, BOW, 1, True),
        Role("guide", "Wayfinding", "keen", 1, STAFF, kit="rope"),
        Role("sage", "Lore", "learned", 6, STAFF, kit="box of books"),
        Role("healer", "Medicine", "learned", 3, kit="bandages and herbs"),
        Role("cook", "Cookery", "keen", 0, kit="pots"),
        Role("muleteer", "Animal Handling", "strong", 0, STAFF, kit="halters"),
        Role("groom", "Horse Care", "quick", 0, kit="brushes"),
        Role("smith", "Smithing", "strong", 2, HAMMER, kit="tongs"),
        Role("sailor", "Seamanship", "quick", 1, AXE),
        Role("scribe", "Letters", "learned", 1, kit="pens and ink"),
        Role("interpreter", "Languages", "charming", 2),
        Role("minstrel", "Music", "charming", 1, kit="fiddle"),
        Role("locksmith", "Locks", "quick", 2, kit="picks"),
        Role("labourer", "Digging", "strong", 0, CLUB, kit="shovel"),
        Role("servant", "Housekeeping", "quick", 0),
    )
}


def role_named(occupation: str) -> Role:
    """Any trade that is not listed is an untrained commoner's."""
    return ROLES.get(fold(occupation).replace(" ", "-"), Role(occupation))
