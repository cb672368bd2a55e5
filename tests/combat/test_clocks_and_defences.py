"""Whose clock a hit ticks, and what a defence costs."""

from fractions import Fraction

import pytest

from tests.table import Table, signed_in, words
from tests.tabs import Tab

from .scene import Scene


@pytest.fixture
def scene(db):
    """Kai in seat 1, against the Thug and the Boss."""
    scene = Scene(Table("shinobi"))
    scene.character("Kai", chakra=9)
    scene.press("party/")
    scene.add("Thug")
    scene.add("Boss")
    scene.send("conflict/", difficulty="high")
    scene.press("next/")
    return scene


def hit(scene, **inputs):
    scene.roll("action", "Kai", ruling="cost", **{"opponent": 2} | inputs)
    return [clock.ticks for clock in scene.fight.clocks]


def test_a_new_clock_is_its_owners_health_or_else_a_goal(scene):
    scene.send("clocks/new/", name="Alarm raised")
    scene.send("clocks/new/", name="Grit", owner=2)
    assert [clock.purpose for clock in scene.fight.clocks] == ["other", "health"]
    assert hit(scene) == [0, 1]


@pytest.mark.parametrize("opponent", [2, ""])
@pytest.mark.parametrize("purpose", ["health", "armour", "other"])
def test_a_hit_spares_the_scenes_clocks_and_anothers(scene, purpose, opponent):
    scene.send("clocks/new/", name="Alarm raised", purpose=purpose)
    scene.send("clocks/new/", name="Grit", purpose=purpose, owner=3)
    assert hit(scene, opponent=opponent) == [0, 0]


def test_the_gm_may_pick_any_clock_and_the_scenes_armour_shields_none(scene):
    scene.send("clocks/new/", name="Alarm raised", purpose="health")
    scene.send("clocks/new/", name="Gate", purpose="armour")
    scene.send("clocks/new/", name="Grit", owner=3)
    assert hit(scene, clock=1) == [1, 0, 0]
    assert hit(scene, clock=3) == [1, 0, 1]


def test_the_panel_says_which_clock_a_success_ticks(scene):
    assert "Thug has no health clock running" in words(scene.get("checks/action/1/"))
    scene.send("clocks/new/", name="Grit", owner=2)
    scene.send("clocks/new/", name="Mail", owner=2, purpose="armour")
    assert "A success ticks Mail (Thug’s armour)." in words(scene.get("checks/action/1/"))


def test_a_full_clock_fells_whoever_it_is_given_to(scene):
    scene.send("clocks/new/", name="Grit", size=1, purpose="health")
    scene.press("clocks/1/tick/")
    scene.send("clocks/1/", owner=2)
    assert scene["Thug"].status == "down"


def test_the_list_says_whose_each_clock_is(scene):
    scene.send("clocks/new/", name="Alarm raised", size=4, purpose="health")
    scene.send("clocks/new/", name="Grit", size=5, owner=2)
    scene.send("clocks/new/", name="Ritual", size=6, owner=3, purpose="other")
    page = words(scene.get())
    for line in ("0 of 4 · The scene’s −", "0 of 5 · Thug’s health", "0 of 6 · Boss’s −"):
        assert line in page


@pytest.mark.parametrize("visibility", ["hidden", "named", "full"])
def test_to_players_a_clock_passes_for_the_scenes_unless_its_owner_is_in_full(scene, visibility):
    player = signed_in(scene.table.add_player().user)
    scene.press("reveal/", seat=2, visibility=visibility)
    scene.send("clocks/new/", name="Grit", size=5, visibility="full")
    as_the_scenes = words(player.get(scene.table.url("combat:encounters")))
    scene.send("clocks/1/", owner=2, purpose="health")
    as_the_thugs = words(player.get(scene.table.url("combat:encounters")))
    told = "0 of 5 · Thug’s" if visibility == "full" else "0 of 5"
    assert as_the_thugs == as_the_scenes.replace("0 of 5", told)


@pytest.mark.parametrize(("face", "ruling"), [(3, ""), ("", "4")])
def test_a_defences_odds_headline_log_and_charge_agree(scene, face, ruling):
    scene.send("consequence/?at=1", by="", **{"harm-1": 1, "chakra": 1})
    [forecast] = scene.get("checks/defence/1/", pool=1).context["panel"].form.forecasts
    odds = {outcome.label: chance for outcome, chance in forecast.check.odds().items()}
    assert odds == {f"{6 - die + 1} chakra": Fraction(1, 6) for die in range(1, 7)}
    result = scene.roll("defence", "Kai", face, pool=1, ruling=ruling)
    assert result.context["results"][0].roll.label == "4 chakra"
    assert scene.last.text == "Kai defends for 4 chakra, leaving 5."
    assert scene["Kai"].chakra == 5


def test_a_defence_left_open_is_not_charged_for_a_dearer_consequence(scene):
    scene.send("consequence/?at=1", by="", **{"harm-1": 1})
    scene.send("consequence/?at=1", by="", **{"harm-1": 1, "chakra": 1})
    url = f"{scene.url}checks/defence/1/"
    tab = Tab(scene.table.client, url, f"{url}roll/")
    scene.press("consequence/1/take/")
    assert not tab.send()
    assert scene["Kai"].chakra == 9
