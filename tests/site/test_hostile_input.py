"""No field breaks a page. One at a time is spoiled, so that the rest reaches the service."""

import re
from contextlib import contextmanager
from io import BytesIO

import pytest
from django.db import transaction

from campaign.harness.addresses import addresses
from campaign.harness.routes import FOR_GM, FOR_MEMBERS
from campaign.harness.writes import WRITES
from campaign.house_rules.presets import PRESETS
from loyalty.checks.registry import checks_of
from tests.sample import sample_table
from tests.table import HTMX
from tests.tabs import Tab

SCRIPT = "<script>alert(1)</script>{{7*7}}'\""
HOSTILE = ("", "\0", "9" * 40, "-1", "0", SCRIPT, "x" * 60_000, "²", "nan")
QUERIED = ("q", "page", "days", "topic", "sort", "show", "employer", "with", "ending", "treatment")
SHOWING_IT = (
    "home",
    "journal",
    "loyalty:hireling",
    "downtime:week",
    "npcs:page",
    "combat:encounter",
)


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def assert_sound(response, *case):
    assert response.status_code < 500, case
    assert b"<script>alert" not in response.getvalue(), case


def post(tab, **changes):
    fields = (tab.fields | changes).items()
    data = {name: BytesIO(v) if isinstance(v, bytes) else v for name, v in fields}
    return tab.client.post(tab.url, data, headers=HTMX)


def filled_in(table, urls, route, typed=None):
    """The route's form, valid, after whatever has to come before it."""
    write = WRITES[route]
    for earlier in write.after.items():
        assert post(filled_in(table, urls, *earlier)).status_code < 300, earlier
    client = table.player if route == "loyalty:note" else table.client
    tab = Tab(client, urls[write.form_at or route], urls[route])
    for name in write.picks:
        tab.fields[name] = re.search(rf'name="{name}" value="([^"]+)', tab.response.text)[1]
    tab.fields |= {**write.typed, **(typed or {})}
    return tab


def spoil_each_field(table, urls, tab):
    """Returns how many spoiled forms went through to their service."""
    with taken_back():
        assert post(tab).status_code < 300, tab.url
    drawn = re.findall(r'<(?:input|select|textarea)[^>]* name="([\w-]+)"', tab.response.text)
    # Of many alike, such as one for each combatant, the first will do.
    names = {re.sub(r"-[\w-]+$", "", name): name for name in [*drawn, *tab.fields][::-1]}
    accepted = 0
    for name in names.values():
        for value in HOSTILE:
            with taken_back():
                assert_sound(answer := post(tab, **{name: value}), tab.url, name, value[:40])
                accepted += answer.status_code < 300
                if answer.status_code < 300 and value == SCRIPT:
                    for page in SHOWING_IT:
                        assert_sound(table.client.get(urls[page]), tab.url, name, page)
    return accepted


@pytest.mark.parametrize("app", ["loyalty:", "npcs:", "combat:", "others"])
def test_no_write_breaks_on_one_hostile_field(db, app):
    table, accepted = sample_table(), 0
    urls = addresses(table.campaign)
    for route in WRITES:
        if route.startswith(app) or (app == "others" and ":" not in route):
            with taken_back():
                accepted += spoil_each_field(table, urls, filled_in(table, urls, route))
    assert accepted > 50


@pytest.mark.parametrize("preset", list(PRESETS)[:2])
def test_no_check_breaks_on_one_hostile_field(db, preset):
    table = sample_table(preset)
    urls, oda = addresses(table.campaign), table.campaign.npc_set.get(name="Oda Brandt")
    stranger = table.campaign.npc_set.get(name="Captain Roake")
    for kind in checks_of(table.campaign):
        table.post("loyalty:roll", "obedience", who=oda.pk, ruling="polite")  # for the second try
        tab = table.open("loyalty:check", kind, who=stranger.pk if kind == "offer" else oda.pk)
        tab.fields["reveals"] = "dice"
        assert spoil_each_field(table, urls, tab), kind


@pytest.mark.parametrize("value", HOSTILE, ids=lambda value: repr(value[:8]))
def test_no_page_breaks_on_a_hostile_query(db, value):
    table = sample_table()
    urls, query = addresses(table.campaign), dict.fromkeys(QUERIED, value[:500])
    for name in FOR_MEMBERS + FOR_GM:
        assert_sound(table.client.get(urls[name].split("?")[0], query), name)
