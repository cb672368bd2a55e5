"""Everything that an import can fill in, and the headers that spreadsheets give each."""

from collections.abc import Callable
from typing import NamedTuple

from ..rules.experience import MOST_EXPERIENCE
from . import values
from .values import between


class Field(NamedTuple):
    label: str
    headers: str = ""  # besides the label. Of two columns that fit, the one listed first wins.
    read: Callable[[str], object] | None = None  # None for text, and for what needs the campaign
    longest: int = 100


PERSON = {
    "name": Field(
        "Name",
        "npc name, full name, character name, hireling name, retainer name, monster name, "
        "creature name, names, npc, hireling, retainer, henchman, follower, character, monster, "
        "creature, nom, nombre, nome, naam",
    ),
    "occupation": Field("Role", "occupation, job, profession, trade, position", longest=60),
    "description": Field("Description", "appearance, looks, desc, what players see", longest=2000),
    "race": Field("Race", "species, ancestry", longest=50),
    "calling": Field("Class", "classes, character class", longest=50),
    "level": Field("Level", "lvl, lv", between(0, 99)),
    "alignment": Field("Alignment", "al, align", values.alignment),
    "rank": Field("Social rank", "", values.social_rank),
    "charisma": Field("Charisma", "cha, chr", between(1, 99)),
    "attack_bonus": Field("Base attack", "base attack bonus, bab, base atk", values.bonus),
    "diplomacy": Field("Diplomacy", "", values.bonus),
    "intimidate": Field("Intimidate", "", values.bonus),
    "sense_motive": Field("Sense Motive", "", values.bonus),
    "bluff": Field("Bluff", "", values.bonus),
    "gods": Field("Worships", "deity, god, gods, religion", longest=200),
    "manner": Field("Manner", "mannerism, mannerisms, personality, quirk", longest=200),
    "goal": Field("Goal", "goals, motivation, motive, wants", longest=500),
    "place": Field("Place", "location, town, city, home"),
    "tags": Field("Tags", "tag, keywords", longest=300),
    "morale_score": Field("Morale", "ml, morale score", between(2, 12)),
}
STATS = {
    "hit_points": Field(
        "HP",
        "max hp, hp max, maximum hp, max hit points, maximum hit points, hit points max, "
        "max health, health max, maximum health, hp, hit points, hitpoints, health, hits",
        values.hit_points,
    ),
    "hit_dice": Field("Hit dice", "hd, hit die", longest=40),
    "armour_class": Field(
        "AC",
        "aac, ascending ac, ac ascending, ac, armor class, armour class, armorclass",
        values.ascending,
    ),
    "descending": Field("AC, descending", "dac, descending ac", values.descending),
    "to_hit": Field("THAC0", "thaco, thac 0", values.to_hit),
    "initiative": Field("Initiative", "init", values.bonus),
    "attacks": Field("Attacks", "attack, att, atk, weapon, weapons", longest=500),
    "saves": Field("Saves", "saving throws, sv, save", longest=200),
    "movement": Field("Movement", "speed, move, mv, spd"),
    "special": Field("Special", "special abilities, special qualities", longest=500),
    "gear": Field("Gear", "equipment, inventory, possessions", longest=500),
}
EARNED = {
    "experience": Field(
        "XP",
        "experience, experience points, exp, total xp, xp total, current xp, xp earned",
        between(0, MOST_EXPERIENCE),
    ),
    "experience_rate": Field("XP rate", "experience rate, xp share", values.experience_rate),
    "next_level_at": Field(
        "Next level at", "next level, next level xp, xp for next level", between(1, MOST_EXPERIENCE)
    ),
}
SERVICE = {
    "employer": Field("Employer", "employed by, hired by, works for, serves, master, boss, pc"),
    "party": Field("Serves the party", "", values.yes_or_no),
    "wage": Field(
        "Wage", "wages, pay, salary, upkeep, rate, fee, pay rate, wage rate, rate of pay"
    ),
    "coin": Field("Wage’s coin", "coin, currency"),
    "per": Field("Wage’s period", "per, period, pay period, wage period, frequency"),
    "normal_wage": Field("Normal wage", "going rate"),
    "period": Field("Days between paydays", "", between(1, 2000)),
    "headcount": Field("Headcount", "heads, quantity, qty", between(1, 10_000)),
    "share": Field("Treasure share", "share", values.share),
    "in_kind": Field("Paid in kind", "in kind", longest=200),
    "rare_pay": Field("Rarity of pay", "", between(0, 4)),
    "cohort": Field("Cohort", "", values.yes_or_no),
    "deferring": Field("Pay deferred", "", values.yes_or_no),
    "whereabouts": Field("Whereabouts"),
    "post": Field("Stationed at"),
    "hired": Field("Hired on", "hired, hire date, date hired"),
    "days_served": Field("Days served", "", between(0, 9_999_999)),
    "days_left": Field("Days left to serve", "", between(1, 9_999_999)),
    "paid_through": Field("Paid through", "paid until, paid to, paid up to, last paid"),
    "days_unpaid": Field("Days since payday", "", between(0, 9_999_999)),
    "arrears": Field("Arrears", "owed, back pay, wages owed"),
    "advance": Field("Paid ahead", "advance"),
    "missed": Field("Paydays missed", "missed paydays", between(0, 9999)),
    "loyalty": Field("Loyalty", "loyalty score", values.bonus),
    "respect": Field("Respect save", "", values.bonus),
    "fear": Field("Fear save", "", values.bonus),
}
SCORES = ("loyalty", "respect", "fear")
NOTES = Field("GM notes", "gm s notes, dm notes, notes, note, comments", longest=50_000)
FIELDS = PERSON | EARNED | STATS | SERVICE | {"notes": NOTES}
