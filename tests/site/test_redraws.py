"""The answer to a write carries the redraw of the page that it was made on."""

import re

import pytest

from loyalty.models import Note
from tests.table import HTMX, signed_in, words


@pytest.fixture
def oda(table):
    contract = table.hire(table.character())
    table.advance(7, {contract: "skip"})
    return table.fresh(contract)


def press(client, url, page, data, digest=""):
    return client.post(url, data, headers=HTMX | {"X-Live": page, "X-Digest": digest})


def digest_of(answer):
    return re.search(r'data-digest="(\w+)"', answer.text)[1]


def test_it_is_what_the_next_poll_would_have_brought(table, oda):
    page, paid = (
        table.url("loyalty:hireling", oda.bond.npc_id),
        {"amount": "1 gp", "seen_debt": 350},
    )
    answer = press(table.client, table.url("loyalty:pay", oda.pk), page, paid)
    assert "Owed 2 gp 5 sp" in words(answer)
    poll = HTMX | {"HX-Target": "poller", "X-Digest": digest_of(answer)}
    assert table.client.get(page, headers=poll).status_code == 204


def test_a_roll_carries_the_history_with_its_result(table, oda):
    order = {"who": oda.bond.npc_id, "ruling": "curt"}
    page = table.url("loyalty:hireling", oda.bond.npc_id)
    answer = press(table.client, table.url("loyalty:roll", "obedience"), page, order)
    assert "Refuses curtly: Isolde’s order" in words(answer).replace(" :", ":")


def test_a_page_that_has_not_changed_is_not_sent(table, oda):
    page = table.url("settings")
    held = digest_of(table.client.get(page))
    answer = press(table.client, table.url("loyalty:bonus", oda.pk), page, {"amount": "1 gp"}, held)
    assert "1 gp" in table.last_said()
    assert "live-" not in answer.text


def test_a_page_that_is_gone_is_told_to_look_for_itself(table):
    oda = table.hire(table.character())
    page = table.url("loyalty:hireling", oda.bond.npc_id)
    answer = press(table.client, table.url("undo", table.entries()[0].pk), page, {})
    assert "look-again" in answer["HX-Trigger-After-Swap"]


@pytest.mark.parametrize("page", ["/c/test/journal/", "/c/test/week/payroll/", "/", "x", "/c/\0/"])
def test_a_player_gets_no_page_that_is_not_theirs(table, page):
    member = table.add_player()
    oda = table.hire(table.character(name="Ash", player=member))
    note = table.url("loyalty:note", oda.bond.npc_id)
    answer = press(signed_in(member.user), note, page, {"text": "Snores."})
    assert Note.objects.get().text == "Snores."
    assert answer.text.strip() == ""
