from functools import lru_cache
from urllib.parse import quote

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from campaign.core.models import Campaign, Character

from ..models import NPC
from ..reads import ties
from ..rules.sheets.base import Stat

register = template.Library()
# This preset escapes raw HTML. Without the image rule, a picture is only a link to one.
MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


@register.filter
@lru_cache(maxsize=256)
def markdown(text: str) -> SafeString:
    return SafeString(MARKDOWN.render(text))


@register.simple_tag(takes_context=True)
def stat_url(context: template.Context, stat: Stat) -> str:
    """Where a click on it leads, on a page that gives a `roll_url` or `morale_urls`."""
    if stat.rolls and (roll_url := context.get("roll_url")):
        joint = "&" if "?" in roll_url else "?"
        return f"{roll_url}{joint}stat={quote(stat.rolls, safe='')}"
    morale_urls: dict[str, str] = context.get("morale_urls") or {}
    return morale_urls.get(stat.threat, "")


@register.simple_tag
def standing_memories(npc: NPC | None, character: Character | None = None) -> dict[str, object]:
    return _first_few(ties.standing_memories(npc, character) if npc else [])


@register.simple_tag
def fallen_due(campaign: Campaign) -> dict[str, object]:
    return _first_few(ties.fallen_due(campaign, campaign.day))


def _first_few(found: list[ties.Told]) -> dict[str, object]:
    return {"shown": found[: ties.MOST_SHOWN], "more": len(found) > ties.MOST_SHOWN}
