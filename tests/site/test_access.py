"""Every address and method, as everyone who must be kept out."""

import re

import pytest
from django.forms import BaseForm
from django.test import Client

from campaign.harness.addresses import addresses, url_parameters
from campaign.harness.routes import FOR_ANYONE, FOR_GM, FOR_MEMBERS, FOR_SIGNED_IN
from tests.sample import sample_table

METHODS = ("get", "head", "post", "put", "patch", "delete", "options")
DRAWN_LATER = ("import-npcs",)  # its questions come with the preview


@pytest.fixture
def table(db):
    return sample_table()


def attempts(client, urls, names):
    for name in names:
        for method in METHODS:
            yield name, method, getattr(client, method)(urls[name])


def test_every_route_names_its_audience():
    named = FOR_ANYONE + FOR_SIGNED_IN + FOR_MEMBERS + FOR_GM
    assert sorted(named) == sorted(url_parameters())


def test_the_gm_reaches_every_address(table):
    """Without this, the refusals below could be mere wrong addresses."""
    urls = addresses(table.campaign)
    for name in FOR_MEMBERS + FOR_GM:
        query = {"as": table.member.pk} if name == "loyalty:note" else {}
        assert table.client.get(urls[name], query).status_code in (200, 405), name


def test_every_form_draws_every_field(table):
    drawn = 0
    for name, url in addresses(table.campaign).items():
        page = table.client.get(url)
        form = page.context and page.context.get("form")
        for field in form.visible_fields() if isinstance(form, BaseForm) else ():
            drawn += 1
            assert f'name="{field.html_name}"' in page.text or name in DRAWN_LATER, (
                name,
                field.name,
            )
    assert drawn > 300


def test_a_stranger_is_sent_to_sign_in(table):
    urls, before = addresses(table.campaign), table.snapshot()
    private = FOR_SIGNED_IN + FOR_MEMBERS + FOR_GM
    for name, method, response in attempts(Client(), urls, private):
        assert response.status_code == 302, (name, method)
        assert response.url.startswith("/sign-in/"), (name, method)
    assert table.snapshot() == before


def test_another_campaigns_gm_finds_nothing(table):
    urls, before = addresses(table.campaign), table.snapshot()
    outsider = sample_table(weeks=1).client
    for name, method, response in attempts(outsider, urls, FOR_MEMBERS + FOR_GM):
        assert response.status_code == 404, (name, method)
    assert table.snapshot() == before


def test_a_gm_cannot_reach_another_campaigns_rows_through_their_own(table):
    other = sample_table(weeks=1)
    urls, before = addresses(table.campaign, slug=other.campaign.slug), table.snapshot()
    keyed = [name for name, url in urls.items() if re.search(r"/c/.*[0-9a-f]{12}", url)]
    assert len(keyed) > 10
    for name, method, response in attempts(other.client, urls, keyed):
        assert response.status_code in (404, 405), (name, method)
    assert table.snapshot() == before


def test_a_player_finds_none_of_the_gms_addresses(table):
    urls, before = addresses(table.campaign), table.snapshot()
    for name, method, response in attempts(table.player, urls, FOR_GM):
        assert response.status_code == 404, (name, method)
    assert table.snapshot() == before


def test_a_player_changes_nothing_but_their_requests_and_notes(table):
    urls, before = addresses(table.campaign), table.snapshot()
    for name, method, response in attempts(table.player, urls, FOR_MEMBERS):
        assert response.status_code in (200, 302, 405, 422), (name, method)
    changed = {label for label, rows in table.snapshot().items() if rows != before[label]}
    assert changed <= {"loyalty.Request", "loyalty.Note", "loyalty.Wanted"}


def test_a_removed_member_loses_access_at_once(table):
    assert table.player.get(table.url("home")).status_code == 200
    table.post("remove-member", table.member.pk)
    assert table.player.get(table.url("home")).status_code == 404
