"""What a conflict leaves for its aftermath: waiting consequences, and ticks."""

import pytest

from campaign.core.rules.checks import Term
from combat.models import Fighter, Purpose
from combat.rules.effects import MENU
from combat.services.clocks import save_clock
from combat.services.conflicts import impose
from npcs.services.ties import save_faction
from tests.table import Table

from .scene import Scene

HARM = next(key for key, item in MENU.items() if item.harm == 2 and not item.automatic)


@pytest.fixture
def scene(db):
    scene = Scene(Table("shinobi"))
    scene.table.hire(scene.character("Ann", wounds=["Scar"]))
    scene.press("party/")
    clan = scene.table.do(save_faction, name="The Clan")
    scene.add_npc(scene.table.npc("Thug", faction=clan))
    scene.send("conflict/", difficulty="high")
    scene.press("next/")
    return scene


def threaten(scene, name):
    budgets = {scene["Ann"]: (Term("Effect", 9),)}
    scene.do(
        impose, source="Thug", occasion="reaction", budgets=budgets, bought=[HARM], harm_name=name
    )


def test_waiting_consequences_reach_the_sheet_with_the_other_wounds(scene):
    scene.send("harm/", "Ann", wound="Gash")
    threaten(scene, "burn")
    threaten(scene, "cut")
    before = scene.table.snapshot()
    assert scene.proposals()[f"Ann takes the waiting consequence: {MENU[HARM].label}"]
    scene.send("end/")
    assert Fighter.objects.get().wounds == ["Scar", "Gash", "Level 2 burn", "Level 2 cut"]
    scene.table.undo()
    assert scene.table.snapshot() == before


def test_a_waiting_consequence_may_be_let_go(scene):
    threaten(scene, "burn")
    scene.send("end/", wounds=[])
    assert Fighter.objects.get().wounds == ["Scar"]


@pytest.mark.parametrize(
    ("purpose", "likely"), [(Purpose.HEALTH, True), (Purpose.ARMOUR, True), (Purpose.OTHER, False)]
)
def test_a_foe_harmed_only_by_ticks_bears_a_grudge(scene, purpose, likely):
    grudges = [f"{name}: a grudge against the party" for name in ("Thug", "The Clan")]
    scene.do(save_clock, name="Theirs", size=6, purpose=purpose, owner=scene["Thug"])
    assert [scene.proposals()[each] for each in grudges] == [False, False]
    scene.press("clocks/1/tick/")
    assert [scene.proposals()[each] for each in grudges] == [likely, likely]


def test_a_hireling_ticked_to_half_health_was_put_at_risk(scene):
    scene.do(save_clock, name="Hers", size=4, owner=scene["Oda"])
    found = []
    for _ in range(2):
        scene.press("clocks/1/tick/")
        found.append(scene.get("end/").context["form"].proposals["risked-2"].suggested)
    assert found == [False, True]
