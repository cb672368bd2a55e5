from functools import lru_cache

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from campaign.core.models import Campaign, Character

from ..models import NPC
from ..reads import ties

register = template.Library()
# This preset escapes raw HTML. Without the image rule, a picture is only a link to one.
MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


@register.filter
@lru_cache(maxsize=256)
def markdown(text: str) -> SafeString:
    return SafeString(MARKDOWN.render(text))


@register.simple_tag
def standing_memories(npc: NPC | None, character: Character | None = None) -> dict[str, object]:
    return _first_few(ties.standing_memories(npc, character) if npc else [])


@register.simple_tag
def fallen_due(campaign: Campaign) -> dict[str, object]:
    return _first_few(ties.fallen_due(campaign, campaign.day))


def _first_few(found: list[ties.Told]) -> dict[str, object]:
    return {"shown": found[: ties.MOST_SHOWN], "more": len(found) > ties.MOST_SHOWN}
