from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.models import Roll
from campaign.core.rules.checks import Term
from campaign.core.rules.refusal import Refusal
from npcs.rules.hack100 import opposed_roll, task_outcome, task_roll
from npcs.rules.sheets.hack100 import Hack100Sheet, Item, Rating
from npcs.rules.text import entries
from tests.table import words

from .helpers import GOBLIN, WOLF, enter, named


def test_the_goblin(table):
    assert enter(table, "hack100", **GOBLIN).block.text.splitlines() == [
        "Goblin [20%]: short and green",
        "Background & Motivation: Guards the lair",
        "Abilities & Specialisms: Hand-to-Hand 30%; Toughness 30%; Wolf Handling 60%",
        "Innate Characteristics: Night vision",
        "Health: 10",
        "Movement: 12",
        "Equipment: leather armour [-1], spear [+3], 1d5 coins, silver brooch (stolen)",
        "Notes: Raided the village",
    ]


def test_the_wolf(table):
    wolf = enter(table, "hack100", **WOLF)
    assert (wolf.max_health, wolf.stats.movement) == (12, 15)
    assert wolf.stats.specialisms == (Rating("Bite", 40, 3),)


@pytest.mark.parametrize(("toughness", "willpower", "health"), [(47, 35, 14), (5, 0, 1)])
def test_health(toughness, willpower, health):
    abilities = (Rating("Toughness", toughness), Rating("Willpower", willpower))
    assert Hack100Sheet(abilities=abilities).max_health == health


def test_a_changed_sheet_keeps_the_damage_taken(table):
    goblin = enter(table, "hack100", **GOBLIN)
    table.post("npcs:health", goblin.pk, health=7)
    table.post("npcs:sheet", goblin.pk, "hack100", **GOBLIN | {"willpower": 40})
    goblin.refresh_from_db()
    assert (goblin.health, goblin.max_health) == (11, 14)
    assert "has 14 when unhurt" in words(table.post("npcs:health", goblin.pk, health=15))


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Mail [−2]; axe (+2)\r\n\r\nbow +1,", [Item("Mail", -2), Item("axe", 2), Item("bow", 1)]),
        ("2D6 + 1 coins, d4 darts [1]", [Item("coins", None, "2d6+1"), Item("darts", 1, "1d4")]),
        ("1,000 coins, bag (salt, tea)", [Item("1,000 coins"), Item("bag (salt, tea)")]),
        ("arrows (20), two-handed axe", [Item("arrows (20)"), Item("two-handed axe")]),
    ],
)
def test_equipment_as_people_type_it(text, items):
    assert [Item.parse(entry) for entry in entries(text)] == items


@pytest.mark.parametrize(
    "text", ["Bite 40 +3", "Bite: 40 % (+3)", "Bite - 40% [3]", "Bite [40%] [+3]"]
)
def test_a_specialism_as_people_type_it(text):
    assert Rating.parse(text) == Rating("Bite", 40, 3)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"specialisms": "Bite"}, "needs a name and a percentage"),
        ({"specialisms": "Bite 400%"}, "at most 200%"),
        ({"specialisms": "Bite 40, bite 50"}, "twice"),
        ({"specialisms": "hand to hand 40%"}, "one of the ten abilities"),
        ({"specialisms": "Bite 40% Claw 30%"}, "comma"),
        ({"specialisms": "Bite -40%"}, "at least 0%"),
        ({"equipment": "mail [-2] axe [+2]"}, "two damage modifiers"),
        ({"equipment": "1d0 coins"}, "sides"),
    ],
)
def test_a_bad_entry_is_named(table, fields, cause):
    assert cause in words(table.post("npcs:add-with-sheet", "hack100", name="Wolf", **fields))


@pytest.mark.parametrize("kind", [Item, Rating])
@given(text=st.text("ab d126%[]()+-,:", max_size=16))
def test_what_is_read_is_written_so_that_it_reads_the_same(kind, text):
    read = []
    with suppress(Refusal):
        read = [kind.parse(entry) for entry in entries(text)]
    assert [kind.parse(entry) for entry in entries(", ".join(map(str, read)))] == read


def test_quantities_are_rolled_once(table):
    goblin = enter(table, "hack100", **GOBLIN)
    assert Item("3 coins") in goblin.stats.rolled(lambda sides: 3).equipment
    table.post("npcs:quantities", goblin.pk)
    assert named(table, "Goblin").stats.equipment[2] in [Item(f"{n} coins") for n in range(1, 6)]


@pytest.mark.parametrize(
    ("face", "value", "outcome"),
    [
        (30, 30, "success"), (31, 30, "failure"), (22, 30, "critical"), (33, 30, "fumble"),
        (5, -20, "success"), (6, 0, "failure"), (95, 140, "success"), (96, 140, "failure"),
        (99, 140, "fumble"), (100, 140, "fumble"),
    ],
)  # fmt: skip
def test_task_rolls(face, value, outcome):
    assert task_outcome(face, value).key == outcome


def test_the_odds_at_60():
    odds = task_roll("Goblin", (Term("Wolf Handling", 60),)).odds()
    assert list(odds.values()) == [Fraction(ways, 100) for ways in (5, 55, 35, 5)]


@pytest.mark.parametrize(
    ("ours", "theirs", "outcome"),
    [
        (11, 29, "critical"), (50, 22, "loses"), (2, 80, "wins"), (25, 24, "wins"),
        (24, 25, "loses"), (24, 24, "loses"), (70, 44, "wins"), (80, 70, "wins"),
        (66, 70, "fumble"),
    ],
)  # fmt: skip
def test_opposed_rolls_at_60_against_30(ours, theirs, outcome):
    check = opposed_roll("Goblin", (Term("", 60),), "Wolf", (Term("", 30),))
    assert check.resolve([ours], [theirs]).key == outcome


def test_a_clicked_ability_is_rolled_with_its_difficulty(table):
    goblin = enter(table, "hack100", **GOBLIN)
    assert "?stat=Hand-to-Hand" in table.get("npcs:page", goblin.pk).text
    inputs = {"stat": "Hand-to-Hand", "difficulty": "easy"}
    assert "Success 46%" in words(table.get("npcs:check", goblin.pk, "task", **inputs))
    table.post("npcs:roll", goblin.pk, "task", **inputs, **{"die-0-0-0": "00"})
    roll = Roll.objects.get()
    assert (roll.outcome, roll.target["total"]) == ("fumble", 50)


@pytest.mark.parametrize(("order", "said"), [("plain", "Wolf obeys"), ("extreme", "does not obey")])
def test_a_handler_commands_their_beast(table, order, said):
    goblin, _ = enter(table, "hack100", **GOBLIN), enter(table, "hack100", **WOLF)
    table.post("npcs:tie", goblin.pk, relation="Handles", other="wolf")
    faces = {"die-0-0-0": 25, "die-0-1-0": 28}  # above the goblin's base, within the wolf's
    assert said in words(table.post("npcs:roll", goblin.pk, "command", order=order, **faces))


def test_a_command_needs_a_beast_and_an_extreme_one_its_willpower(table):
    goblin = enter(table, "hack100", **GOBLIN)
    assert "Link them to one first" in words(table.post("npcs:roll", goblin.pk, "command"))
    table.post("npcs:tie", table.npc("Hound").pk, relation="Handled by", other="Goblin")
    refused = table.post("npcs:roll", goblin.pk, "command", order="extreme")
    assert "Hound needs a Hack100 sheet" in words(refused)
