from io import StringIO

import pytest
from django.core.management import call_command

from campaign.core.models import Entry
from npcs.models import NPC
from npcs.rules.hit_dice import average, read_hit_dice
from npcs.rules.nouns import Fit, fit, singular
from npcs.rules.sheets.statline import OldSchoolSheet
from npcs.services.people import set_health
from npcs.services.ties import remember, save_faction
from tests.combat.scene import Scene
from tests.data.steps import exported, imported
from tests.table import HTMX, Table, signed_in, words

GNOLL = OldSchoolSheet(hit_dice="2", hit_points=9, armour_class=14, morale_score=8)
BLOCK = "Gnoll\nAC 5 [14], HD 2 (9hp), Att 1 × weapon (2d4), THAC0 18 [+1], ML 8"


def kind_in(table, name="Gnoll", stats=GNOLL, **fields):
    return table.npc(name, is_kind=True, stats=stats, **fields)


def names(rows):
    return sorted(rows.values_list("name", flat=True))


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("2", "2d8"),
        ("3+1*", "3d8+1"),
        ("9 + 3***", "9d8+3"),
        ("1-1", "1d8-1"),
        ("1–1", "1d8-1"),
        ("½", "1d4"),
        ("1/2*", "1d4"),
        ("1/2 d8+1", "1d4+1"),
        ("¼", "1d2"),
        ("2d8+2", "2d8+2"),
        ("4d10 + 8", "4d10+8"),
        ("2D8+2 (11 hp)", "2d8+2"),
        ("2d8+2 plus 1d10", "2d8+1d10+2"),
        ("1d4hp", "1d4"),
        ("1hp", "1"),
        ("2 HD", "2d8"),
        *((unclear, "None") for unclear in ("", "varies", "3 to 7", "3-7", "6/9/12", "0", "1/8d4")),
    ],
)
def test_hit_dice_are_read_as_they_are_written(written, dice):
    assert str(read_hit_dice(written)) == dice


def test_an_average_is_rounded_down():
    assert [average(read_hit_dice(each)) for each in ("2", "3+1", "½")] == [9, 14, 2]


@pytest.mark.parametrize(
    ("plural", "name"),
    [
        ("gnolls", "gnoll"),
        ("dire wolves", "dire wolf"),
        ("Men-at-arms", "Man-at-arms"),
        ("thieves", "thief"),
        ("harpies", "harpy"),
        ("zombies", "zombie"),
        ("witches", "witch"),
        ("horses", "horse"),
        ("lizardmen", "lizardman"),
        ("Knights of the Rose", "Knight of the Rose"),
    ],
)
def test_plurals(plural, name):
    assert singular(plural) == name
    assert fit(plural, name.upper()) == fit(name, plural) == Fit.INFLECTED


def test_a_kind_is_made_from_nothing_then_edited_archived_and_turned_back(table):
    assert table.open("npcs:add-kind", "d20").send(name="Wolf", hit_dice="2d8+4")
    wolf = NPC.kinds.get()
    assert table.open("npcs:sheet", wolf.pk, "d20").send(armour_class="14")
    assert table.open("npcs:edit", wolf.pk).send(tags="forest")
    assert "A kind of creature" in words(table.get("npcs:page", wolf.pk))
    for query in ("wolves", "forest"):
        assert "Wolf forest AC 14" in words(table.get("npcs:bestiary", q=query))
    table.post("npcs:archive-kind", wolf.pk)
    assert "Wolf" not in words(table.get("npcs:bestiary", q="wolf")).split("Bestiary")[-1]
    assert "AC 14" in words(table.get("npcs:bestiary", show="archived"))
    table.post("npcs:archive-kind", wolf.pk, restore="")
    table.post("npcs:turn-back", wolf.pk)
    assert names(NPC.objects.filter(archived=False)) == ["Wolf"]
    assert not NPC.kinds.exists()


def test_an_npc_without_a_past_becomes_the_kind_and_undo_brings_them_back(table):
    gnoll = table.npc("Gnoll", stats=GNOLL)
    before = table.snapshot()
    table.post("npcs:keep-as-kind", who=gnoll.pk)
    assert (NPC.kinds.get(), NPC.objects.count()) == (gnoll, 0)
    table.undo()
    assert table.snapshot() == before


@pytest.mark.parametrize(
    "past",
    [
        lambda table, npc: table.hire(table.character(), npc),
        lambda table, npc: table.do(remember, holder=npc, what="Was robbed"),
        lambda table, npc: Scene(table).add_npc(npc),
        lambda table, npc: table.post("npcs:mark", "reveal", who=npc.pk),
        lambda table, npc: table.do(set_health, npc=npc, health=1),
        lambda table, npc: table.post("loyalty:death", npc.pk),
    ],
)
def test_an_npc_with_a_past_stays_and_a_whole_copy_is_the_kind(table, past):
    gnoll = table.npc("Gnoll", stats=GNOLL)
    past(table, gnoll)
    for _ in range(2):
        table.post("npcs:keep-as-kind", who=gnoll.pk)
    kind = NPC.kinds.get()
    assert NPC.objects.get() == gnoll
    assert (kind.name, kind.stats, kind.health) == ("Gnoll", GNOLL, 9)
    assert (kind.dead, kind.revealed) == (False, False)


def test_making_a_kind_can_be_undone_and_redone(table):
    kind_in(table)
    made = Entry.objects.latest("number")
    table.undo(made)
    assert not NPC.with_kinds.exists()
    table.redo(made)
    assert NPC.kinds.get().stats == GNOLL


def test_turning_back_is_not_undone_from_under_what_the_person_has_done(table):
    gnoll, scene = kind_in(table), Scene(table)
    table.post("npcs:turn-back", gnoll.pk)
    turned = Entry.objects.latest("number")
    scene.add_npc(gnoll)
    assert list(table.built_on(turned)) == [Entry.objects.latest("number")]


def test_a_kind_is_nowhere_that_a_person_is(table):
    tribe = table.do(save_faction, name="The tribe")
    gnoll, _ = kind_in(table, faction=tribe), table.character()
    player = signed_in(table.add_player().user)
    table.post("npcs:mark", "reveal", every="on", show="all")
    assert "0 members" in words(table.get("npcs:factions"))
    for page in (
        table.get("npcs:list", show="all"),
        table.get("people:search", q="gno"),
        table.get("npcs:faction", tribe.pk),
        player.get(table.url("npcs:list")),
        player.get(table.url("people:search"), {"q": "gno"}),
    ):
        assert "Gnoll" not in page.text
    for route in (
        "loyalty:hireling",
        "loyalty:death",
        "loyalty:surrender",
        "npcs:health",
        "npcs:tie",
        "npcs:remember",
    ):
        assert table.get(route, gnoll.pk).status_code == 404
    assert table.post("npcs:mark", "reveal", who=gnoll.pk).status_code == 404
    assert player.get(table.url("npcs:page", gnoll.pk)).status_code == 404


def test_a_kind_takes_no_wound_on_its_sheet(db):
    tab = Table("kaernest").open("npcs:add-kind", "kaernest")
    assert not tab.send(name="Guard", wounds="Cut arm")
    assert "never hurt" in tab.words


def test_the_npc_list_says_nothing_of_a_bestiary_until_there_is_one(table):
    assert "estiary" not in table.get("npcs:list").text
    kind_in(table)
    assert "Bestiary" in table.get("npcs:list").text


def import_pasted(table, text, **ticks):
    data = {"pasted": text, **ticks}
    plan = table.client.post(table.url("preview-npcs"), data, headers=HTMX).context["plan"]
    table.post("import-npcs", plan=plan.digest, **data)
    return plan


def test_an_import_is_kept_as_kinds_and_knows_its_duplicates_among_them(table):
    table.npc("Gnoll")
    import_pasted(table, BLOCK, as_kinds="on")
    assert table.last_said() == "Imported 1 kind of creature: Gnoll."
    assert NPC.kinds.get().stats.hit_dice == "2"
    assert import_pasted(table, BLOCK, as_kinds="on").duplicates
    assert NPC.with_kinds.count() == 2


def test_a_hireling_is_not_imported_as_a_kind(table):
    plan = import_pasted(table, "Name,Employer\nOda,Isolde\nWolf,", as_kinds="on")
    assert "no employer" in plan.bad[0].fault
    assert names(NPC.with_kinds) == names(NPC.kinds) == ["Wolf"]


def test_the_command_imports_a_bestiary(table, tmp_path):
    (file := tmp_path / "monsters.txt").write_text(BLOCK)
    slug = table.campaign.slug
    call_command("importnpcs", file, "--campaign", slug, "--bestiary", stdout=StringIO())
    assert names(NPC.with_kinds) == names(NPC.kinds) == ["Gnoll"]


def test_an_export_keeps_kinds_and_their_rows(table):
    kind_in(table)
    Scene(table).send("npcs/", q="2 gnolls")
    copy = imported(exported(table.campaign))
    kind = NPC.kinds.get(campaign=copy)
    assert [row.creature for row in copy.combatant_set.all()] == [kind, kind]
