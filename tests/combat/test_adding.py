import pytest

from campaign.core.rules.notation import parse_notation
from combat.reads.player import read_scenes
from combat.rules.calls import read_call
from npcs.models import NPC
from npcs.rules.sheets.kaernest import KaernestSheet
from npcs.rules.sheets.statline import D20Sheet, OldSchoolSheet
from npcs.services.ties import save_faction
from tests.npcs.test_bestiary import kind_in
from tests.table import Table, words

from .scene import Scene, script


@pytest.fixture
def scene(db):
    table = Table("oldschool")
    for name in ("Gnoll", "Gnoll chief", "Wolf", "Dire wolf", "Man-at-arms", "Werewolf"):
        kind_in(table, name)
    return Scene(table)


def box(scene):
    return scene.table.open("combat:add-npcs", scene.key)


def names(scene):
    return [each.name for each in scene.fight.seated]


def load_dice(monkeypatch, *faces):
    roll = script(*faces)
    monkeypatch.setattr(
        "campaign.core.chance.random.Random.randint", lambda _, low, high: roll(high)
    )


@pytest.mark.parametrize(
    ("typed", "number", "name"),
    [
        ("6x gnoll", "6", "gnoll"),
        ("6 × gnoll", "6", "gnoll"),
        ("gnoll×6", "6", "gnoll"),
        ("6 xorn", "6", "xorn"),
        ("Twenty-five orcs", "25", "orcs"),
        ("a dozen orcs", "12", "orcs"),
        ("1,000 orcs", "1000", "orcs"),
        ("1d6 + 1 wolves", "1d6+1", "wolves"),
        ("wolf x 2d4", "2d4", "wolf"),
        *(
            (name, None, name)
            for name in ("Goblin 2", "Max 5", "Two-headed troll", "7th guard", "An", "Sixtus")
        ),
    ],
)
def test_reading_a_number_and_a_name(typed, number, name):
    assert read_call(typed) == (name, number and parse_notation(number))


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        *((each, "Gnoll") for each in ("6 gnolls", "gnoll x6", "six gnolls", "6 GNOLL", "6 gno")),
        ("6 Men-at-arms", "Man-at-arms"),
        ("6 men at arms", "Man-at-arms"),
        ("6 wolves", "Wolf"),
        ("6 dire wolves", "Dire wolf"),
    ],
)
def test_enter_adds_six_even_before_the_preview_catches_up(scene, typed, kind):
    assert box(scene).type(q="were").send(q=typed)
    assert names(scene) == [f"{kind} {number}" for number in range(1, 7)]
    assert {each.creature.name for each in scene.fight.seated} == {kind}


def test_the_number_and_each_ones_hit_points_are_rolled(scene, monkeypatch):
    kind_in(scene.table, "Goblin", OldSchoolSheet(hit_dice="1-1", hit_points=3))
    tab = box(scene).type(q="2d4 goblins")
    said = (
        "2d4 × Goblin, numbered, each with hit points rolled on 1d8-1. On the foes’ side, hidden."
    )
    assert f"Enter adds {said}" in tab.words
    load_dice(monkeypatch, 1, 2, 8, 1, 5)
    assert tab.send()
    assert [each.max_health for each in scene.fight.seated] == [7, 1, 4]
    assert "Goblin 1: 1d8-1 shows [8], for 7 hp" in scene.last.working


def test_the_printed_figure_if_the_gm_says_or_the_dice_are_unclear(scene):
    kind_in(scene.table, "Hydra", OldSchoolSheet(hit_dice="5 to 12", hit_points=40))
    scene.send("npcs/", q="2 gnolls", printed="on")
    scene.send("npcs/", q="hydra")
    assert [each.max_health for each in scene.fight.seated] == [9, 9, 40]


def test_latecomers_are_numbered_on(scene):
    for typed in ("2 gnolls", "gnoll", "2 gnolls"):
        scene.send("npcs/", q=typed)
    assert names(scene) == [f"Gnoll {number}" for number in range(1, 6)]


def test_rows_take_after_their_kind(table):
    pack = table.do(save_faction, name="The pack")
    kind_in(table, "Wolf", D20Sheet(hit_points=13, initiative=2, morale_score=8), faction=pack)
    scene = Scene(table)
    scene.send("npcs/", q="wolf")
    wolf = scene["Wolf"]
    assert (wolf.npc, wolf.faction, wolf.initiative_bonus, wolf.morale_score) == (None, pack, 2, 8)
    assert "hp 13" in words(scene.get("1/"))


@pytest.mark.parametrize(("shape", "health"), [("band", 9), ("swarm", 9), ("horde", None)])
def test_as_one_group(scene, shape, health):
    scene.send("npcs/", q="40 gnolls", shape=shape)
    group = scene[f"Gnoll {shape}"]
    assert (group.kind, group.size, group.standing, group.max_health) == (shape, 40, 40, health)
    assert scene.get().status_code == scene.get("1/").status_code == 200


def test_a_horde_has_its_kinds_armour_and_damage(table):
    kind_in(table, "Orc", D20Sheet(armour_class=13, attacks="Falchion +4 (2d4+4)"))
    scene = Scene(table)
    scene.send("npcs/", q="40 orcs", shape="horde")
    horde = scene["Orc horde"].horde
    assert (horde.armour_class, horde.melee_damage, horde.ranged_damage) == (13, "2d4+4", "")
    scene.send("edit/", "Orc horde", size=41)


def test_the_morale_check_reads_a_kinds_totals(db):
    scene = Scene(Table("kaernest"))
    kind_in(scene.table, "Guard", KaernestSheet())
    NPC.kinds.update(morale_against_authority=7, morale_against_fear=7)
    scene.send("npcs/", q="guard")
    scene.send("npcs/", q="9 guards", shape="swarm")
    assert scene["Guard swarm"].swarm.morale == (7, 7)
    assert "+7" in words(scene.get("checks/morale/1/"))
    assert scene.get("1/").status_code == 200


def test_nothing_that_befalls_them_reaches_the_kind(scene):
    before = list(NPC.kinds.order_by("pk").values())
    scene.send("npcs/", q="2 gnolls", printed="on")
    scene.press("next/")
    scene.send("harm/", "Gnoll 1", hits="99")
    scene.send("harm/", "Gnoll 2", hits="3")
    scene.send("conditions/", "Gnoll 2", other="Blind")
    assert not scene.proposals()
    scene.send("end/")
    assert list(NPC.kinds.order_by("pk").values()) == before


def test_a_name_that_matches_nothing_is_added_by_name(scene):
    scene.table.npc("Mara", notes="Hates bandits")
    tab = box(scene).type(q="3 bandits")
    assert "Enter adds 3 × Bandit, numbered, with no sheet." in tab.words
    assert tab.send()
    scene.send("npcs/", q="30 bandits", shape="band")
    assert names(scene) == ["Bandit 1", "Bandit 2", "Bandit 3", "Bandits"]


def test_the_same_box_finds_people_and_adds_nobody_twice(scene):
    for name in ("One Eye", "Captain Roake"):
        scene.table.npc(name)
    for typed in ("one eye", "roake"):
        scene.send("npcs/", q=typed)
    assert [each.npc.name for each in scene.fight.seated] == ["One Eye", "Captain Roake"]
    assert "in the encounter already" in words(scene.attempt("npcs/", q="roake"))


def test_ticks_outlast_their_search_and_overrule_the_best_match(scene):
    chief, mara = NPC.kinds.get(name="Gnoll chief"), scene.table.npc()
    tab = box(scene).type(q="2 gnolls", batches=f"2|{chief.pk}|").type(q="wolf", npcs=mara.pk)
    assert "Enter adds Mara. On the foes’ side, hidden. And 2 × Gnoll chief" in tab.words
    assert tab.send()
    assert names(scene) == ["Mara", "Gnoll chief 1", "Gnoll chief 2"]


def test_an_archived_kind_is_not_found(scene):
    scene.table.post("npcs:archive-kind", NPC.kinds.get(name="Werewolf").pk)
    assert "with no sheet" in box(scene).type(q="werewolf").words


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"q": ""}, "Type a name"),
        ({"q": "6"}, "Type a name"),
        ({"q": "0 gnolls"}, "at least one"),
        ({"q": "-2 gnolls"}, "at least one"),
        ({"q": "301 gnolls"}, "at most 300 rows"),
        ({"q": "2d0 gnolls"}, "A die has from 1"),
        ({"q": "gnolls", "shape": "band"}, "Say how many"),
        ({"q": "100001 gnolls", "shape": "horde"}, "at most 100,000"),
        ({"batches": "6|no-key|"}, "Find it again"),
    ],
)
def test_bad_input_is_named_before_and_after_enter(scene, typed, cause):
    tab = box(scene).type(**typed)
    assert cause in tab.words
    assert not tab.send()
    assert cause in tab.words
    assert not names(scene)


def test_a_hireling_added_late_joins_the_party_in_view(scene):
    oda, mara = scene.table.hire(scene.table.character()).bond.npc, scene.table.npc()
    scene.add("Ogre")
    scene.press("next/")
    tab = box(scene).type(npcs=[oda.pk, mara.pk])
    assert f"{oda}. On the party’s side, in view." in tab.words
    assert tab.send()
    assert (scene[oda.name].joined_in_service, scene["Mara"].side) == (True, "foes")
    [seen] = read_scenes(scene.table.campaign)[0].order
    assert (seen.name, seen.side) == (oda.name, "party")


@pytest.mark.parametrize(
    ("said", "placed"),
    [({"side": "foes"}, ("foes", "hidden")), ({"visibility": "hidden"}, ("party", "hidden"))],
)
def test_unless_the_gm_says_otherwise(scene, said, placed):
    oda = scene.table.hire(scene.table.character()).bond.npc
    scene.add_npc(oda, **said)
    assert (scene[oda.name].side, scene[oda.name].visibility) == placed
