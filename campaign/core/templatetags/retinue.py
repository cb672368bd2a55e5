from collections.abc import Iterable, Mapping
from html import escape
from math import cos, sin, tau

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from ..models import Campaign, Roll
from ..models.journal import RolledSide
from ..rules import checks, words
from ..rules.money import Wage

register = template.Library()
register.filter("signed", words.signed)
register.filter("percent", words.percent)
register.filter("summed", checks.total)
register.filter("size", lambda number: abs(number))


@register.filter
def money(amount: int, campaign: Campaign) -> str:
    return campaign.format_money(amount)


@register.filter
def worded(text: str, campaign: Campaign) -> str:
    return campaign.worded(text)


@register.filter
def dated(day: int, campaign: Campaign) -> str:
    return campaign.calendar.format(day, seen_from=campaign.day)


@register.filter
def wage(amount: Wage, campaign: Campaign) -> str:
    return campaign.format_wage(amount)


@register.filter
def since(day: int, campaign: Campaign) -> str:
    days = campaign.day - day
    return f"for {campaign.calendar.duration(days)}" if days else "since today"


@register.simple_tag
def options(choices: Mapping[str, str], picked: str) -> SafeString:
    rows = (
        (escape(str(key)), " selected" if key == picked else "", label)
        for key, label in choices.items()
    )
    tags = (
        f'<option value="{key}"{mark}>{escape(str(label))}</option>' for key, mark, label in rows
    )
    return SafeString("".join(tags))


@register.filter
def initials(name: str) -> str:
    return "".join(word[0] for word in name.split()[:2]).upper()


@register.filter
def itemised(terms: Iterable[tuple[str, int]]) -> SafeString:
    items = (
        f"<li><span>{escape(label)}</span><span>{words.signed(value)}</span></li>"
        for label, value in terms
    )
    return SafeString(f'<ul class="terms">{"".join(items)}</ul>')


@register.filter
def thrown(roll: Roll) -> SafeString:
    """A stored roll in one line: 'Isolde [13] +9 = 22 against Oda [8] +5 = 13'."""
    if roll.method == Roll.Method.RULED:
        return mark_safe("The GM’s ruling, with no roll")
    line = format_html_join(" against ", "{}", zip(map(_thrown_side, roll.sides)))
    if roll.target:
        line = format_html("{} against {name} {total}", line, **roll.target)
    return format_html("{} (real dice)", line) if roll.method == Roll.Method.TYPED else line


def _thrown_side(side: RolledSide) -> SafeString:
    faces = (("b" if die["kept"] else "s", die["face"]) for die in side["dice"])
    dice = format_html_join(" ", '<{0} class="die">{1}</{0}>', faces)
    if len(side["dice"]) == 1 and not side["terms"]:  # such as a roll-under die: nothing to add up
        return format_html("{} {}", side["name"], dice)
    bonus = words.signed(side["bonus"]) if side["bonus"] else ""
    return format_html("{} {} {} = {}", side["name"], dice, bonus, side["total"])


@register.simple_tag(takes_context=True)
def nav_link(context: Context, route: str, title: str) -> SafeString:
    section = reverse(route, args=[context["campaign"].slug])
    current = "page" if context["request"].path.startswith(section) else "false"
    address = section + context["as_player"]
    return SafeString(f'<a href="{escape(address)}" aria-current="{current}">{escape(title)}</a>')


@register.simple_tag
def clock(ticks: int, size: int) -> SafeString:
    """A dial of `size` segments, filled clockwise from the top."""
    turns = (tau * segment / size for segment in range(size))
    spokes = "".join(f"M0 0L{10 * sin(turn):.1f} {-10 * cos(turn):.1f}" for turn in turns)
    return format_html(
        '<svg class="clock" viewBox="-11 -11 22 22" role="img" aria-label="{0} of {1}">'
        '<circle r="5" pathLength="{1}" stroke-dasharray="{0} {1}" transform="rotate(-90)"/>'
        '<circle r="10"/><path d="{2}"/></svg>',
        ticks,
        size,
        spokes,
    )


@register.simple_tag
def gm_only() -> SafeString:
    return mark_safe('<span class="gm-only">GM only</span>')


@register.simple_tag
def refreshes_regions() -> SafeString:
    """Attributes that make a link or a filter redraw the live regions, and not the whole page."""
    return mark_safe(
        'hx-target="#poller" hx-swap="none" hx-sync="body:queue last" hx-push-url="true"'
    )


@register.simple_tag(takes_context=True)
def region(context: Context, name: str) -> SafeString:
    """The place of a live region. See `live_page`."""
    return format_html('<div id="live-{}" class="live">{}</div>', name, context["regions"][name])
