"""Players' requests and notes. They take the campaign's lock from the entry, and no more."""

from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from npcs.models import NPC

from ..models import Contract, Note, Request, Wanted
from ..models.requests import STANDING

NO_ORDER = {"order": "", "task": "", "project": None}


def request(
    entry: OpenEntry, *, contract: Contract, by: Character, standing: bool, **asked: Any
) -> None:
    """Replace all that is asked for this hireling this week, and their standing order."""
    campaign = entry.campaign
    Request.objects.filter(contract=contract, week__in=[STANDING, campaign.week]).delete()
    whose = {"campaign": campaign, "contract": contract, "by": by}
    if standing and asked["order"]:
        Request.objects.create(**whose, week=STANDING, **{name: asked[name] for name in NO_ORDER})
        asked |= NO_ORDER
    if any(asked.values()):
        Request.objects.create(**whose, week=campaign.week, **asked)
    campaign.note_side_change()


def request_advert(entry: OpenEntry, *, character: Character, role: str, means: str) -> None:
    """A blank role withdraws it."""
    whose = {"campaign": entry.campaign, "character": character, "week": entry.campaign.week}
    Wanted.objects.filter(**whose).delete()
    if role:
        Wanted.objects.create(**whose, role=role, means=means)
    entry.campaign.note_side_change()


def keep_note(entry: OpenEntry, *, npc: NPC, character: Character, text: str) -> None:
    Note.objects.update_or_create(
        {"text": text}, campaign=entry.campaign, npc=npc, character=character
    )
    entry.campaign.note_side_change()
