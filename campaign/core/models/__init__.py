from .accounts import Link, Membership, Role, User
from .campaigns import CHECKED_AT_COMMIT, OUTLASTS_UNDO, Campaign, CampaignRow
from .clocks import Clock
from .journal import Entry, Movement, Press, Record, Roll, Trace
from .people import Character, Person, Player, Purse

__all__ = [
    "CHECKED_AT_COMMIT",
    "OUTLASTS_UNDO",
    "Campaign",
    "CampaignRow",
    "Character",
    "Clock",
    "Entry",
    "Link",
    "Membership",
    "Movement",
    "Person",
    "Player",
    "Press",
    "Purse",
    "Record",
    "Role",
    "Roll",
    "Trace",
    "User",
]
