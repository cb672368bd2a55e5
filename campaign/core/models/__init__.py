from .accounts import Link, Membership, Role, User
from .campaigns import CHECKED_AT_COMMIT, OUTLASTS_UNDO, Campaign, CampaignRow, JournalledRow
from .clocks import Clock
from .journal import Entry, EntryKind, Movement, Press, Record, Roll, Subject, Trace
from .people import Character, Person, Player, Purse
from .receipts import Receipt

__all__ = [
    "CHECKED_AT_COMMIT",
    "OUTLASTS_UNDO",
    "Campaign",
    "CampaignRow",
    "Character",
    "Clock",
    "Entry",
    "EntryKind",
    "JournalledRow",
    "Link",
    "Membership",
    "Movement",
    "Person",
    "Player",
    "Press",
    "Purse",
    "Receipt",
    "Record",
    "Role",
    "Roll",
    "Subject",
    "Trace",
    "User",
]
