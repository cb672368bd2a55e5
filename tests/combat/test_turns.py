"""Whose turn it is: by side, out of order, and after someone is taken off the list."""

from collections import Counter
from random import Random

import pytest

from campaign.house_rules.presets import PRESETS
from combat.reads.player import read_scenes
from combat.services.fighters import set_fight_rules
from tests.table import Table, words

from .scene import Scene


def skirmish(table):
    scene = Scene(table)
    for name in ("Ann", "Bo"):
        scene.character(name, max_health=20)
    scene.press("party/")
    scene.add("Orc", max_health=8, visibility="full")
    scene.add("Wolf", max_health=8, visibility="full")
    return scene


@pytest.fixture
def sides(db):
    return skirmish(Table("bx"))


@pytest.fixture
def rows(table):
    scene = skirmish(table)
    scene.initiative(Ann=20, Orc=15, Bo=10, Wolf=5)
    scene.press("next/")
    return scene


def now(scene):
    fight = scene.fight
    return fight.encounter.round, " ".join(each.name for each in fight.acting)


def press_next(scene):
    scene.press("next/")
    return now(scene)


def test_one_press_passes_to_the_next_side_from_the_highest_die(sides):
    sides.add("Crow", side="others")
    sides.send("initiative/", party=2, foes=5, others=3)
    assert [press_next(sides) for _ in range(3)] == [(1, "Orc Wolf"), (1, "Crow"), (1, "Ann Bo")]
    assert press_next(sides)[0] == 2


def test_tied_sides_act_together(sides):
    sides.send("initiative/", party=4, foes=4)
    assert press_next(sides) == (1, "Ann Bo Orc Wolf")
    assert sides.last.text == "Round 1: The party and the foes act together."
    assert press_next(sides)[0] == 2


def test_each_round_every_side_rolls_a_d6_again(sides):
    rolls = {}
    for _ in range(80):
        number, _ = press_next(sides)
        rolls[number] = sides.fight.encounter.side_rolls
    for side in ("party", "foes"):
        assert {each[side] for each in rolls.values()} == {1, 2, 3, 4, 5, 6}


def test_real_dice_start_the_round_again_but_the_same_dice_do_not(sides):
    press_next(sides)
    sides.send("initiative/", party=7, foes=1)
    assert now(sides) == (1, "Ann Bo")
    press_next(sides)
    sides.send("initiative/")
    assert now(sides) == (1, "Orc Wolf")


def test_a_side_with_nobody_standing_has_no_turn(sides):
    sides.send("initiative/", party=6, foes=1)
    press_next(sides)
    sides.press("3-4/harm/", hits="8")
    assert press_next(sides) == (2, "Ann Bo")


@pytest.mark.parametrize("preset", PRESETS)
def test_any_game_goes_by_side_or_one_by_one(db, preset):
    scene = skirmish(Table(preset))
    scene.press("turn-order/", by="side")
    scene.send("initiative/", party=1, foes=6)
    assert press_next(scene) == (1, "Orc Wolf")
    scene.press("turn-order/", by="row")
    scene.initiative(Bo=99)
    assert now(scene) == (1, "Bo")


def test_turns_by_side_do_not_block_the_undo_of_a_blow(sides):
    press_next(sides)
    sides.send("harm/", "Orc", hits="5")
    blow = sides.table.entries()[0]
    for _ in range(4):
        press_next(sides)
    assert not sides.table.built_on(blow)


@pytest.mark.parametrize("visibility", ["hidden", "named"])
def test_players_learn_nothing_from_the_turn_of_a_side_that_they_cannot_see(sides, visibility):
    sides.add("Lurker", side="others", visibility=visibility)
    sides.send("initiative/", others=6, party=4, foes=2)
    press_next(sides)
    opening = read_scenes(sides.table.campaign)
    assert (opening[0].round, opening[0].whose_turn) == (1, "The party’s turn")
    press_next(sides)
    assert read_scenes(sides.table.campaign) == opening
    sides.send("initiative/", others=4, party=4, foes=2)
    assert read_scenes(sides.table.campaign) == opening
    press_next(sides)
    [seen] = read_scenes(sides.table.campaign)
    assert [each.name for each in seen.order if each.is_current] == ["Orc", "Wolf"]


def test_the_place_of_one_who_is_only_named_does_not_tell_their_side(sides):
    sides.add("Stranger", side="party", visibility="named")
    press_next(sides)
    assert read_scenes(sides.table.campaign)[0].order[-1].name == "Stranger"


def test_acting_early_skips_nobody_and_gives_no_second_turn(rows):
    rows.press(f"{rows.seat('Bo')}/turn/")
    assert now(rows) == (1, "Bo")
    assert [press_next(rows) for _ in range(3)] == [(1, "Orc"), (1, "Wolf"), (2, "Ann")]


def test_one_who_delayed_acts_late_and_the_foe_between_does_not_act_again(rows):
    press_next(rows)
    press_next(rows)
    turn = f"{rows.seat('Ann')}/turn/"
    assert "Ann has had a turn this round" in words(rows.press(turn))
    assert "Another turn" in words(rows.get(f"{rows.seat('Ann')}/"))
    rows.press(turn, again="1")
    assert [now(rows), press_next(rows)] == [(1, "Ann"), (1, "Wolf")]


def test_initiative_typed_in_a_round_goes_to_the_first_who_has_not_acted(rows):
    press_next(rows)
    rows.initiative(Ann=3, Orc=1, Bo=2, Wolf=4)
    assert [now(rows), press_next(rows), press_next(rows)] == [(1, "Wolf"), (1, "Bo"), (1, "Orc")]


def test_removing_whoever_is_acting_passes_the_turn_and_one_undo_brings_both_back(rows):
    rows.press(f"{rows.seat('Ann')}/remove/")
    assert now(rows) == (1, "Orc")
    rows.table.undo()
    assert now(rows) == (1, "Ann")


def test_removing_the_acting_side_passes_the_turn_but_removing_part_of_it_does_not(sides):
    sides.send("initiative/", party=1, foes=6)
    press_next(sides)
    sides.press("3/remove/")
    assert now(sides) == (1, "Wolf")
    sides.press("4/remove/")
    assert now(sides) == (1, "Ann Bo")


def test_removing_everyone_leaves_it_nobodys_turn(rows):
    rows.press("1-2-3-4/remove/")
    assert not rows.fight.is_someones_turn
    rows.add("Ghoul")
    assert press_next(rows) == (2, "Ghoul")


@pytest.mark.parametrize("seed", range(5))
def test_however_the_order_is_stirred_everyone_has_one_turn_a_round(rows, seed):
    chance, turns = Random(seed), Counter()
    names = [each.name for each in rows.fight.everyone]
    while (before := now(rows))[0] <= 4:
        stir = chance.choice(["next", "early", "retype"])
        if stir == "retype":  # the turn in hand is given back
            rows.initiative(**{name: chance.randint(1, 20) for name in names})
            continue
        rows.press("next/" if stir == "next" else f"{chance.randint(1, 4)}/turn/")
        turns[before] += now(rows) != before
    assert +turns == {(number, name): 1 for number in (1, 2, 3, 4) for name in names}


@pytest.mark.parametrize(
    ("preset", "setting", "by_side"),
    [("bx", "", True), ("d20", "", False), ("bx", "individual", False), ("d20", "side", True)],
)
def test_a_new_encounter_follows_the_campaigns_setting(db, preset, setting, by_side):
    table = Table(preset)
    table.do(set_fight_rules, initiative=setting)
    assert Scene(table).fight.encounter.by_side == by_side


def test_next_in_a_tab_that_is_behind_skips_nobody(sides):
    sides.send("initiative/", party=6, foes=1)
    press_next(sides)
    shown = sides.get().context["fight"].moment
    sides.press("next/", seen=shown)
    assert "moved on" in words(sides.press("next/", seen=shown))
    assert now(sides) == (1, "Orc Wolf")
