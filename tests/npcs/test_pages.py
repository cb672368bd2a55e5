import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from npcs.models import NPC
from npcs.services.people import add_npcs
from npcs.services.ties import remember, save_faction, tie_npcs
from npcs.templatetags.npcs import markdown
from tests.table import words

from .helpers import GOBLIN, enter, named


def listed(table, **filters):
    return [npc["name"] for npc in table.get("npcs:list", **filters).context["page"].items]


def test_copies_are_numbered_on_and_start_afresh(table):
    goblin = enter(table, "hack100", **GOBLIN)
    table.post("npcs:health", goblin.pk, health=2)
    table.post("npcs:mark", "reveal", who=goblin.pk)
    table.post("npcs:copy", goblin.pk, name="Goblin", copies=9)
    table.post("npcs:copy", goblin.pk, name="Goblin", copies=1)
    table.post("npcs:copy", goblin.pk, name="Snag", copies=1)
    assert listed(table) == ["Goblin", *(f"Goblin {number}" for number in range(2, 12)), "Snag"]
    assert listed(table, sort="newest")[:3] == ["Snag", "Goblin 11", "Goblin 2"]
    assert listed(table, q="snag") == ["Snag"]
    copy = named(table, "Goblin 11")
    assert (copy.stats, copy.health, copy.revealed) == (goblin.stats, 10, False)


def test_a_copy_has_no_wounds(table):
    guard = enter(table, "kaernest", name="Guard", wounds="burn")
    table.post("npcs:copy", guard.pk, name="Guard", copies=1)
    assert named(table, "Guard 2").stats.wounds == ()


def test_all_that_match_are_archived_across_pages_in_one_entry(table):
    table.do(add_npcs, people=[{"name": f"Rat {n}", "place": "Cellar"} for n in range(70)])
    table.npc()
    table.post("npcs:mark", "archive", every="on", q="cellar")
    assert listed(table) == ["Mara"]
    assert listed(table, show="archived")[0] == "Rat 0"
    table.undo()
    assert not NPC.objects.filter(archived=True).exists()


def test_a_bulk_action_with_nobody_ticked_touches_nobody(table):
    table.npc()
    assert "Tick somebody" in words(table.post("npcs:mark", "reveal"))
    assert not named(table, "Mara").revealed


def test_the_list_filters_by_faction(table):
    guild = table.do(save_faction, name="Guild")
    table.npc(faction=guild)
    table.npc("Other")
    assert listed(table, faction=guild.pk) == listed(table, q="guild") == ["Mara"]


def test_tags_are_tidied(table):
    table.post("npcs:add", name="Mara", tags=" #spy;;old  friend,spy,")
    assert named(table, "Mara").tag_list == ["spy", "old friend"]


def test_a_stale_edit_keeps_the_typing(table):
    npc = table.npc()
    seen = table.get("npcs:edit", npc.pk).context["seen"]
    table.post("npcs:edit", npc.pk, name="Mara", place="Marlow")
    late = table.post("npcs:edit", npc.pk, name="Mara", notes="my typing", seen=seen)
    assert "Brought up to date: Place" in words(late)
    assert "my typing" in late.text


def test_notes_are_markdown():
    assert markdown("**a**\nb") == "<p><strong>a</strong><br>\nb</p>\n"


@pytest.mark.parametrize(
    "text", ["<img src=x>", "![a](https://example.org/a.png)", "<script>", "[a](javascript:b())"]
)
def test_notes_hold_no_html_pictures_or_scripts(text):
    assert not any(tag in markdown(text) for tag in ("<img", "<script", 'href="javascript'))


def test_no_page_takes_more_queries_with_more_rows(table):
    guild, isolde = table.do(save_faction, name="Guild"), table.character()
    hub = table.npc("Hub", faction=guild)
    urls = [
        *map(table.url, ["npcs:list", "npcs:factions"]),
        table.url("npcs:page", hub.pk),
        table.url("npcs:faction", guild.pk),
        table.url("npcs:print") + "?every=on",
        table.url("people:search") + "?q=guard",
        table.url("people:retinue", isolde.pk),
    ]

    def counts_with(more):
        for _ in range(more):
            name = f"Guard {NPC.objects.count()}"
            npc = table.npc(name, faction=table.do(save_faction, name=name))
            table.hire(isolde, npc, role="guard")
            table.do(tie_npcs, npc=hub, kind="leader", other=npc)
            table.do(remember, holder=guild, character=isolde, what="-")
        counts = []
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert table.client.get(url).status_code == 200
            counts.append(len(queries))
        return counts

    assert counts_with(2) == counts_with(5)
