import re

import pytest
from django.template.loader import render_to_string

from npcs.models import Memory, Tie
from npcs.services.ties import remember, save_faction
from tests.table import HTMX, words

GRUDGE = {"what": "burned the barn", "feeling": "grudge"}


def test_a_factions_memory_shows_on_its_members_until_it_is_settled(table):
    guild, isolde = table.do(save_faction, name="Guild"), table.character()
    member, stranger = table.npc(faction=guild), table.npc("Other")
    table.post("npcs:faction-remember", guild.pk, **GRUDGE, character=isolde.pk)
    for route in ("npcs:page", "loyalty:hireling"):
        assert "Grudge against Isolde : burned the barn" in words(table.get(route, member.pk))
        assert "Grudge against" not in words(table.get(route, stranger.pk))
    table.post("npcs:memory", Memory.objects.get().pk, **GRUDGE, settled="on")
    assert "settled" in words(table.get("loyalty:hireling", member.pk))
    assert "settled" in words(table.get("npcs:faction", guild.pk))


def test_an_offer_shows_memories_of_that_character_and_of_the_party(table):
    npc, isolde, corvin = table.npc(), table.character(), table.character(name="Corvin")
    for character, what in ((isolde, "hers"), (corvin, "his"), (None, "ours")):
        table.do(remember, holder=npc, character=character, what=f"deed of {what}")
    context = {"npc": npc, "character": isolde, "campaign": table.campaign}
    shown = render_to_string("npcs/memories.html", context)
    assert [f"deed of {what}" in shown for what in ("hers", "his", "ours")] == [True, False, True]


def test_a_consequence_is_on_the_home_page_from_its_day_until_played_out(table):
    def is_due():
        return "The reeve calls" in words(table.get("home")).split("Consequences GM only")[-1][:20]

    later = {"consequence": "The reeve calls", "due": "in 2 weeks"}
    table.post("npcs:remember", table.npc().pk, **GRUDGE, **later)
    memory = Memory.objects.get()
    table.advance(13)
    assert not is_due()
    table.advance(1)
    assert is_due()
    table.post("npcs:play-out", memory.pk)
    assert not is_due()
    table.post("npcs:memory", memory.pk, **GRUDGE, **later | {"due": "tomorrow"})
    table.advance(1)
    assert is_due()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"consequence": "War"}, "Say when"),
        ({"due": "today"}, "Say what"),
        ({"consequence": "War", "due": "yesterday"}, "before the deed"),
        ({"happened": "in 3 days"}, "lies ahead"),
    ],
)
def test_a_memorys_dates_must_make_sense(table, fields, cause):
    assert cause in words(table.post("npcs:remember", table.npc().pk, **GRUDGE, **fields))
    assert not Memory.objects.exists()


def test_a_link_shows_from_both_ends_until_it_is_cut(table):
    mara, zoe = table.npc(), table.npc("Zoë")
    table.post("npcs:tie", mara.pk, relation="Led by", other="zoe")
    assert "Led by Zoë" in words(table.get("npcs:page", mara.pk))
    assert "Leads Mara" in words(table.get("npcs:page", zoe.pk))
    assert "a link already" in words(table.post("npcs:tie", zoe.pk, relation="Leads", other="Mara"))
    table.post("npcs:cut", Tie.objects.get().pk)
    assert "Leads Mara" not in words(table.get("npcs:page", zoe.pk))


def test_the_link_form_suggests_names_as_they_are_typed(table):
    mara = table.npc()
    for name in (*(f"Aaron {number}" for number in range(40)), "Zoë"):
        table.npc(name, description="one of Zoë’s")
    headers = HTMX | {"HX-Target": "preview"}
    answer = table.client.post(table.url("npcs:tie", mara.pk), {"other": "zoe"}, headers=headers)
    assert re.findall(r'<option value="(.+?)"', answer.text) == ["Zoë"]


@pytest.mark.parametrize(
    ("other", "cause"), [("Mara", "Nobody else"), ("Ann", "Nobody is"), ("Twin", "2 NPCs are")]
)
def test_a_link_needs_one_other_person(table, other, cause):
    table.npc("Twin")
    table.npc("twin")
    assert cause in words(table.post("npcs:tie", table.npc().pk, relation="Kin of", other=other))


def test_two_factions_cannot_share_a_name(table):
    table.post("npcs:add-faction", name="Légion")
    assert "called legion already" in words(table.post("npcs:add-faction", name="legion"))
