"""Whom a volley is shared among, and what its preview promises."""

import pytest

from tests.table import words
from tests.tabs import Tab

from .scene import Scene


@pytest.fixture
def scene(table):
    """Ann and Bo against 17 archers in seat 4, with a ferryman looking on."""
    scene = Scene(table)
    for name, side in {"Ann": "party", "Bo": "party", "Ferryman": "others"}.items():
        scene.add(name, side=side, max_health=99)
    scene.send("add/horde/", name="Archers", size=20)
    scene.send("harm/", "Archers", fallen=3)
    return scene


def dialog(scene, path="4/volley/"):
    return Tab(scene.table.client, scene.url + path)


def test_an_even_share_spares_a_bystander_who_is_given_no_number(scene):
    assert "Ferryman" not in dialog(scene).type(spread=6).words
    scene.send("volley/", "Archers", spread=3, faces="1 1 1")
    assert scene.last.working.splitlines()[1:] == ["At Ann: [1, 1]", "At Bo: [1]"]
    scene.send("volley/", "Archers", spread=2, faces="1 1 1", **{"at-3": 1})
    assert scene.last.working.splitlines()[-1] == "At Ferryman: [1]"


def test_a_horde_on_neither_side_shares_among_both(scene):
    scene.send("add/horde/", name="Rats", side="others")
    shown = dialog(scene, "5/volley/").type(spread=3).words
    assert all(f"{name}, 1 attack:" in shown for name in ("Ann", "Bo", "Archers"))


@pytest.mark.parametrize("typed", [{"spread": 400}, {"spread": 390, "at-1": 10}])
def test_the_preview_refuses_more_attacks_than_there_are_standing(scene, typed):
    assert dialog(scene).type(**typed).words == "Share out from 1 to 17 attacks, not 400."
    assert "Ann, 9 attacks" in dialog(scene).type(spread=17).words


def test_an_area_effect_is_not_previewed_over_more_than_are_standing(scene):
    assert dialog(scene, "4/blast/").type(caught=18).words == "Only 17 of them are standing."


def test_a_number_for_everyone_a_shared_one_and_a_mistyped_die_are_each_named(scene):
    typed = {"at-1": 1, "at-2": 1, "at-3": 1, "spread": 5, "faces": "x"}
    refused = scene.attempt("volley/", "Archers", **typed)
    assert refused.status_code == 422
    assert "Type the numbers that they show" in words(refused)
    assert "No enemy is left without a number" in words(refused)


def test_a_mistyped_number_is_not_previewed_as_a_blank_one(scene):
    assert dialog(scene).type(spread=6, **{"at-1": "2x"}).words == "Ann: Enter a whole number."


def test_a_mistyped_die_does_not_hold_up_the_odds(scene):
    assert "Ann, 3 attacks" in dialog(scene).type(spread=6, faces="x").words
