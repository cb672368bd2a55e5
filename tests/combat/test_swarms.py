from fractions import Fraction

import pytest

from campaign.core.rules.checks import total
from combat.reads.prompts import morale_url
from combat.rules.swarms import BREAKS, Swarm
from loyalty.models import EventKind
from npcs.models import Tie
from npcs.rules.sheets.kaernest import KaernestSheet
from npcs.services.ties import tie_npcs
from tests.table import Table, words

from .scene import Scene

BENEFITS = {"coordinated": "on", "raised": "Finesse", "static_bonus": 2, "advantage": "The wall"}


@pytest.fixture
def scene(db):
    scene = Scene(Table("kaernest"))
    scene.add("Captain", max_health=10)
    ratings = {"evasion": 3, "against_authority": 3, "against_fear": 1}
    scene.send("add/swarm/", name="Guards", leader=1, **ratings, **BENEFITS)
    return scene


def prompted(scene, name):
    """The check that the tracker's prompt opens."""
    url = morale_url(scene.fight, [scene[name]])
    assert url.replace("&", "&amp;") in scene.get().text
    return scene.table.client.get(url).context["panel"].form.forecasts[0].check


def test_static_values_are_twelve_and_the_ratings_and_any_benefits():
    swarm = Swarm(evasion=3, observation=2, raised="Finesse", static_bonus=2)
    assert (total(swarm.defense), total(swarm.watchfulness)) == (18, 16)
    assert (total(swarm.fractured().defense), total(swarm.fractured().watchfulness)) == (15, 14)
    assert Swarm(raised="Presence").morale == (3, 2)


def test_a_swarm_can_be_rated_like_an_npc(scene):
    sheet = KaernestSheet(finesse=2, evasion=1, shield=1, discipline=2, morale=1)
    scene.send("add/swarm/", name="Watch", like=scene.table.npc("G", stats=sheet).pk)
    assert (total(scene["Watch"].swarm.defense), scene["Watch"].swarm.morale) == (16, (4, 2))


def test_working_together_gives_a_bonus_die_until_they_fracture(scene):
    scene.roll("swarm", "Guards", (1, 6, 7))
    assert (scene.last.roll.sides[0]["total"], scene.last.roll.outcome) == (16, "success")
    scene.send("break/", "Guards")
    scene.roll("swarm", "Guards", (6, 7))
    assert (scene.last.roll.sides[0]["total"], scene.last.roll.outcome) == (15, "failure")


def test_a_fallen_leader_prompts_the_check_against_authority_and_rolls_nothing(scene):
    scene.send("harm/", "Captain", hits="10")
    assert scene.last.roll is None
    # At +3, with one bonus die for the wall, and none for coordination or the leader.
    expected = [Fraction(97, 1728), Fraction(625, 864), Fraction(377, 1728), Fraction(1, 432)]
    assert list(prompted(scene, "Guards").odds().values()) == expected


def test_a_second_cause_does_not_hide_the_first(db):
    scene = Scene(Table("bx"))
    scene.add("Captain", max_health=10)
    scene.send("add/band/", name="Guards", size=10, leader=1)
    scene.send("harm/", "Captain", hits="10")
    scene.send("harm/", "Guards", fallen=5)
    assert "Guards : their leader is lost; down to half strength" in words(scene.get())


def test_terror_prompts_once_against_fear_with_the_leaders_die_and_the_conditions(scene):
    scene.send("conditions/", "Guards", conditions=["Terrified"], other="shaken")
    [side] = prompted(scene, "Guards").sides
    assert (total(side.terms), str(side.dice)) == (1, "3d12, best 2")
    scene.press("fight-on/2/?trigger=terror")
    scene.send("conditions/", "Guards", other="Muddy")
    assert "Check morale" not in words(scene.get())


def test_a_failure_fractures_it_and_can_end_the_scene(scene):
    result = words(scene.roll("morale", "Guards", (7, 7)))
    assert "Withdraw Rout Surrender" in result
    assert total(scene["Guards"].swarm.defense) == 15
    assert "morale has failed" in words(scene.get())
    response = scene.send("give-way/?who=2&how=routed", ends_scene="on")
    assert f"{scene.url}end/" in response["HX-Trigger"]
    assert {each.status for each in scene.fight.everyone} == {"routed"}


def test_meeting_the_td_holds_it_together(scene):
    scene.roll("morale", "Guards", (7, 8))
    assert (scene["Guards"].fracture, scene["Guards"].wavering) == ("", False)


@pytest.mark.parametrize("cause", BREAKS)
def test_each_of_the_four_causes_breaks_it(scene, cause):
    scene.send("break/", "Guards", cause=cause)
    assert "Fractured swarm" in words(scene.get())
    assert "Defense 15" in words(scene.get())
    scene.send("break/", "Guards", cause="")
    assert "Defense 18" in words(scene.get())
    assert "Fractured" not in words(scene.get())


def test_losses_alone_prompt_nothing_on_2d12(scene):
    scene.send("harm/", "Guards", fallen=8)
    assert scene["Guards"].triggers == []


def test_on_2d6_the_first_death_and_half_strength_each_prompt_once(db):
    scene = Scene(Table("bx"))
    scene.add("Orcs", "band", size=8, morale_score=8)
    reasons = []
    for _ in range(6):
        scene.send("harm/", "Orcs", fallen=1)
        reasons.append("".join(cause["reason"] for cause in scene["Orcs"].triggers))
        scene.roll("morale", "Orcs", (4, 4))
    assert reasons == ["the first death", "", "", "down to half strength", "", ""]
    scene.roll("morale", "Orcs", (4, 5))
    assert scene["Orcs"].wavering


def test_on_2d6_a_death_prompts_the_rest_of_that_side_together(db):
    scene = Scene(Table("bx"))
    scene.add("Orc", copies=4, max_health=4)
    scene.add("Porter", side="party")
    scene.send("harm/", "Orc 1", hits="4")
    assert "Orc 2, Orc 3 and Orc 4 : the first death" in words(scene.get())
    assert scene["Porter"].triggers == []


def test_a_hirelings_loyalty_counts_and_the_check_goes_in_their_history(table):
    oda = table.hire(table.character())  # Respect +2
    scene = Scene(table)
    scene.press("party/")
    scene.roll("morale", "Oda", (6, 7))
    assert (scene.last.roll.sides[0]["total"], scene.last.roll.outcome) == (16, "holds")
    assert table.events(oda, kind=EventKind.CHECK)[-1].roll == scene.last.roll


def test_a_linked_leader_leads_in_a_fight_too(scene):
    boss, thug = (scene.table.npc(name) for name in ("Boss", "Thug"))
    scene.table.do(tie_npcs, npc=boss, kind=Tie.Kind.LEADER, other=thug)
    scene.add_npc(thug)
    scene.add_npc(boss)
    assert scene["Thug"].leader == scene["Boss"]


def test_a_hired_band_forms_a_swarm_with_its_own_ratings_loyalty_and_payroll(scene):
    table = scene.table
    pikes = table.npc("Pikes", stats=KaernestSheet(finesse=2, evasion=1, morale=3))
    contract = table.hire(table.character(), pikes, band=True)
    table.treat(contract, "saved")
    scene.press("party/")

    def odds():
        url = morale_url(scene.fight, [scene["Pikes"]])
        return table.client.get(url).context["panel"].form.forecasts[0].check.odds()

    as_a_band = odds()
    scene.send("edit/?as=swarm", "Pikes", coordinated="on")
    scene.press("next/")
    assert (scene["Pikes"].kind, total(scene["Pikes"].swarm.defense)) == ("swarm", 12 + 2 + 1)
    assert odds() == as_a_band
    scene.send("harm/", "Pikes", fallen=2)
    scene.send("end/")
    assert table.fresh(contract).headcount == 8
