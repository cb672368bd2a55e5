import pytest

from combat.reads.prompts import read_prompts
from tests.table import Table

from .scene import Scene


def labels(scene):
    return [[action.label for action in prompt.actions] for prompt in read_prompts(scene.fight)]


@pytest.mark.parametrize(("preset", "asked"), [("shinobi", [["Set the difficulty"]]), ("d20", [])])
def test_only_a_game_that_wants_a_difficulty_asks_for_one(db, preset, asked):
    assert labels(Scene(Table(preset))) == asked


def test_the_pool_is_spent_once_the_fight_begins_and_threats_are_defended_in_order(db):
    scene = Scene(Table("shinobi"))
    for name in ("Kai", "Mateo", "Ren"):
        scene.character(name)
    scene.press("party/")
    scene.add("Rival")
    scene.send("conflict/", difficulty="medium")
    assert labels(scene) == [["Tension", "End by summary"]]
    scene.press("next/")
    assert "Consequence" in labels(scene)[0]
    for _ in range(2):
        scene.send("consequence/?at=1", effect=2, **{"harm-1": 1})
    assert labels(scene)[1:] == [["Defend", "Take it"], ["Take it"]]
