import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.rules.checks import Term
from combat.reads.player import read_scenes
from combat.rules import conflicts, effects
from npcs.rules.sheets.shinobi import ShinobiSheet, Skill
from tests.table import Table, words

from .scene import Scene

SOLARIS = ShinobiSheet("complex", "jonin", skills=(Skill("Analyze", 5),))
AZAZEL = ShinobiSheet("complex", "chunin", "high", skills=(Skill("Conjuration", 4),))
FIREBALL = {"skill": "conjuration", "strengths": 1, "to_effect": 3}


@pytest.fixture
def scene(db):
    """Kai, Mateo and Ren in seats 1 to 3, against Azazel and Solaris."""
    scene = Scene(Table("shinobi"))
    for name in ("Kai", "Mateo", "Ren"):
        scene.character(name, chakra=8)
    scene.press("party/")
    for name, stats in {"Azazel": AZAZEL, "Solaris": SOLARIS}.items():
        scene.add_npc(scene.table.npc(name, stats=stats))
    scene.send("conflict/")
    scene.press("next/")
    return scene


def spend(scene, **typed):
    return scene.send("consequence/?at=1", **typed)


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (("low", 4), 3), (("low", 1), 1), (("medium", 4), 4), (("high", 4), 5),
        (("low", 4, 9), 4), (("high", 4, 9), 9), (("medium", 4, 2), 4),
        (("medium", 4, None, 3, 1), 1), (("medium", 4, None, 3, 2), 3), (("low", 2, 1, 9, 1), 1),
    ],
)  # fmt: skip
def test_the_action_limit(arguments, limit):
    assert conflicts.action_limit(*arguments) == limit


def test_the_odds_of_a_pool():
    def odds(dice):
        return list(conflicts.action_roll("", (Term("", dice),)).odds().values())

    assert odds(1) == [0, 0, Fraction(1, 6), Fraction(2, 6), Fraction(3, 6)]
    assert odds(3) == [Fraction(ways, 216) for ways in (1, 15, 75, 98, 27)]
    assert odds(0) == odds(-2) == [0, 0, Fraction(1, 36), Fraction(8, 36), Fraction(27, 36)]


@given(st.integers(0, 14), st.randoms())
def test_a_random_consequence_spends_exactly_its_effect(effect, chance):
    drawn = effects.draw(effect, lambda sides: chance.randint(1, sides))
    assert effects.cost_of(effects.MENU[key] for key in drawn) == effect


@pytest.mark.parametrize(
    ("difficulty", "losses"),
    [("low", [0, 1, 1, 1]), ("medium", [0, 0, 1, 1]), ("high", [0, 0, 0, 1])],
)
def test_which_rolls_cost_the_opposition_an_action(scene, difficulty, losses):
    scene.send("conflict/", difficulty=difficulty)
    found = []
    for faces in ((5, 1, 1), (6, 1, 1), (6, 6, 1), (6, 6, 6)):
        before = scene.fight.actions_left
        scene.roll("action", "Kai", faces, pool=3, opponent="")
        found.append(before - scene.fight.actions_left)
        scene.table.undo()
    assert found == losses


def test_a_jonin_with_five_points_takes_four_dice_or_as_much_effect(scene):
    facing = {"pool": 6, "opponent": 5, "skill": "Analyze", "effect": 3}
    assert "Dice 2, Effect 3" in words(scene.get("checks/action/2/", **facing))
    assert "Dice 4, Effect 1" in words(scene.get("checks/action/2/", **facing, to_effect=2))
    assert "Dice 6, Effect 0" in words(scene.get("checks/action/2/", **facing, to_effect=4))
    assert "no more can go" in words(scene.get("checks/action/2/", **facing, to_effect=5))


def test_a_roll_short_of_six_offers_a_consequence_while_actions_last(scene):
    scene.send("conflict/", difficulty="low", actions=1)
    assert "Spend an action" in words(scene.roll("action", "Kai", (4, 2), opponent=""))
    assert scene.last.roll.sides[0]["total"] == 4
    spend(scene, **{"harm-1": 1})
    assert "no consequence" in words(scene.roll("action", "Kai", (1, 2), opponent=""))
    assert "no action left" in words(scene.attempt("consequence/", **{"harm-1": 1}))


def test_a_round_has_an_opening_a_timer_unspent_actions_and_a_refill(scene):
    assert "4 of 4 actions left High difficulty 10 s Count again Opening action" in words(
        scene.get()
    )
    scene.send("consequence/?occasion=opening", **{"move-15": 1})
    assert "Opening action" not in words(scene.get())
    for _ in range(3):
        scene.press("next/")
    assert scene.last.text == "The round ends with 3 actions unspent."
    scene.send("consequence/?occasion=unspent")  # at random, and at someone not yet pressed
    assert [str(each.target) for each in scene.fight.pending] == ["Kai", "Mateo"]
    scene.press("next/")
    assert "Round 2 · Undo last Kai’s turn Defend Next turn 4 of 4" in words(scene.get())
    scene.send("conflict/", difficulty="low")
    assert "data-timer" not in scene.get().text


def test_the_pool_shrinks_as_their_numbers_fall(scene):
    scene.add("Thieves", "band", size=6)
    scene.send("conflict/", shrinks=2)
    scene.send("harm/", "Thieves", fallen=5)
    assert (scene.fight.action_limit, scene.fight.actions_left) == (2, 2)


def test_a_pool_outside_its_difficulty_is_refused_and_a_huge_one_warned_of(scene):
    assert "1 to 3" in words(scene.attempt("conflict/", difficulty="low", actions=4))
    scene.send("conflict/", actions=7)
    assert "over twice" in scene.last.text


def test_azazels_fireball_is_effect_six_and_cannot_be_overspent(scene):
    bought = {"harm-2": 1, "move-30": 1, "disarmed": 1, "harm_name": "burn"}
    refused = scene.attempt("consequence/?at=1", **FIREBALL, **bought, pinned=1)
    assert "costs 7 Effect, and there is 6" in words(refused)
    assert scene.fight.actions_left == 4
    spend(scene, **FIREBALL, **bought)
    scene.press("consequence/1/take/")
    assert (scene["Kai"].wounds, scene["Kai"].conditions) == (["Level 2 burn"], ["Disarmed"])
    assert scene.press("consequence/1/take/").status_code == 404


def test_a_defence_costs_six_less_the_highest_die_and_cancels_all_but_auto_hits(scene):
    spend(scene, **FIREBALL, **{"auto-hit": 1, "chakra": 1, "defence": 1, "pinned": 1})
    scene.roll("defence", "Kai", (2, 4), pool=3)
    kai = scene["Kai"]
    assert (kai.chakra, kai.wounds, kai.conditions) == (5, ["Level 1 harm"], [])
    assert "nothing to defend against" in words(scene.roll("defence", "Kai", 6, pool=1))


def test_rank_and_skill_left_as_dice_weaken_the_defence(scene):
    spend(scene, skill="Conjuration", **{"harm-2": 1})
    scene.roll("defence", "Kai", (6, 1), pool=3)  # no dice left: the lower of two
    assert scene["Kai"].chakra == 3


def test_what_is_bought_must_fit_every_target(scene):
    scene.send("edit/", "Ren", position=1)
    refused = scene.attempt("consequence/", targets=[1, 3], **{"harm-2": 1})
    assert "there is 1 against Ren" in words(refused)
    spend(scene, targets=[1, 3], own_item="Blinded by sand")
    assert [str(each.target) for each in scene.fight.pending] == ["Kai", "Ren"]
    assert scene.fight.actions_left == 3


def test_position_ticks_and_penalties_are_applied(scene):
    scene.send("edit/", "Kai", position=4)
    spend(scene, strengths=9, position=2, hindered=1, minor=2, standard=1, pinned=1)
    scene.press("consequence/1/take/")
    assert (scene["Kai"].position, scene["Kai"].conditions) == (5, ["Cannot move"])
    assert [clock.ticks for clock in scene.fight.clocks] == [2, 2]
    for effect in (1, 2):
        scene.roll("action", "Kai", 4, pool=1, opponent="", effect=2)
        assert f"Effect {effect}." in scene.last.text
    scene.press("next/")
    assert scene["Kai"].conditions == []


def test_armour_comes_first_ticks_do_not_overflow_and_phases_wait(scene):
    assert "9 for a quick fight, 15 for a long" in words(scene.get("clocks/new/"))
    scene.send("clocks/new/", name="Health", size=3, owner=4)
    scene.send("clocks/new/", name="Plate", size=2, owner=4, purpose="armour")
    scene.send("clocks/new/", name="Skeletons", size=3, owner=4, waiting="on")

    def strike(effect, **inputs):
        scene.roll("action", "Kai", 5, effect=effect, **inputs)
        return [clock.ticks for clock in scene.fight.clocks]

    assert strike(1, pierces="on") == [1, 0, 0]
    assert strike(5) == [1, 2, 0]
    assert strike(5) == [3, 2, 0]
    assert strike(5) == [3, 2, 0]
    assert scene["Azazel"].is_active
    scene.press("clocks/3/begin/")
    assert strike(3) == [3, 2, 3]
    assert scene["Azazel"].status == "down"


def test_a_conflict_ends_by_summary_and_keeps_the_chakra_spent(scene):
    spend(scene, **{"harm-1": 1})
    scene.roll("defence", "Kai", 4)
    scene.send("end/", summary="The rest scatter.")
    assert scene.last.text == "The ford is over. The rest scatter."
    later = Scene(scene.table)
    later.press("party/")
    assert later["Kai"].chakra == 6


def test_a_blank_effect_is_one_and_a_piercing_blow_spares_armour(scene):
    scene.send("clocks/new/", name="Plate", size=4, purpose="armour", owner=4)
    scene.roll("action", "Kai", ruling="success", effect="")
    assert scene.fight.clock(1).ticks == 1
    scene.roll("action", "Kai", ruling="success", pierces="on")
    assert scene.fight.clock(1).ticks == 1


def test_changing_a_health_clock_fells_or_lifts_its_owner(scene):
    scene.send("clocks/new/", name="Health", size=1, owner=4)
    scene.send("clocks/new/", name="Second wind", size=4, owner=4, waiting="on")
    scene.press("clocks/1/tick/")
    scene.send("clocks/2/", removed="on")
    assert scene["Azazel"].status == "down"
    scene.send("clocks/1/", size=3)
    assert scene["Azazel"].status == "fighting"


def test_a_foe_whose_health_is_a_clock_takes_no_damage_beside_it(scene):
    scene.send("clocks/new/", name="Health", size=6, owner=4)
    assert "tick those under Clocks" in words(scene.press("4/harm/", hits="5"))
    assert scene["Azazel"].damage == 0


def test_a_foe_whose_health_is_a_clock_is_never_called_unhurt(scene):
    scene.send("clocks/new/", name="Health", size=6, owner=4)
    scene.press("clocks/1/tick/")
    scene.press("reveal/")
    assert re.search(r"Azazel Foes \S+ 5 of 6", words(scene.get()))
    [seen] = read_scenes(scene.table.campaign)
    assert [each.state for each in seen.order if each.name == "Azazel"] == [""]


def test_each_target_loses_an_opportunity_of_their_own(scene):
    spend(scene, targets=[1, 2], opportunity=1)
    for number in (1, 2):
        scene.press(f"consequence/{number}/take/")
    assert [clock.ticks for clock in scene.fight.clocks] == [1, 1]


def test_a_consequence_starts_from_the_skill_that_was_rolled_against(scene):
    rolled = scene.roll("action", "Kai", ruling="failure", opponent=5, skill="Analyze")
    [follow_up] = rolled.context["results"][0].follow_ups
    assert "defence dice −4" in words(scene.table.client.get(follow_up.url))


def test_the_next_move_is_a_defence_that_is_due_or_else_the_turns_roll(scene):
    assert "Kai’s turn Roll Next turn" in words(scene.get())
    spend(scene, **{"harm-1": 1})
    assert "Kai’s turn Defend Next turn" in words(scene.get())
