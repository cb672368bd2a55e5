"""Healing makes nobody worse, and a status that the GM set holds."""

from itertools import product

import pytest

from combat.rules.vitals import SETTABLE_STATUSES
from combat.services.removal import remove
from loyalty.services.contracts import record_death
from npcs.rules.sheets.statline import D20Sheet
from npcs.services.people import set_health

from .scene import Scene, fill_in


@pytest.fixture
def scene(table):
    scene = Scene(table)
    scene.ann = scene.character("Ann", max_health=20)
    scene.press("party/")
    return scene


def put_ann(scene, health, status):
    scene.send("harm/", "Ann", hits=20 - health)
    scene.send("edit/", "Ann", status=status)


def test_someone_ruled_down_at_minus_thirteen_is_healed_and_not_killed(scene):
    put_ann(scene, -13, "down")
    scene.send("harm/", "Ann", healing="2")
    assert (scene["Ann"].status, "dies" in scene.last.text) == ("down", False)
    scene.send("harm/", "Ann", healing="12")
    assert scene["Ann"].status == "fighting"


@pytest.mark.parametrize(
    ("health", "status"),
    list(product([10, -3, -13], ["fighting", "down", "withdrawn", "routed", "surrendered"])),
)
def test_a_ruled_status_holds_through_all_but_a_blow(scene, health, status):
    table = scene.table
    scene.add("Brigand")
    put_ann(scene, health, status)
    for change in (
        lambda: scene.send("harm/", "Ann", healing="1"),
        lambda: scene.send("harm/", "Ann", hits="0"),
        lambda: fill_in(table, table.url("combat:fighter", scene.ann.pk), max_health=19),
        lambda: scene.send("edit/", "Ann", max_health=21),
        lambda: scene.press("next/"),
    ):
        change()
        assert scene["Ann"].status == status


@pytest.mark.parametrize(
    ("health", "ruled", "then"),
    [(10, "down", "down"), (-3, "fighting", "down"), (-13, "down", "dead"), (10, "dead", "dead")],
)
def test_a_blow_may_worsen_a_ruled_status_and_never_betters_it(scene, health, ruled, then):
    put_ann(scene, health, ruled)
    scene.send("harm/", "Ann", hits="1")
    assert scene["Ann"].status == then


def test_a_mistyped_health_fells_but_does_not_kill(scene):
    scene.send("harm/", "Ann", hits="15")
    scene.send("edit/", "Ann", max_health=2)
    assert scene["Ann"].status == "down"
    assert "In the fight → Down" in scene.last.text
    scene.send("edit/", "Ann", max_health=20)
    assert scene["Ann"].status == "fighting"


def test_a_sheet_that_crosses_zero_fells_and_raises(scene):
    url = scene.table.url("combat:fighter", scene.ann.pk)
    fill_in(scene.table, url, damage=40)
    assert scene["Ann"].status == "down"
    fill_in(scene.table, url, damage=19)
    assert scene["Ann"].status == "fighting"


def test_begin_leaves_a_sleeper_down_though_their_sheet_has_changed(scene):
    ogre = scene.table.npc("Ogre", stats=D20Sheet(hit_points=30))
    scene.add_npc(ogre)
    scene.send("edit/", "Ogre", status="down")
    scene.table.do(set_health, npc=ogre, health=25)
    scene.press("next/")
    assert (scene["Ogre"].damage, scene["Ogre"].status) == (5, "down")


def test_begin_keeps_a_corpse_that_the_gm_has_stood_up(scene):
    ghoul = scene.table.npc("Ghoul")
    scene.add_npc(ghoul)
    scene.do(remove, combatants=[scene["Ghoul"]])
    scene.table.do(record_death, npc=ghoul, contract=None)
    scene.add_npc(ghoul)
    assert scene["Ghoul"].status == "dead"
    scene.send("edit/", "Ghoul", status="fighting")
    scene.press("next/")
    assert scene["Ghoul"].status == "fighting"


def test_a_band_that_was_put_to_sleep_is_woken_by_nothing(scene):
    scene.add("Pikes", "band", size=5, max_health=6)
    scene.send("edit/", "Pikes", status="down")
    for path, typed in [
        ("harm/", {"hits": "2"}),
        ("harm/", {"fallen": 2}),
        ("harm/", {"healing": "1"}),
        ("edit/", {"size": 6}),
    ]:
        scene.send(path, "Pikes", **typed)
        assert scene["Pikes"].status == "down"


def test_a_dead_band_is_not_bettered_by_a_blow(scene):
    scene.add("Pikes", "band", size=5)
    scene.send("edit/", "Pikes", status="dead")
    scene.send("harm/", "Pikes", fallen=5)
    assert scene["Pikes"].status == "dead"


def test_a_band_falls_with_its_last_member_and_rises_with_its_first(scene):
    scene.add("Pikes", "band", size=5)
    scene.send("harm/", "Pikes", fallen=5)
    assert scene["Pikes"].status == "down"
    scene.send("harm/", "Pikes", healing="1")
    assert scene["Pikes"].status == "fighting"


def test_removal_is_not_among_the_statuses(scene):
    offered = dict(scene.get("1/edit/").context["form"].fields["status"].choices)
    assert offered == SETTABLE_STATUSES
    assert scene.attempt("edit/", "Ann", status="removed").status_code == 422
