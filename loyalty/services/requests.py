"""Players' requests and notes. They take the campaign's lock from the entry, and no more."""

from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from npcs.models import NPC

from ..models import Contract, Note, Request, Wanted
from ..models.requests import STANDING

NO_ORDER = {"order": "", "task": "", "project": None}


def request(entry: OpenEntry, *, contract: Contract, standing: bool, **asked: Any) -> None:
    """Replace all that is asked for this hireling this week.

    A standing order outlasts a different order for one week. It ends when it is itself cleared,
    or sent again as for this week only.
    """
    campaign, order = entry.campaign, {name: asked[name] for name in NO_ORDER}
    theirs = Request.objects.filter(contract=contract)
    standing_order, this_week = (
        theirs.filter(week_end=day) for day in (STANDING, campaign.week_end)
    )
    cleared = not asked["order"] and not this_week.exclude(order="").exists()
    replaced = standing and asked["order"]
    (standing_order if cleared or replaced else standing_order.filter(**order)).delete()
    this_week.delete()
    if replaced:
        theirs.create(campaign=campaign, contract=contract, week_end=STANDING, **order)
        asked |= NO_ORDER
    if any(asked.values()):
        theirs.create(campaign=campaign, contract=contract, week_end=campaign.week_end, **asked)
    campaign.note_side_change()


def request_advert(entry: OpenEntry, *, character: Character, role: str, means: str) -> None:
    """A blank role withdraws it."""
    whose = {
        "campaign": entry.campaign,
        "character": character,
        "week_end": entry.campaign.week_end,
    }
    Wanted.objects.filter(**whose).delete()
    if role:
        Wanted.objects.create(**whose, role=role, means=means)
    entry.campaign.note_side_change()


def keep_note(entry: OpenEntry, *, npc: NPC, character: Character, text: str) -> None:
    Note.objects.update_or_create(
        {"text": text}, campaign=entry.campaign, npc=npc, character=character
    )
    entry.campaign.note_side_change()
