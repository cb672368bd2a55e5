import re
from html import unescape

import pytest

from npcs.services.ties import save_faction
from tests.table import HTMX, words


def found(table, query, client=None):
    answer = (client or table.client).get(table.url("people:search"), {"q": query}, headers=HTMX)
    names = re.findall(r"<b>([^<]*)</b></a>(?! <span class=.tag.>Faction)", answer.text)
    return list(map(unescape, names))


@pytest.fixture
def zoe(table):
    table.npc("Somebody else")
    return table.npc(
        "Zoë O’Brien", description="grey cloak", occupation="Förster", tags="spy",
        place="Łódź", notes="Hid the ÆTHER in Große Straße. Иван knows.",
        faction=table.do(save_faction, name="La Légion"),
    )  # fmt: skip


PUBLIC = ["zoe", "ZOË", "o'brien", "cloak  zoe"]
SECRET = ["forster", "spy", "lodz", "aether", "strasse", "ИВАН", "legion", "legion, zoe"]


@pytest.mark.parametrize("query", PUBLIC + SECRET)
def test_the_gm_finds_by_anything_whatever_its_case_and_accents(table, zoe, query):
    assert found(table, query) == [zoe.name]


@pytest.mark.parametrize("query", ["%", "_", "zoe nobody", " ", "\0"])
def test_every_word_must_fit_as_it_is(table, zoe, query):
    assert found(table, query) == []


def test_a_player_finds_only_the_revealed_and_only_by_what_they_see(table, zoe):
    assert found(table, "zoe", table.player) == []
    table.post("npcs:mark", "reveal", who=zoe.pk)
    assert [query for query in PUBLIC + SECRET if found(table, query, table.player)] == PUBLIC
    met = words(table.player.get(table.url("npcs:list")))
    assert "Zoë O’Brien grey cloak" in met
    assert zoe.name not in table.player.get(table.url("npcs:list"), {"q": "spy"}).text
    table.post("npcs:mark", "hide", who=zoe.pk)
    assert zoe.name not in table.player.get(table.url("npcs:list")).text


def test_a_contracts_role_is_found_only_by_those_who_may_see_it(table):
    table.hire(table.isolde, {"name": "Oda"}, role="Éclaireur")
    table.hire(table.corvin, {"name": "Pell", "revealed": True}, role="éclaireur")
    assert found(table, "eclair") == ["Oda", "Pell"]
    assert found(table, "eclair", table.player) == ["Oda"]


def test_names_come_before_mentions(table):
    table.npc("Abel", notes="Fears Zed")
    table.npc("Zed")
    assert found(table, "zed") == ["Zed", "Abel"]


def test_search_follows_an_edit_its_undo_and_a_renamed_faction(table, zoe):
    table.post("npcs:edit-faction", zoe.faction_id, name="The Watch")
    assert (found(table, "watch"), found(table, "legion")) == ([zoe.name], [])
    table.post("npcs:edit", zoe.pk, name="Mara")
    assert (found(table, "mara"), found(table, "zoe")) == (["Mara"], [])
    table.undo()
    assert (found(table, "mara"), found(table, "zoe")) == ([], [zoe.name])


def test_a_players_hireling_leads_to_their_retinue_even_once_revealed(table):
    oda = table.hire(table.isolde, {"name": "Oda", "revealed": True}).bond.npc_id
    pell = table.hire(table.corvin, {"name": "Odo", "revealed": True}).bond.npc_id
    hits = table.player.get(table.url("people:search"), {"q": "od"}).text
    assert table.url("loyalty:hireling", oda) in hits
    assert table.url("loyalty:hireling", pell) not in hits


@pytest.mark.parametrize("headers", [{}, HTMX])
@pytest.mark.parametrize(("query", "name"), [("%", "Bo 100%"), ("_", "Cy_"), ("\\", "Di\\")])
def test_the_databases_wildcards_are_plain_text(table, headers, query, name):
    for each in ("Al", "Bo 100%", "Cy_", "Di\\"):
        table.npc(each)
    found = table.client.get(table.url("people:search"), {"q": query}, headers=headers)
    assert [npc["name"] for npc in found.context["page"].items] == [name]
