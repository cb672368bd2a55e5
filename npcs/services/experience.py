from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, EntryKind
from campaign.core.rules.refusal import Refusal
from campaign.core.services.changes import what_changed

from ..models import NPC, Award
from ..reads.experience import experience_rules, has_experience, ladder_of
from ..rules.experience import MOST_EXPERIENCE
from ..rules.levels import NO_ADVANCEMENT, Ladder, Tables


def require_experience(campaign: Campaign) -> None:
    if not has_experience(campaign):
        raise Refusal(NO_ADVANCEMENT.in_words)


def add_experience(entry: OpenEntry, npc: NPC, amount: int, reason: str) -> Award:
    """Every change of a total comes through here, so that the awards explain it."""
    require_experience(entry.campaign)
    if npc.experience + amount > MOST_EXPERIENCE:
        raise Refusal(f"{npc} can have at most {MOST_EXPERIENCE:,} XP.")
    entry.change(npc, experience=npc.experience + amount)
    return entry.add(Award(npc=npc, amount=amount, reason=reason))


def change_experience_rules(entry: OpenEntry, *, rate: int, tables: Tables) -> None:
    """`tables` are all of them. Only those that differ from the game's are kept."""
    require_experience(entry.campaign)
    old = ladder_of(entry.campaign)
    usual = old.game.tables
    own = {
        name: list(tables.get(name, ()))
        for name in {**usual, **tables}
        if list(tables.get(name, ())) != list(usual.get(name, ()))
    }
    new = Ladder(old.game, rate, own)
    if new != old:
        entry.change(experience_rules(entry.campaign), rate=rate, tables=own)
        said = what_changed("The rules for experience", _in_words(old), _in_words(new))
        entry.say(EntryKind.SETTINGS, said)


def _in_words(ladder: Ladder) -> dict[str, str]:
    tables = {f"{name} table": " ".join(map(str, row)) for name, row in ladder.tables.items()}
    return {"hirelings’ rate": f"{ladder.rate}%"} | tables
