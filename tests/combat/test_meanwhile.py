"""Sheets, contracts and rules go on changing while an encounter is open."""

import pytest

from combat.models import Fighter
from combat.services.fighters import save_fighter
from combat.services.removal import remove
from loyalty.services.contracts import change_terms, record_death
from loyalty.services.hiring import transfer
from loyalty.services.morale import set_conditions
from loyalty.services.terms import ContractTerms
from npcs.models import NPC
from npcs.rules.sheets.kaernest import KaernestSheet, Wound
from npcs.rules.sheets.statline import D20Sheet
from npcs.services import edit_npc
from npcs.services.people import set_health
from tests.table import words

from .scene import Scene


@pytest.fixture
def scene(table):
    scene = Scene(table)
    scene.ann = scene.character("Ann", max_health=30, chakra=8)
    scene.oda = table.hire(scene.ann, table.npc("Oda", stats=D20Sheet(hit_points=12)))
    scene.press("party/")
    return scene


def oda():
    return NPC.objects.get(name="Oda")


def test_the_fights_harm_is_added_to_what_the_sheet_has_by_then(scene):
    scene.press("next/")
    scene.send("harm/", "Oda", hits="3")
    scene.send("conditions/", "Oda", conditions=["Shaken"])
    scene.table.do(set_health, npc=oda(), health=5)
    scene.table.do(set_conditions, npc=oda(), conditions=["Cursed"])
    assert "Oda: Cursed, Shaken; health 2 of 12" in scene.proposals()
    scene.send("end/")
    assert (oda().health, oda().conditions) == (2, ["Cursed", "Shaken"])


def test_two_encounters_at_once_both_leave_their_mark(scene):
    other = Scene(scene.table, name="The mill")
    other.press("party/")
    for each, wound in ((scene, "Gash"), (other, "Burn")):
        each.send("conflict/")
        each.press("next/")
        each.send("harm/", "Ann", hits="5", wound=wound)
        each.send("edit/", "Ann", chakra=6)
    scene.send("end/")
    other.send("end/")
    ann = Fighter.objects.get()
    assert (ann.damage, ann.wounds, ann.chakra) == (10, ["Gash", "Burn"], 4)


def test_days_of_healing_are_not_taken_back(scene):
    scene.table.do(set_health, npc=oda(), health=4)
    scene.press("next/")
    scene.send("harm/", "Oda", hits="1")
    scene.table.advance(3)
    scene.send("end/")
    assert oda().health == 4 - 1 + 3


def test_a_wound_written_on_a_kaernest_sheet_stays(scene):
    scene.add_npc(guard := scene.table.npc("Guard", stats=KaernestSheet()))
    scene.send("harm/", "Guard", wound="Gash")
    scene.table.do(edit_npc, npc=guard, stats=KaernestSheet(wounds=(Wound("Limp"),)))
    scene.send("end/")
    assert NPC.objects.get(name="Guard").stats.wounds == (Wound("Limp"), Wound("Gash"))


def test_a_sheet_saved_in_mid_fight_loses_no_blow(scene):
    scene.press("next/")
    scene.send("harm/", "Ann", hits="5")
    scene.table.do(save_fighter, character=scene.ann, damage=5)
    assert scene["Ann"].damage == 10
    scene.send("end/")
    assert Fighter.objects.get().damage == 10


def test_one_death_does_not_kill_a_band_that_has_grown_since(scene):
    scene.press("next/")
    scene.send("edit/", "Oda", status="dead")
    scene.table.do(change_terms, contract=scene.oda, terms=ContractTerms(headcount=5))
    scene.send("end/")
    assert (oda().dead, scene.table.fresh(scene.oda).headcount) == (False, 4)


def test_whoever_died_while_it_lay_prepared_is_left_out(scene):
    table = scene.table
    scene.add("Brigand")
    table.do(record_death, npc=scene.oda.bond.npc, contract=scene.oda)
    table.post("loyalty:settle-estate", scene.ann.pk)
    scene.press("next/")
    assert [each.name for each in scene.fight.everyone] == ["Brigand"]


def test_whoever_was_dismissed_while_it_lay_prepared_is_left_out(scene):
    table = scene.table
    table.post("loyalty:end", scene.oda.pk, ending="dismissed")
    reunion = Scene(table, name="Reunion")
    reunion.send("npcs/", npcs=[oda().pk], side="party")
    for each in (scene, reunion):
        each.press("next/")
    assert [each.name for each in scene.fight.everyone] == ["Ann"]
    assert "and so left out: Oda." in words(scene.get())
    assert [each.name for each in reunion.fight.everyone] == ["Oda"]


def test_a_transferred_hireling_takes_it_up_with_their_new_employer(scene):
    table = scene.table
    scene.press("next/")
    scene.send("harm/", "Oda", hits="12")
    new = table.do(
        transfer, contract=scene.oda, employer=table.character(), party=False, settle=False
    )
    scene.send("end/")
    assert [bool(table.fresh(each).bond.lines) for each in (scene.oda, new)] == [False, True]


def test_nobody_comes_to_have_two_rows(scene):
    seat = scene.seat("Oda")
    scene.do(remove, combatants=[scene["Oda"]])
    removal = scene.table.entries()[0]
    scene.press("party/")
    assert scene.table.built_on(removal)
    assert [each.seat for each in scene.fight.seated if each.name == "Oda"] == [seat]
