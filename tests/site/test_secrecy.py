import re

import pytest

from campaign.house_rules.presets import PRESETS
from npcs.models import NPC
from tests.sample import sample_table
from tests.secrecy import all_a_player_gets, do_secret_things, player_addresses
from tests.table import words

QUERIES = ("", "q=xyzzy", "q=o", "sort=loyalty&show=former&topic=checks", "page=2")


@pytest.fixture(params=PRESETS)
def table(db, request):
    return sample_table(request.param)


def test_secret_actions_change_no_byte_that_a_player_gets(table):
    urls = player_addresses(table)
    before, revision = all_a_player_gets(table, urls, QUERIES), table.campaign.revision
    do_secret_things(table)
    table.campaign.refresh_from_db()
    assert table.campaign.revision > revision + 5
    assert "XYZZY" in table.client.get(urls["loyalty:hireling"]).text
    after = all_a_player_gets(table, urls, QUERIES)
    assert [key for key in before if before[key] != after[key]] == []


def test_no_planted_secret_reaches_a_player(table):
    do_secret_things(table)
    secret = re.compile(
        rb'XYZZY|gm-only|class="(die|odds|chart)|Loyalty score|Retainer loyalty'
        rb"|Pell|Hask|Snikka|Marlow"
    )
    tried = set()
    for npc in NPC.objects.filter(campaign=table.campaign, name__regex="Oda|Pell|Hask|XYZZY"):
        urls = player_addresses(table, npc_id=npc.pk)
        fresh = {name: url for name, url in urls.items() if url not in tried}
        tried.update(urls.values())
        fetched = all_a_player_gets(table, fresh, QUERIES[:3])
        assert [key for key, (_, _, body) in fetched.items() if secret.search(body)] == []


def test_the_gm_can_view_just_what_a_player_sees(table):
    urls = player_addresses(table)
    for name in ("home", "loyalty:roster", "loyalty:hireling"):
        own = words(table.player.get(urls[name])).split(table.member.user.username)[-1]
        viewed = words(table.client.get(urls[name], {"as": table.member.pk}))
        assert "Oda Brandt" in own
        assert viewed.endswith(own)


def test_a_player_cannot_view_as_another(table):
    other = table.add_player()
    page = table.player.get(table.url("home"), {"as": other.pk})
    assert "Oda Brandt" in page.text
