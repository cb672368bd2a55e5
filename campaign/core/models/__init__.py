from .accounts import Link, Membership, Role, User
from .campaigns import CHECKED_AT_COMMIT, Campaign, CampaignRow
from .clocks import Clock
from .journal import Entry, Movement, Record, Roll, Trace
from .people import Character, Person, Purse

__all__ = [
    "CHECKED_AT_COMMIT",
    "Campaign",
    "CampaignRow",
    "Character",
    "Clock",
    "Entry",
    "Link",
    "Membership",
    "Movement",
    "Person",
    "Purse",
    "Record",
    "Role",
    "Roll",
    "Trace",
    "User",
]
