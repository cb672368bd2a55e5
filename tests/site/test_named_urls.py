"""An address joined by hand breaks in silence when its route moves. A named one does not."""

import re
from pathlib import Path

import pytest

TEMPLATES = Path(__file__).parents[2] / "templates"

VALUE = re.compile(r"\{\{.*?\}\}|\{% (?:url|static) .*?%\}")
QUERY = re.compile(r"\{% querystring.*?%\}")
OTHER_TAG = re.compile(r"\{%.*?%\}")
ADDRESS = re.compile(r"""\b(?:href|src|action|hx-get|hx-post)=(["'])(.*?)\1""")
PATH_AFTER_A_VALUE = re.compile(r"[^?#]*\{\}[^?#{]")


def joined_by_hand(line):
    # Tags go first, since they may hold quotes of their own.
    line = OTHER_TAG.sub("", QUERY.sub("?", VALUE.sub("{}", line)))
    return any(PATH_AFTER_A_VALUE.match(address) for _, address in ADDRESS.findall(line))


def test_no_template_joins_an_address_by_hand():
    names = {path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.html")}
    assert "base.html" in names
    joined = [
        f"{name}:{number}"
        for name in sorted(names)
        for number, line in enumerate((TEMPLATES / name).read_text("utf-8").splitlines(), 1)
        if joined_by_hand(line)
    ]
    assert joined == []


@pytest.mark.parametrize(
    "line",
    [
        '<a href="{{ home }}party/">',
        '<a href="{{ week }}../retinue/?sort=owed">',
        "<form action='{{ npcs }}{{ npc.id }}/'>",
        '<a hx-get="{{ week }}{% if tab == "desk" %}orders/{% endif %}">',
        """<a hx-post="{% url 'party' campaign.slug %}new/">""",
    ],
)
def test_a_path_after_a_value_is_caught(line):
    assert joined_by_hand(line)


@pytest.mark.parametrize(
    "line",
    [
        '<a href="{{ move.url }}">and/or</a>',
        """<a href="{% url 'party' campaign.slug %}{{ as_player }}">""",
        """<a href="{% url 'invite' campaign.slug %}?who={{ npc.pk }}&amp;by={{ by }}">""",
        '<a href="{{ request.path }}{% querystring page=2 %}#top">',
    ],
)
def test_a_query_after_a_value_is_allowed(line):
    assert not joined_by_hand(line)
