import pytest

from combat.sheets import Sheets
from npcs.rules.sheets.statline import D20Sheet, OldSchoolSheet
from tests.table import HTMX, words

from .scene import Scene, fill_in


@pytest.fixture
def scene(table):
    scene = Scene(table)
    sheet = {"max_health": 40, "armour_class": 20, "reflex": 5, "weapon_damage": "1d8+3"}
    scene.character("Rongir", 9, feats=["Dodge", "Deflect Arrows"], **sheet)
    scene.press("party/")
    scene.send("add/horde/", name="Mooks", size=1000)
    scene.press("next/")
    return scene


def test_a_horde_starts_with_the_printed_stat_line(scene):
    card = words(scene.get("2/"))
    assert "14, flat-footed 12, touch 12" in card
    assert "Fortitude +0, Reflex +2, Will +0" in card


def test_several_of_a_kind_get_a_row_and_an_initiative_each(scene):
    scene.send("add/horde/", name="Mooks", copies=2, traits=["undead"])
    added = scene.fight.seated[2:]
    assert [each.name for each in added] == ["Mooks 2", "Mooks 3"]
    assert all(1 <= each.initiative <= 20 and each.horde.traits == ["undead"] for each in added)


def test_hits_typed_against_a_horde_follow_the_four_point_rule(scene):
    scene.send("harm/", "Mooks", hits="3 3, 4; 40")
    assert scene["Mooks"].standing == 998


def test_the_expected_damage_shows_before_the_roll(scene):
    preview = scene.table.client.post(
        f"{scene.url}2/volley/",
        {"weapon": "melee", "at-1": 100},
        headers=HTMX | {"HX-Target": "preview"},
    )
    assert "Rongir 29.4 Rongir, 100 attacks: each hurts 7%" in words(preview)
    assert scene["Rongir"].damage == 0


def test_a_volley_uses_dodge_and_lucky_shots(scene):
    scene.send("volley/", "Mooks", **{"at-1": 2}, faces="19 13 20 12 6 6 2")
    assert scene["Rongir"].damage == 14
    assert "Lucky Shot" in scene.table.get("combat:line", scene.last.pk).text


def test_only_one_horde_is_dodged(scene):
    scene.add("Others", "horde", size=5)
    scene.send("volley/", "Mooks", **{"at-1": 1}, faces="1")
    scene.send("volley/", "Others", **{"at-1": 1}, faces="19 13 2")
    assert scene["Rongir"].damage == 2


def test_arrows_are_deflected_once_a_round(scene):
    shoot = {"at-1": 1, "weapon": "ranged"}
    scene.send("volley/", "Mooks", **shoot, faces="19 2 10")
    scene.send("volley/", "Mooks", **shoot, faces="19 2 5")
    assert scene["Rongir"].damage == 5
    scene.press("next/")
    scene.press("next/")
    scene.send("volley/", "Mooks", **shoot, faces="19 2 10")
    assert scene["Rongir"].damage == 5


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"at-1": 1001}, "from 1 to 1,000 attacks"),
        ({"spread": 0}, "not 0"),
        ({"at-1": 1, "faces": "21"}, "cannot show 21"),
        ({"at-1": 1, "faces": "3 4"}, "took 1 die"),
    ],
)
def test_a_bad_volley_names_its_cause_and_changes_nothing(scene, typed, cause):
    before = scene.table.snapshot()
    assert cause in words(scene.attempt("volley/", "Mooks", **typed))
    assert scene.table.snapshot() == before


def test_rongir_gets_two_attacks_at_nine_or_three_by_the_setting(scene):
    scene.send("onslaught/", "Rongir", faces="5 1 4")
    assert scene.last.text == "Rongir makes 2 attacks at +9. Mooks: 1 down, 999 standing."
    fill_in(scene.table, scene.table.url("combat:rules"), generous_attacks="on")
    assert "3 attacks at +9" in words(scene.get("1/onslaught/"))
    scene.send("onslaught/", "Rongir", full_attack=False, faces="5 1")
    assert "1 attack at +9" in scene.last.text


def test_an_npcs_attack_and_feats_are_read_from_their_stat_line(scene):
    stats = D20Sheet(attacks="axe +4 (1d8+2)", saves="Fort +3, Ref −1", special="great cleave")
    scene.add_npc(scene.table.npc("Brak", stats=stats), side="party")
    initial = scene.get("3/onslaught/").context["form"].initial
    assert (initial["to_hit"], initial["damage"], initial["reflex"]) == (4, "1d8+2", -1)
    assert "Great Cleave" in initial["feats"]


def test_an_area_effect_thins_it_and_no_morale_check_follows(scene):
    scene.send("blast/", "Mooks", caught=600, damage="8", dc=15)
    assert scene["Mooks"].standing == 400
    assert scene.get("checks/morale/2/").status_code == 404


def test_changing_a_horde_keeps_its_losses_and_stat_line(scene):
    scene.send("harm/", "Mooks", fallen=100)
    scene.send("edit/", "Mooks", size=1200, armour_class=16)
    scene.send("edit/", "Mooks", name="More mooks")
    horde = scene["More mooks"]
    assert (horde.standing, horde.horde.armour_class, horde.horde.melee_damage) == (1100, 16, "1d6")


@pytest.mark.parametrize(
    ("stats", "read"),
    [
        (D20Sheet(attacks="+1 longsword +7/+2 melee (1d8+4/19-20)"), (7, "1d8+4", [])),
        (D20Sheet(attacks="torch −1 (1d3 + 1d6 fire)"), (-1, "1d3 + 1d6", [])),
        (D20Sheet(attacks="club +2 (1d6)", special="Uncanny dodge"), (2, "1d6", [])),
        (OldSchoolSheet(attacks="1 × spear (1d6)", to_hit=2), (2, "1d6", [])),
        (OldSchoolSheet(attacks="1 × sword +1 (1d8+1)", to_hit=4), (4, "1d8+1", [])),
    ],
)
def test_stat_lines_are_read_as_books_print_them(scene, stats, read):
    scene.add_npc(scene.table.npc("Guard", stats=stats))
    prowess = Sheets([scene["Guard"]]).prowess(scene["Guard"])
    assert (prowess.to_hit, prowess.damage, prowess.feats) == read


def test_a_turn_and_an_area_effect_show_their_odds(scene):
    assert "2 attacks at +9. Each hits 80% of the time" in words(scene.get("1/onslaught/"))
    preview = HTMX | {"HX-Target": "preview"}
    typed = {"save": "reflex", "dc": 14}
    answer = scene.table.client.post(f"{scene.url}2/blast/", typed, headers=preview)
    assert "Each saves 45% of the time" in words(answer)


def test_a_band_takes_a_turn_with_an_attack_for_each_member(scene):
    scene.add("Pikes", "band", size=4, side="party")
    scene.send("harm/", "Pikes", fallen=1)
    assert "3 attacks at +0" in words(scene.get(f"{scene.seat('Pikes')}/onslaught/"))
    scene.send("onslaught/", "Pikes", damage="1d6", faces="14 4 13 20 6")
    assert scene["Mooks"].standing == 998


def test_a_volley_is_shared_evenly_among_those_given_no_number(scene):
    for name in ("Ann", "Bo", "Cy"):
        scene.add(name, side="party", max_health=99)
    scene.initiative(Rongir=3, Ann=2, Bo=1)
    scene.send("edit/", "Cy", status="down")
    scene.send("volley/", "Mooks", spread=5, faces="1 1 1 1 1 1", **{"at-1": 1})
    assert scene.last.working.splitlines()[1:] == [
        "At Rongir: [1]",
        "At Ann: [1, 1, 1]",
        "At Bo: [1, 1]",
    ]
