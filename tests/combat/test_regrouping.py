import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.models import Encounter
from combat.services.clocks import save_clock
from npcs.models import NPC
from tests.npcs.test_bestiary import kind_in
from tests.table import Table, words

from .scene import Scene


@pytest.fixture
def scene(table):
    kind_in(table)
    return Scene(table)


@pytest.fixture
def spears(scene):
    """Ten hired, split into six and four."""
    contract = scene.table.hire(scene.table.character(), {"name": "Spears"}, headcount=10)
    scene.press("party/")
    scene.send("split/", "Spears", leaving=4, name="Flank")
    return contract


def numbers(scene):
    return {each.name: (each.standing, each.size) for each in scene.fight.everyone if each.is_group}


def merge(scene, *names):
    return scene.attempt(f"{'-'.join(str(scene.seat(name)) for name in names)}/merge/")


def copied(scene):
    scene.press("copy/")
    return Scene(scene.table, Encounter.objects.latest("added"))


@pytest.mark.parametrize("kind", ["band", "horde"])
def test_split_and_merge_keep_the_fallen_counted(scene, kind):
    scene.add("Orcs", kind, size=10)
    scene.send("harm/", "Orcs", hits="9, 9, 9")
    scene.send("split/", "Orcs")
    assert numbers(scene) == {"Orcs": (4, 7), "Orcs 2": (3, 3)}
    scene.send("harm/", "Orcs 2", hits="9")
    before = scene.table.snapshot()
    assert merge(scene, "Orcs 2").status_code == 200
    assert numbers(scene) == {"Orcs": (6, 10)}
    scene.table.undo()
    assert scene.table.snapshot() == before


def test_someone_must_stay(scene):
    scene.add("Orcs", "band", size=3)
    assert "at least one must be in each" in words(scene.attempt("split/", "Orcs", leaving=3))


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"kind": "horde"}, "different sorts of group"),
        ({"kind": "band", "side": "party"}, "different sides"),
        ({"kind": "band", "max_health": 30}, "differ in health"),
        ({"kind": "band", "status": "routed"}, "not both in the fight"),
        ({"kind": "individual"}, "is not a band"),
    ],
)
def test_unlike_groups_are_not_merged(scene, other, cause):
    scene.add("Orcs", "band", size=3)
    scene.add("Ogres", **other)
    assert cause in words(merge(scene, "Orcs", "Ogres"))
    assert len(scene.fight.everyone) == 2


def test_a_merge_keeps_the_turn_the_followers_and_the_clocks(scene):
    first, second = (scene.add(name, "band", size=3) for name in ("Orcs", "More"))
    scene.add("Pup", leader=first)
    scene.do(save_clock, name="Shields", size=4, owner=first)
    scene.initiative(Orcs=1, More=9, Pup=5)
    scene.press("next/")
    merge(scene, "Orcs", "More")
    fight = scene.fight
    assert (fight.current, fight.current.name) == (second, "Orcs")
    assert scene["Pup"].leader == fight.clocks[0].owner == second
    assert not scene["Pup"].triggers


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.sampled_from("shm"), st.integers(0, 9), st.integers(1, 4)), max_size=8)
)
def test_nobody_is_lost_or_gained(db, steps):
    scene, fallen = Scene(Table()), 0
    scene.add("Orcs", "band", size=12)
    for step, which, many in steps:
        groups = scene.fight.everyone
        group = groups[which % len(groups)]
        if step == "h" and group.standing:
            scene.send("harm/", group.name, fallen=min(many, group.standing))
            fallen += min(many, group.standing)
        elif step == "s":
            scene.attempt("split/", group.name, leaving=many)
        elif step == "m":
            merge(scene, group.name, groups[many % len(groups)].name)
        assert scene.fight.strength("foes") == (12, 12 - fallen, fallen)


@pytest.mark.parametrize(("from_six", "from_four", "left"), [(2, 1, 7), (0, 4, 6), (6, 1, 3)])
def test_a_split_band_comes_to_one_headcount(scene, spears, from_six, from_four, left):
    scene.press("next/")
    for name, fallen in (("Spears", from_six), ("Flank", from_four)):
        if fallen:
            scene.send("harm/", name, fallen=fallen)
    assert sum("risk" in label for label in scene.proposals()) == 1
    scene.send("end/")
    contract = scene.table.fresh(spears)
    assert (contract.headcount, contract.ended, contract.bond.npc.dead) == (left, None, False)


def test_a_split_band_that_is_wiped_out_dies_once(scene, spears):
    scene.send("harm/", "Spears", fallen=6)
    scene.send("harm/", "Flank", fallen=4)
    scene.send("end/")
    assert scene.table.fresh(spears).ending == "died"


def test_a_part_that_yields_leaves_the_rest_in_service(scene, spears):
    scene.send("give-way/", troops=[scene.seat("Flank")], how="surrendered")
    scene.send("end/")
    contract = scene.table.fresh(spears)
    assert (contract.headcount, contract.ended) == (6, None)


def test_a_split_made_in_preparing_holds_when_it_begins(scene, spears):
    scene.press("next/")
    assert numbers(scene) == {"Spears": (6, 6), "Flank": (4, 4)}


def test_unless_the_headcount_has_changed_since(scene, spears):
    assert scene.table.open("loyalty:terms", spears.pk).send(headcount="8")
    scene.press("next/")
    assert numbers(scene) == {"Spears": (8, 8)}


def test_one_becomes_a_person_with_the_kinds_sheet_and_the_rows_health(scene):
    scene.send("npcs/", q="2 gnolls")
    scene.send("edit/", "Gnoll 2", max_health=12)
    scene.press("next/")
    scene.send("harm/", "Gnoll 2", hits="5")
    scene.send("person/", "Gnoll 2", name="Grak")
    grak = NPC.objects.get()
    assert (grak.name, grak.health, grak.max_health) == ("Grak", 7, 12)
    assert (grak.stats.armour_class, grak.stats.hit_points, grak.morale_score) == (14, 12, 8)
    assert "of their own already" in words(scene.attempt("person/", "Grak", name="Again"))
    scene.send("harm/", "Grak", hits="2")
    scene.send("end/")
    assert (NPC.objects.get().health, NPC.kinds.get().health) == (5, 9)


def test_one_out_of_a_band_once_it_is_over(scene):
    scene.send("npcs/", q="5 gnolls", shape="band")
    scene.send("harm/", "Gnoll band", hits="9, 4")
    scene.send("end/")
    scene.send("person/", "Gnoll band", name="Grak")
    assert numbers(scene) == {"Gnoll band": (3, 4)}
    assert (NPC.objects.get().health, scene["Gnoll band"].damage) == (9, 4)
    scene.table.undo()
    assert (numbers(scene), NPC.objects.count()) == ({"Gnoll band": (4, 5)}, 0)


def test_the_last_of_a_band_is_the_hurt_one(scene):
    scene.send("npcs/", q="2 gnolls", shape="band")
    scene.send("harm/", "Gnoll band", hits="9, 4")
    scene.send("person/", "Gnoll band", name="Grak")
    assert NPC.objects.get().health == 5
    assert scene.fight.strength("foes") == (2, 1, 1)


def test_the_dead_become_nobody(scene):
    scene.send("npcs/", q="gnoll")
    scene.send("harm/", "Gnoll", hits="99")
    assert "Gnoll is dead" in words(scene.attempt("person/", "Gnoll", name="Grak"))


def test_the_aftermaths_captive_has_the_sheet_and_the_health_too(scene):
    scene.table.character()
    scene.send("npcs/", q="gnoll", printed="on")
    scene.send("harm/", "Gnoll", hits="4")
    scene.send("give-way/", troops=[1], how="surrendered")
    scene.send("end/", captives=["captive-1"])
    captive = NPC.objects.get()
    assert (captive.health, captive.stats.armour_class) == (5, 14)
    assert captive.bonds.held().exists()
    assert scene["Gnoll"].npc == captive


def test_a_copy_is_whole_unhurt_and_hidden_again(scene, spears):
    scene.send("npcs/", q="2 gnolls", printed="on")
    chief = scene.add("Chief", max_health=20)
    scene.add("Orcs", "band", size=5, leader=chief)
    scene.do(save_clock, name="Armour", size=4, owner=chief, visibility="full")
    scene.press("clocks/1/tick/")
    scene.press("reveal/")
    scene.press("next/")
    for name, hits in {"Gnoll 1": "99", "Gnoll 2": "3", "Orcs": "1, 1", "Flank": "1"}.items():
        scene.send("harm/", name, hits=hits)
    scene.send("person/", "Gnoll 2", name="Grak")
    scene.send("end/")
    again = copied(scene)
    fight = again.fight
    assert (fight.encounter.name, fight.encounter.round, fight.encounter.closed) == (
        "The ford 2",
        0,
        False,
    )
    assert numbers(again) == {"Spears": (9, 9), "Orcs": (5, 5)}  # one has left the payroll
    assert {(c.status, c.damage, c.initiative) for c in fight.seated} == {("fighting", 0, None)}
    assert {c.visibility for c in fight.seated if c.side == "foes"} == {"hidden"}
    assert (again["Gnoll 2"].npc, again["Gnoll 2"].max_health) == (None, 9)
    [clock] = fight.clocks
    assert (clock.ticks, clock.size, clock.visibility) == (0, 4, "hidden")
    assert clock.owner == again["Orcs"].leader == again["Chief"]
    again.press("next/")
    assert again.fight.encounter.round == 1


def test_a_copy_leaves_out_the_dead(scene):
    mara = scene.table.npc()
    scene.add_npc(mara)
    scene.table.post("loyalty:death", mara.pk)
    assert not copied(scene).fight.everyone


def test_a_prepared_encounter_is_discarded_and_undo_brings_it_back(scene):
    scene.press("discard/")
    assert scene.table.get("combat:encounters").context["page"].items == []
    scene.table.undo()
    assert scene.url in scene.table.get("combat:encounters").text


def test_one_that_has_begun_is_not_discarded(scene):
    scene.add("Ogre")
    scene.press("next/")
    assert "End it instead" in words(scene.press("discard/"))
    assert not scene.fight.encounter.closed
