"""Damage, healing and conditions for several rows at once, and conditions that wear off."""

import pytest

from tests.table import words

from .scene import Scene


@pytest.fixture
def scene(table):
    """Ann, then three gnolls in seats 2 to 4, on Ann's turn."""
    scene = Scene(table)
    scene.character("Ann", max_health=20)
    scene.press("party/")
    scene.add("Gnoll", copies=3, max_health=30)
    scene.initiative(**{"Ann": 9, "Gnoll 1": 3, "Gnoll 2": 2, "Gnoll 3": 1})
    scene.press("next/")
    return scene


def each(scene, field):
    return [getattr(row, field) for row in scene.fight.everyone]


def to_round(scene, number):
    while scene.fight.encounter.round < number:
        scene.press("next/")


def test_a_fireball_is_rolled_once_and_halved_for_those_who_saved(scene):
    scene.send("2-3-4/harm/", hits="4d6 + 1", halved=["3"])
    unhurt, first, saved, third = each(scene, "damage")
    assert (unhurt, saved, third) == (0, first // 2, first)
    assert 5 <= first <= 25
    scene.table.undo()
    assert each(scene, "damage") == [0, 0, 0, 0]


def test_healing_goes_to_all_and_stops_at_each_ones_full_health(scene):
    scene.send("1/harm/", hits="3")
    scene.send("2/harm/", hits="9")
    scene.send("1-2/harm/", healing="5")
    assert each(scene, "damage") == [0, 4, 0, 0]


def test_a_group_among_the_ticked_takes_one_hit_and_is_offered_no_healing(scene):
    scene.add("Pikes", "band", size=5, max_health=4)
    assert "healing" not in scene.get("1-5/harm/").context["form"].fields
    scene.send("1-5/harm/", hits="9")
    assert (scene["Ann"].damage, scene["Pikes"].standing) == (9, 4)


def test_a_condition_goes_to_all_and_leaves_what_only_some_have(scene):
    scene.send("2/conditions/", other="Prone")
    scene.send("2-3/conditions/", other="shaken")
    assert each(scene, "conditions") == [[], ["Prone", "Shaken"], ["Shaken"], []]
    scene.send("2-3/conditions/", conditions=[], lifted=["Prone"])
    assert each(scene, "conditions") == [[], [], [], []]


def test_a_timed_condition_covers_that_many_of_each_bearers_turns(scene):
    scene.send("1-2/conditions/", other="Stunned", rounds=2)
    assert "Stunned through round 2" in words(scene.get())
    to_round(scene, 3)  # the gnoll's turns were those of rounds 1 and 2, and Ann's had begun
    assert each(scene, "conditions")[:2] == [["Stunned"], []]
    assert "Stunned ends for Gnoll 1" in scene.last.text
    to_round(scene, 4)
    assert scene["Ann"].conditions == []
    scene.table.undo()
    assert scene["Ann"].conditions == ["Stunned"]


def test_a_condition_given_again_without_rounds_stays(scene):
    scene.send("2/conditions/", other="Stunned", rounds=1)
    scene.send("2/conditions/", other="stunned")
    to_round(scene, 3)
    assert scene["Gnoll 1"].conditions == ["Stunned"]


def test_rounds_without_a_condition_are_refused(scene):
    assert "Give a new condition" in words(scene.attempt("2/conditions/", rounds=3))


def test_a_timed_condition_does_not_outlast_the_fight(scene):
    scene.send("1/conditions/", other="Stunned", rounds=9)
    scene.send("1/conditions/", other="Cursed")
    [kept] = [label for label in scene.proposals() if label.startswith("Ann:")]
    assert "Cursed" in kept
    assert "Stunned" not in kept
