"""Each press counts once, whatever it writes."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.core.models import Campaign
from tests.data.steps import exported
from tests.table import HTMX, Table, words


@pytest.mark.parametrize("url", ["/new/", "/sample/", "/import/"])
def test_a_campaign_that_is_sent_twice_is_started_once(table, url):
    file = exported(table.campaign)

    def send(press):
        data = {"name": "Twice", "preset": "bx", "week_length": 7, "month_length": 30}
        data["file"] = SimpleUploadedFile("export.json", file)
        return table.client.post(url, data, headers=HTMX | {"X-Press": press})["HX-Redirect"]

    assert send("one") == send("one")
    assert Campaign.objects.count() == 2


def test_a_bonus_sent_again_after_its_undo_is_given(table):
    oda = table.hire(table.character())
    table.post("loyalty:bonus", oda.pk, amount="1 gp", press="one")
    again = table.post("loyalty:bonus", oda.pk, amount="1 gp", press="one")
    assert "The first sending stands: Oda was given 1 gp." in words(again)
    table.undo()
    table.post("loyalty:bonus", oda.pk, amount="1 gp", press="one")
    assert len(table.events(oda, kind="bonus")) == 1


def test_a_refused_press_may_be_sent_again(table):
    isolde = table.character(purse=0)
    oda = table.hire(isolde)
    assert table.post("loyalty:bonus", oda.pk, amount="1 gp", press="one").status_code == 422
    table.post("edit-purse", table.purse(isolde).pk, balance="1 gp")
    table.post("loyalty:bonus", oda.pk, amount="1 gp", press="one")
    assert table.purse(isolde).balance == 0


def test_another_users_key_is_no_repeat(table):
    other = Table()
    for each in (table, other):
        each.post("add-character", name="Ash", press="one")
    assert other.campaign.character_set.count() == 1


def test_an_invitation_that_is_sent_twice_is_one_link(table):
    first, again, other = (table.post("invite", role="player", press=key).text for key in "aab")
    assert first == again != other
    assert table.campaign.invitations.count() == 2
