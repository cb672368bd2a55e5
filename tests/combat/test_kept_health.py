"""The health at which a fight leaves someone is what their sheet then says."""

from random import Random

import pytest

from campaign.house_rules.presets import PRESETS
from combat.models import Fighter
from combat.rules.vitals import SETTABLE_STATUSES
from combat.services.removal import remove
from npcs.models import NPC
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.kaernest import KaernestSheet
from npcs.rules.sheets.registry import SHEETS
from npcs.rules.sheets.shinobi import ShinobiSheet
from npcs.rules.sheets.statline import D20Sheet, OldSchoolSheet
from npcs.services.people import set_health
from tests.table import Table

from .scene import Scene, fill_in


@pytest.fixture
def scene(table):
    scene = Scene(table)
    ann = scene.character("Ann", max_health=30)
    table.hire(ann, table.npc("Oda", stats=D20Sheet(hit_points=30)))
    table.hire(ann, {"name": "Pell"})
    table.hire(ann, {"name": "Pikes"}, band=True)
    scene.press("party/")
    return scene


def on_sheet(name):
    """Health now, and when unhurt."""
    if fighter := Fighter.objects.filter(character__name=name).first():
        most = fighter.max_health
        return most and most - fighter.damage, most
    return NPC.objects.values_list("health", "max_health").get(name=name)


def save_sheet(table, name, game, **typed):
    url = table.url("npcs:sheet", NPC.objects.get(name=name).pk, game)
    assert fill_in(table, url, **typed).status_code == 200


@pytest.mark.parametrize("name", ["Ann", "Oda"])
@pytest.mark.parametrize(
    ("hit", "ticked", "expected"),
    [
        (35, ("health", "wounds"), (15, 50)),
        (35, ("wounds", "health"), (15, 50)),
        (35, ("wounds",), (15, 30)),
        (5, ("wounds",), (30, 30)),
        (35, ("health",), (50, 50)),
    ],
)
def test_a_row_raised_from_thirty_to_fifty(scene, name, hit, ticked, expected):
    scene.send("edit/", name, max_health=50)
    scene.send("harm/", name, hits=hit)
    assert scene.proposals()[f"{name}: 50 health when unhurt, not 30"]
    assert scene.proposals()[f"{name}: health {50 - hit} of 50"]
    scene.send("end/", wounds=[f"{key}-{scene.seat(name)}" for key in ticked])
    assert on_sheet(name) == expected


def test_a_raised_health_goes_in_the_stat_block(scene):
    scene.send("edit/", "Oda", max_health=50)
    scene.send("end/")
    assert NPC.objects.get(name="Oda").stats.hit_points == 50


@pytest.mark.parametrize("name", ["Pell", "Pikes"])
def test_health_typed_on_an_unhurt_hirelings_row_is_kept(scene, name):
    scene.send("edit/", name, max_health=7)
    scene.send("end/")
    save_sheet(scene.table, name, "d20", armour_class=12)
    later = Scene(scene.table)
    later.press("party/")
    assert (on_sheet(name), later[name].max_health) == ((7, 7), 7)


def test_a_health_that_the_sheet_works_out_can_be_overruled_and_given_back(scene):
    table = scene.table
    scene.add_npc(wolf := table.npc("Wolf", stats=Hack100Sheet()))
    scene.send("edit/", "Wolf", max_health=20)
    scene.send("harm/", "Wolf", hits="5")
    scene.send("end/")
    save_sheet(table, "Wolf", "hack100", movement=18)
    assert on_sheet("Wolf") == (15, 20)
    fill_in(table, table.url("npcs:health", wolf.pk), max_health="")
    assert on_sheet("Wolf") == (7, 12)


@pytest.mark.parametrize("game", SHEETS)
def test_wounds_outlast_another_games_sheet(table, game):
    table.do(set_health, npc=table.npc("Oda", stats=D20Sheet(hit_points=30)), health=11)
    save_sheet(table, "Oda", game)
    save_sheet(table, "Oda", "d20")
    assert on_sheet("Oda") == (11, 30)


def test_wounds_outlast_a_blanked_health(table):
    table.do(set_health, npc=table.npc("Oda", stats=D20Sheet(hit_points=30)), health=11)
    save_sheet(table, "Oda", "d20", hit_points="")
    save_sheet(table, "Oda", "d20", hit_points=32)
    assert on_sheet("Oda") == (13, 32)


def test_the_unhurt_have_no_health_under_a_sheet_that_counts_none(table):
    table.npc("Oda", stats=D20Sheet(hit_points=30))
    save_sheet(table, "Oda", "shinobi")
    assert on_sheet("Oda") == (None, None)


STATS = {
    "Bare": None,
    "Blank": D20Sheet(),
    "Modern": D20Sheet(hit_points=14),
    "Old": OldSchoolSheet(hit_points=9),
    "Wolf": Hack100Sheet(),
    "Guard": KaernestSheet(hit_points=11),
    "Ninja": ShinobiSheet(),
}


def add_everyone(scene):
    scene.press("party/")
    scene.attempt("npcs/", npcs=list(NPC.objects.values_list("pk", flat=True)))


def act(scene, chance, first_entry):
    """One action by a GM who does not mind being refused."""
    if not (everyone := scene.fight.everyone):
        return add_everyone(scene)
    who, number = chance.choice(everyone), chance.randint(1, 14)

    def undo():
        own = [each for each in scene.table.entries() if each.number > first_entry]
        if own and not scene.table.built_on(target := chance.choice(own[:4])):
            scene.table.undo(target)

    actions = {
        lambda: scene.press(f"{who.seat}/harm/", hits=number): 6,
        lambda: scene.press(f"{who.seat}/harm/", healing=number): 3,
        lambda: scene.attempt(f"{who.seat}/edit/", max_health=3 * number): 3,
        lambda: scene.attempt(f"{who.seat}/edit/", status=chance.choice([*SETTABLE_STATUSES])): 2,
        lambda: scene.do(remove, combatants=[who]): 1,
        lambda: add_everyone(scene): 1,
        lambda: scene.press("next/"): 1,
        undo: 2,
    }
    return chance.choices(list(actions), list(actions.values()))[0]()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("preset", PRESETS)
def test_health_at_the_end_of_any_fight_is_what_the_sheet_then_says(db, preset, seed):
    chance, table = Random(f"{preset} {seed}"), Table(preset)
    scene = Scene(table)
    ann = scene.character("Ann", max_health=20, damage=4)
    scene.character("Bo")
    for name, stats in STATS.items():
        npc = table.npc(name, stats=stats)
        if npc.max_health and chance.random() < 0.5:
            table.do(set_health, npc=npc, health=chance.randint(-2, npc.max_health))
        if chance.random() < 0.5:
            table.hire(ann, npc)
    add_everyone(scene)
    first_entry = table.campaign.revision
    for _ in range(45):
        act(scene, chance, first_entry)
    counted = [each for each in scene.fight.everyone if each.max_health]
    ended = {each.name: (each.max_health - each.damage, each.max_health) for each in counted}
    scene.send("end/")

    for name, health in ended.items():
        # Hack100 works out a health that is written nowhere.
        assert on_sheet(name) == health or (preset, on_sheet(name)) == ("hack100", (None, None))
    later = Scene(table)
    later.press("party/")
    later.attempt("npcs/", npcs=list(NPC.objects.values_list("pk", flat=True)))
    rows = {name: later[name] for name in ended}
    assert {n: (c.max_health - c.damage, c.max_health) for n, c in rows.items()} == ended
