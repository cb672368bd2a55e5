import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.house_rules.presets import PRESETS
from campaign.sample.fights import prepare_fight
from combat.models import Encounter, Fighter
from combat.rules.hack100 import weapons_of
from loyalty.services.contracts import station
from npcs.models import NPC
from npcs.rules.sheets.hack100 import Hack100Sheet, Item, Rating
from npcs.rules.sheets.statline import D20Sheet
from npcs.services.people import set_health
from tests.factories import PELL
from tests.sample import sample_table
from tests.table import Table, signed_in, words

from .scene import Scene, fill_in

GOBLIN = Hack100Sheet(
    base=20,
    abilities=(Rating("Hand-to-Hand", 30), Rating("Toughness", 30)),
    equipment=(Item("leather armour", -1), Item("spear", 3)),
)
WOLF = Hack100Sheet(base=30, specialisms=(Rating("Bite", 40, 3),))


@pytest.fixture
def scene(table):
    scene = Scene(table)
    scene.character("Ann", max_health=20)
    scene.press("party/")
    scene.add("Brigand", max_health=8, visibility="full")
    scene.add("Sniper", max_health=8)
    scene.initiative(Ann=15, Brigand=10, Sniper=20)
    return scene


def turn(scene):
    fight = scene.fight
    return fight.encounter.round, str(fight.current)


def test_the_party_comes_in_one_click_with_the_hirelings_who_are_present(table):
    isolde = table.character()
    table.hire(isolde)
    table.hire(isolde, {"name": "Pikes"}, headcount=12)
    table.do(station, contracts=[table.hire(isolde, PELL)], whereabouts="stationed")
    scene = Scene(table)
    scene.press("party/")
    scene.press("party/")
    rows = [(each.name, each.kind, each.size) for each in scene.fight.everyone]
    assert rows == [("Isolde", "character", 1), ("Oda", "individual", 1), ("Pikes", "band", 12)]


def test_turns_go_by_initiative_and_pass_over_the_fallen(scene):
    seen = []
    for _ in range(4):
        scene.press("next/")
        seen.append(turn(scene))
    assert seen == [(1, "Sniper"), (1, "Ann"), (1, "Brigand"), (2, "Sniper")]
    scene.send("harm/", "Brigand", hits="8")
    scene.press(f"{scene.seat('Sniper')}/remove/")
    scene.press("next/")
    assert turn(scene) == (3, "Ann")


def test_a_double_click_takes_one_turn(scene):
    scene.press("next/", key="one press")
    scene.press("next/", key="one press")
    assert turn(scene) == (1, "Sniper")


@pytest.mark.parametrize(
    ("preset", "faces"),
    [("d20", range(4, 24)), ("hack100", range(4, 14)), ("kaernest", range(5, 28))],
)
def test_initiative_follows_the_game(db, preset, faces):
    scene = Scene(Table(preset))
    scene.add("Thug", copies=150, initiative_bonus=3)
    scene.press("next/")
    rolled = {each.initiative for each in scene.fight.everyone}
    assert len(faces) - 4 <= len(rolled)
    assert rolled <= set(faces)


def test_d20_falls_at_zero_dies_at_minus_ten_and_healing_stops_at_full(scene):
    states = []
    for typed in ({"hits": "19"}, {"hits": "1"}, {"healing": "1"}, {"hits": "10"}, {"hits": "1"}):
        scene.send("harm/", "Ann", **typed)
        states.append(scene["Ann"].status)
    assert states == ["fighting", "down", "fighting", "down", "dead"]
    scene.send("harm/", "Brigand", hits="3", healing="50")
    assert scene["Brigand"].damage == 0


def test_healing_does_not_raise_the_dead(scene):
    scene.send("harm/", "Brigand", hits="18")
    assert "Brigand is dead" in words(scene.attempt("harm/", "Brigand", healing="20"))
    assert scene["Brigand"].status == "dead"


def test_whoever_fell_by_a_mistyped_health_gets_up_when_it_is_put_right(scene):
    scene.send("harm/", "Brigand", hits="9")
    scene.send("edit/", "Brigand", max_health=18)
    assert scene["Brigand"].status == "fighting"


def test_a_hack100_weapon_needs_no_damage_bonus():
    sheet = Hack100Sheet(specialisms=(Rating("Peck", 60, 0),), equipment=(Item("sling", 0),))
    assert weapons_of(sheet)[:2] == [("Peck", 0, "Peck"), ("sling", 0, "")]


def test_a_bands_members_fall_one_at_a_time_with_nothing_spilt(scene):
    scene.add("Pikes", "band", size=5, max_health=6)
    scene.send("harm/", "Pikes", hits="4, 4, 30, 2")
    assert (scene["Pikes"].standing, scene["Pikes"].damage) == (3, 2)


@pytest.mark.parametrize(
    ("hits", "cause"), [("-5", "without a minus"), ("lots", "not dice"), ("1,000", "as 1000")]
)
def test_unclear_damage_is_refused(scene, hits, cause):
    assert cause in words(scene.attempt("harm/", "Ann", hits=hits))


def test_the_dice_box_takes_any_expression(scene):
    scene.press("dice/", dice="3d1 - 1d1 + 5")
    assert scene.last.text == "3d1-1d1+5 comes to 7."
    assert "is not dice" in words(scene.press("dice/", dice="fireball"))


def test_an_old_blow_can_be_undone_without_undoing_the_turns_since(scene):
    scene.press("next/")
    scene.send("harm/", "Brigand", hits="5")
    blow = scene.table.entries()[0]
    scene.press("next/")
    scene.table.undo(blow)
    assert (scene["Brigand"].damage, turn(scene)) == (0, (1, "Ann"))


def test_a_closed_encounter_takes_no_more_blows_and_gives_none_back(scene):
    scene.send("harm/", "Brigand", hits="5")
    blow = scene.table.entries()[0]
    scene.send("end/")
    assert "is over" in words(scene.attempt("harm/", "Brigand", hits="1"))
    assert scene.table.built_on(blow)


def test_a_prepared_encounter_begins_from_the_sheets_as_they_are_then(scene):
    table = scene.table
    scene.add_npc(table.npc("Ogre", stats=D20Sheet(hit_points=30)))
    table.do(set_health, npc=NPC.objects.get(), health=11)
    scene.send("harm/", "Ann", hits="5")
    fill_in(table, table.url("combat:fighter", scene["Ann"].character_id), max_health=25)
    scene.press("next/")
    assert (scene["Ogre"].damage, scene["Ann"].damage, scene["Ann"].max_health) == (19, 5, 25)


def test_a_fighting_sheet_keeps_all_that_was_typed(table):
    url = table.url("combat:fighter", table.character().pk)
    typed = {"agility": "45%", "equipment": "sword [+3], mail [-2]", "wounds": "Gash, Burn"}
    fill_in(table, url, feats=["Dodge"], weapon_damage="1D8 + 3", **typed)
    first = table.snapshot()
    assert fill_in(table, url).status_code == 200
    assert table.snapshot() == first
    fighter = Fighter.objects.get()
    assert (fighter.weapon_damage, fighter.wounds) == ("1d8+3", ["Gash", "Burn"])


@pytest.fixture
def den(db):
    scene = Scene(Table("hack100"))
    scene.add_npc(scene.table.npc("Goblin", stats=GOBLIN))
    scene.add_npc(scene.table.npc("Wolf", stats=WOLF), side="others")
    return scene


@pytest.mark.parametrize(
    ("faces", "damage"),
    [((38, 29), 5), ((12, 29), 0), ((11, 29), 3), ((25, 25), 0), ((7, 90), 2), ((41, 2), 0)],
)
def test_a_hack100_bite_is_the_tens_digit_with_weapon_and_armour(den, faces, damage):
    den.roll("attack", "Wolf", *faces)
    assert den["Goblin"].damage == damage


def test_a_hack100_missile_is_a_plain_roll(den):
    den.roll("attack", "Goblin", 21, mode="missile")
    den.roll("attack", "Goblin", 20, mode="missile")
    assert (den["Wolf"].max_health, den["Wolf"].damage) == (12, 5)


def test_the_goblin_is_unconscious_at_zero_and_dead_at_minus_five(den):
    den.roll("attack", "Wolf", 38, 29)
    den.roll("attack", "Wolf", 38, 29)
    assert den["Goblin"].status == "down"
    den.roll("attack", "Wolf", 25)  # unopposed now
    assert (den["Goblin"].damage, den["Goblin"].status) == (14, "down")
    den.send("harm/", "Goblin", hits="1")
    assert den["Goblin"].status == "dead"


def test_an_npcs_own_rolls_open_from_their_card(den):
    url = den.table.url("npcs:check", den["Wolf"].npc_id, "task")
    assert f"{url}?stat=Bite" in den.get("2/").text


def test_a_ruled_hit_asks_for_its_damage(den):
    assert "no tens digit" in words(den.roll("attack", "Wolf", ruling="wins"))
    den.roll("attack", "Wolf", ruling="wins", damage=4)
    assert den["Goblin"].damage == 4


def test_players_follow_what_is_revealed_and_never_a_hidden_turn(scene):
    player = signed_in(scene.table.add_player().user)

    def seen():
        return words(player.get(scene.table.url("combat:encounters")))

    assert "The ford" not in seen()
    scene.press("next/")
    opening = seen()
    assert "Round 1 Ann Their turn Party 20 of 20 Brigand Foes Unhurt" in opening
    scene.press("next/")
    assert seen() == opening
    scene.send("harm/", "Brigand", hits="5")
    scene.press("next/")
    last = seen()
    assert "Brigand Their turn Foes Badly hurt" in last
    scene.press("next/")
    assert seen() == last
    scene.press("reveal/", seat=scene.seat("Sniper"), visibility="named")
    assert "Round 2 Sniper Their turn Ann" in seen()
    scene.send("clocks/new/", name="Fuse", size=6, visibility="named")
    scene.send("clocks/new/", name="Door", size=4, visibility="full")
    assert "Fuse Door 0 of 4" in seen()
    scene.send("end/")
    assert "The ford" not in seen()


@pytest.mark.parametrize("preset", PRESETS)
def test_the_sample_encounter_runs_to_its_end_and_undoes_to_nothing(db, preset):
    table = sample_table(preset, weeks=1)
    before, number = table.snapshot(), table.campaign.revision
    scene = Scene(table, prepare_fight(table.campaign, table.gm))
    for _ in range(20):
        assert scene.press("next/").status_code == 200
    for each in scene.fight.everyone:
        assert scene.get(f"{each.seat}/").status_code == 200
        scene.send("edit/", each.name)
        scene.send("harm/", each.name, hits="4 9", wound="Gash")
    scene.send("end/")
    assert Encounter.objects.get(pk=scene.key).closed
    for entry in table.entries():
        if entry.number > number:
            table.undo(entry)
    assert table.snapshot() == before


def test_query_counts_do_not_grow_with_combatants_or_the_log(db):
    def counts(hirelings, turns):
        table = sample_table(weeks=1, hirelings=hirelings)
        scene = Scene(table, prepare_fight(table.campaign, table.gm))
        for _ in range(turns):
            scene.press("next/")
        volley = f"{scene.seat('Salt raiders')}/volley/"
        found = []
        for action in (
            scene.get,
            lambda: scene.get(volley),
            lambda: scene.get("end/"),
            lambda: scene.press("next/"),
            lambda: scene.press("1/harm/", hits="1"),
            lambda: table.player.get(table.url("combat:encounters")),
        ):
            with CaptureQueriesContext(connection) as queries:
                action()
            found.append(len(queries))
        return found

    assert counts(7, 2) == counts(30, 20)
