import re

import pytest

from loyalty.models import Contract
from tests.sample import sample_table
from tests.table import HTMX


@pytest.fixture
def table(db):
    return sample_table()


def poll(table, page):
    digest = re.search(r'data-digest="(\w+)"', page.text)[1]
    headers = HTMX | {"HX-Target": "poller", "X-Digest": digest}
    return table.player.get(table.url("home"), headers=headers)


def test_a_poll_gets_nothing_until_the_players_own_view_changes(table):
    page = table.player.get(table.url("home"))
    oda = Contract.objects.get(bond__npc__name="Oda Brandt")
    table.roll("temptation", oda)
    assert poll(table, page).status_code == 204
    table.post("loyalty:pay", oda.pk, amount="1 gp", seen_debt=oda.owed)
    assert "Owed 6 gp" in poll(table, page).text


def test_an_idle_poll_reads_only_the_session_user_and_membership(table, django_assert_num_queries):
    page = table.player.get(table.url("home"))
    with django_assert_num_queries(3):
        assert poll(table, page).status_code == 204
