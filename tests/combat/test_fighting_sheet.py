"""A fighting sheet asks only what the campaign has a use for."""

import pytest

from combat.models import Fighter
from npcs.rules.sheets.hack100 import Hack100Sheet, Item, Rating
from npcs.rules.sheets.registry import dump
from npcs.rules.sheets.statline import D20Sheet
from tests.table import Table, words

from .scene import Scene, fill_in

ALWAYS = {"max_health", "initiative_bonus", "damage", "conditions", "wounds"}
ARMS = {"armour_class", "to_hit", "weapon_damage"}
HACK100 = {
    "hand_to_hand",
    "ranged",
    "agility",
    "toughness",
    "willpower",
    "specialisms",
    "equipment",
}


def sheet_in(preset, **stored):
    scene = Scene(Table(preset))
    scene.sheet = scene.table.url("combat:fighter", scene.character("Ann", **stored).pk)
    return scene


def asked(scene):
    return set(scene.table.client.get(scene.sheet).context["form"].fields) - ALWAYS


@pytest.mark.parametrize(
    ("preset", "fields"),
    [
        ("d20", ARMS | {"reflex", "feats"}),
        ("bx", ARMS),
        ("hack100", HACK100),
        ("shinobi", {"position", "chakra"}),
        ("kaernest", set()),
    ],
)
def test_it_shows_the_campaigns_game_and_keeps_the_others(db, preset, fields):
    hack100 = Hack100Sheet(abilities=(Rating("Agility", 45),), equipment=(Item("axe", 3),))
    stored = {"armour_class": 15, "to_hit": 2, "weapon_damage": "1d8", "reflex": 3, "chakra": 4}
    scene = sheet_in(preset, **stored, feats=["Dodge"], position=3, hack100=dump(hack100))
    before = Fighter.objects.values().get()
    assert asked(scene) == fields
    assert fill_in(scene.table, scene.sheet, max_health=9).status_code == 200
    assert Fighter.objects.values().get() == before | {"max_health": 9}


def test_what_an_open_encounter_needs_is_asked_until_it_ends(db):
    scene = sheet_in("kaernest")
    scene.add_npc(scene.table.npc("Orc", stats=D20Sheet()))
    assert asked(scene) == ARMS
    scene.add("Mob", "horde", size=9)
    scene.add_npc(scene.table.npc("Wolf", stats=Hack100Sheet()))
    scene.send("conflict/", difficulty="low")
    assert asked(scene) == ARMS | HACK100 | {"reflex", "feats", "position", "chakra"}
    scene.send("end/")
    assert asked(scene) == set()


@pytest.mark.parametrize("preset", ["d20", "bx", "hack100", "shinobi", "kaernest"])
def test_anything_may_be_left_blank(db, preset):
    scene = sheet_in(preset, damage=5)
    blanks = dict.fromkeys((ALWAYS | asked(scene)) - {"position", "feats"}, "")
    assert fill_in(scene.table, scene.sheet, **blanks).status_code == 200
    assert Fighter.objects.get().damage == 0


@pytest.mark.parametrize(
    ("field", "typed", "ascending"),
    [
        *[("armour_class", *each) for each in {"7": 12, "−3": 22, "0": 19, "10": 9}.items()],
        *[("armour_class", *each) for each in {"[10]": 10, "16": 16, "2 [17]": 17}.items()],
        *[("armour_class", *each) for each in {"4 [14]": 15, "5 [16]": 16}.items()],
        *[("to_hit", *each) for each in {"19": 0, "20": -1, "+2": 2, "-1": -1, "0": 0}.items()],
        *[("to_hit", *each) for each in {"[3]": 3, "17 [+1]": 2, "3 [+16]": 16}.items()],
    ],
)
def test_old_school_numbers_are_typed_either_way(db, field, typed, ascending):
    scene = sheet_in("bx", armour_class=14, to_hit=1)
    assert 'value="5 [14]"' in scene.table.client.get(scene.sheet).text
    fill_in(scene.table, scene.sheet, **{field: typed})
    assert getattr(Fighter.objects.get(), field) == ascending


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"armour_class": "plate"}, "is not a number"),
        ({"armour_class": "3 [12]"}, "do not add up to 19"),
        ({"armour_class": "500"}, "less than or equal to 99"),
        ({"to_hit": "2"}, "Type +2 for a bonus, or 2 [+17] for THAC0"),
    ],
)
def test_unclear_old_school_numbers_are_refused(db, typed, cause):
    scene = sheet_in("bx")
    assert cause in words(fill_in(scene.table, scene.sheet, **typed))
