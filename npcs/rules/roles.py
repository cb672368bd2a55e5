"""The trades that people are hired for, in terms that every game's sheet can read."""

from typing import NamedTuple

from .text import fold


class UsualWeapon(NamedTuple):
    name: str
    weight: int  # 1 for a knife, up to 3 for a weapon of war
    ranged: bool = False

    @property
    def damage(self) -> str:
        return f"1d{2 + 2 * self.weight}"


KNIFE, CLUB, STAFF = UsualWeapon("knife", 1), UsualWeapon("club", 1), UsualWeapon("staff", 1)
AXE, HAMMER = UsualWeapon("hand axe", 2), UsualWeapon("hammer", 2)
SPEAR, SWORD = UsualWeapon("spear", 3), UsualWeapon("sword", 3)
BOW, CROSSBOW = UsualWeapon("bow", 2, ranged=True), UsualWeapon("crossbow", 3, ranged=True)
ARMOURS = ("", "leather armour", "mail")


class Occupation(NamedTuple):
    name: str
    skill: str = ""
    forte: str = ""  # strong, quick, keen, learned or charming
    # In normal wages: 0 for the untrained wage, or else a multiple of the trained one.
    pay: int = 0
    weapon: UsualWeapon = KNIFE
    armour: int = 0  # an index into ARMOURS
    fights: bool = False
    kit: str = ""

    @property
    def trained(self) -> bool:
        return self.pay > 0


ROLES = {
    role.name: role
    for role in (
        Occupation("porter", "Hauling", "strong", 0, CLUB, kit="pack frame"),
        Occupation("torchbearer", "Lamp Tending", "keen", 0, CLUB, kit="six torches"),
        Occupation("man-at-arms", "Drill", "strong", 1, SPEAR, 2, True),
        Occupation("archer", "Fletching", "keen", 1, BOW, 1, True, "twenty arrows"),
        Occupation("crossbowman", "Siegecraft", "keen", 1, CROSSBOW, 1, True, "twelve bolts"),
        Occupation("guard", "Keeping Watch", "keen", 1, SPEAR, 1, True),
        Occupation("sergeant", "Command", "charming", 2, SWORD, 2, True),
        Occupation("scout", "Tracking", "quick", 1, BOW, 1, True),
        Occupation("guide", "Wayfinding", "keen", 1, STAFF, kit="rope"),
        Occupation("sage", "Lore", "learned", 6, STAFF, kit="box of books"),
        Occupation("healer", "Medicine", "learned", 3, kit="bandages and herbs"),
        Occupation("cook", "Cookery", "keen", 0, kit="pots"),
        Occupation("muleteer", "Animal Handling", "strong", 0, STAFF, kit="halters"),
        Occupation("groom", "Horse Care", "quick", 0, kit="brushes"),
        Occupation("smith", "Smithing", "strong", 2, HAMMER, kit="tongs"),
        Occupation("sailor", "Seamanship", "quick", 1, AXE),
        Occupation("scribe", "Letters", "learned", 1, kit="pens and ink"),
        Occupation("interpreter", "Languages", "charming", 2),
        Occupation("minstrel", "Music", "charming", 1, kit="fiddle"),
        Occupation("locksmith", "Locks", "quick", 2, kit="picks"),
        Occupation("labourer", "Digging", "strong", 0, CLUB, kit="shovel"),
        Occupation("servant", "Housekeeping", "quick", 0),
    )
}


def role_named(occupation: str) -> Occupation:
    """Any trade that is not listed is an untrained commoner's."""
    return ROLES.get(fold(occupation).replace(" ", "-"), Occupation(occupation))
