"""Clearing a row from the list wipes out nothing that befell it."""

import pytest

from combat.services.splitting import split_group
from loyalty.models import Contract
from tests.table import Table

from .scene import Scene


@pytest.fixture
def scene(db):
    """Ann, her hireling Oda, and her ten Pikes, of whom four stand apart as the Wing."""
    scene = Scene(Table("bx"))
    ann = scene.character("Ann", max_health=20)
    scene.table.hire(ann)
    scene.table.hire(ann, {"name": "Pikes"}, headcount=10)
    scene.press("party/")
    scene.press("next/")
    fight = scene.fight
    scene.table.do(split_group, fight=fight, group=fight.at(3), leaving=4, name="Wing")
    return scene


def remove(scene, name):
    scene.press(f"{scene.seat(name)}/remove/")


def test_the_dead_who_were_cleared_away_still_die_in_the_aftermath(scene):
    scene.send("edit/", "Oda", status="dead")
    scene.send("harm/", "Wing", fallen=4)
    remove(scene, "Oda")
    remove(scene, "Wing")
    proposals = scene.proposals()
    assert proposals["Oda died"]
    assert proposals["Pikes lost 4, and the payroll drops to 6"]


def test_someone_added_by_mistake_leaves_no_trace(scene):
    remove(scene, "Oda")
    assert [label for label in scene.proposals() if "Oda" in label] == []


def test_whoever_is_added_again_returns_as_the_fight_left_them(scene):
    scene.send("harm/", "Ann", hits="12")
    remove(scene, "Ann")
    remove(scene, "Wing")
    scene.press("party/")
    rows = [(each.name, each.damage, each.standing) for each in scene.fight.everyone]
    assert rows == [("Ann", 12, 1), ("Oda", 0, 1), ("Pikes", 0, 6), ("Wing", 0, 4)]


def test_corpses_that_are_cleared_away_still_count_towards_half_strength(scene):
    scene.add("Gnoll", copies=6, max_health=1)
    reasons = []
    for number in (1, 2, 3):
        scene.send("harm/", f"Gnoll {number}", hits="1")
        reasons.append([each["reason"] for each in scene["Gnoll 6"].triggers])
        scene.press(f"fight-on/{scene.seat('Gnoll 6')}/?trigger=own")
        remove(scene, f"Gnoll {number}")
    assert reasons == [["the first death"], [], ["down to half strength"]]


@pytest.mark.parametrize("path", ["4/harm/", "3-4/conditions/", "checks/morale/4/roll/"])
def test_a_dialog_left_open_cannot_act_on_a_row_that_was_merged_away(scene, path):
    scene.send("3-4/merge/")
    assert scene.press(path, fallen=2, other="Prone").status_code == 404


def test_a_part_that_routs_may_desert_and_the_fallen_count_too(scene):
    scene.send("harm/", "Pikes", fallen=1)
    scene.send("give-way/", troops=[scene.seat("Wing")], how="routed")
    assert scene.proposals()["4 of Pikes fled, but stay on"]
    scene.send("end/", losses=["losses-3", "part-4-go"])
    assert Contract.objects.get(bond__npc__name="Pikes").headcount == 10 - 1 - 4


def test_a_band_that_splits_in_its_own_turn_gets_no_second_one(scene):
    scene.press("turn-order/", by="row")
    scene.initiative(Pikes=99, Wing=1, Ann=3, Oda=2)
    scene.send("split/", "Pikes", leaving=2, name="Van")
    scene.press("next/")
    assert scene.fight.current.name == "Ann"
