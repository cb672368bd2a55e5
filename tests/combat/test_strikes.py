import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Fighter
from combat.reads.figures import armour_of, attack_of, can_strike
from combat.sheets import Sheets
from npcs.rules.sheets.hack100 import Hack100Sheet, Item, Rating
from npcs.rules.sheets.kaernest import KaernestSheet
from npcs.rules.sheets.statline import D20Sheet, OldSchoolSheet
from tests.table import HTMX, Table, signed_in, words

from .scene import Scene

LION = OldSchoolSheet(
    hit_points=15, hit_dice="3+2", armour_class=13, attacks="2 × claw (1d3), 1 × bite (1d6)"
)


@pytest.fixture
def scene(db):
    scene = Scene(Table("oldschool"))
    scene.character("Ann", max_health=10, armour_class=17, to_hit=0, weapon_damage="1d8")
    scene.character("Bo", max_health=4, armour_class=12, to_hit=1, weapon_damage="1d4-2")
    scene.press("party/")
    gnolls = {"max_health": 6, "armour_class": 14, "to_hit": 1, "weapon_damage": "2d4"}
    scene.send("add/individual/", name="Gnoll", copies=3, **gnolls)
    return scene


def dialog(scene, *names, check="strike"):
    seats = "-".join(str(scene.seat(name)) for name in names)
    return scene.table.open("combat:check", scene.key, check, seats)


def attack(scene, names, target, **typed):
    """With the button beside the target. Returns the dialog."""
    tab = dialog(scene, *names.split(", "))
    tab.went = tab.send(at=target if target == "spread" else scene.seat(target), **typed)
    return tab


def damage(scene, *names):
    return [scene[name].damage for name in names]


def test_the_list_shows_each_targets_armour_health_and_chance(scene):
    shown = dialog(scene, "Gnoll 1").words
    assert "Ann AC 2 [17] · 10 of 10 Roll at Ann · 25%" in shown
    assert "Bo AC 7 [12] · 4 of 4 Roll at Bo · 50%" in shown


def test_one_press_lands_the_blow_and_closes_the_dialog(scene):
    tab = attack(scene, "Ann", "Gnoll 2", faces="14", damage_faces="5")
    assert "changed" in tab.response["HX-Trigger"]
    assert scene.last.text == "Ann hits Gnoll 2. Gnoll 2 takes 5 (1 of 6)."
    assert scene.table.last_said() == scene.last.text
    details = words(scene.table.get("combat:line", scene.last.pk))
    assert "14 against AC 14 (real dice)" in details
    assert "1d8 shows [5]" in details


@pytest.mark.parametrize(
    ("typed", "dealt"),
    [
        ({"faces": "13", "dealt": "3"}, 0),
        ({"faces": "13", "dealt": "3", "modifier": "1"}, 3),
        ({"faces": "1", "dealt": "3", "modifier": "50"}, 0),
        ({"faces": "20", "dealt": "3", "modifier": "-50"}, 3),
        ({"totals": "27", "dealt": "3"}, 3),
        ({"totals": "13", "dealt": "3"}, 0),
        ({"totals": "13", "dealt": "3", "modifier": "1"}, 3),
        ({"dealt": "3"}, 3),
        ({"ruling": "hits", "damage_faces": "2"}, 2),
        ({"ruling": "misses"}, 0),
        ({"faces": "14", "other_damage": "2d12", "damage_faces": "1 2"}, 3),
    ],
)
def test_dice_totals_and_rulings_from_the_table(scene, typed, dealt):
    assert attack(scene, "Ann", "Gnoll 1", **typed).went
    assert scene["Gnoll 1"].damage == dealt


def test_a_hit_deals_at_least_one_and_a_natural_20_is_only_pointed_out(scene):
    attack(scene, "Bo", "Gnoll 1", faces="20", damage_faces="1")
    assert scene.last.text == "Bo hits Gnoll 1, with a natural 20. Gnoll 1 takes 1 (5 of 6)."


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"faces": "21"}, "cannot show 21"),
        ({"faces": "lots"}, "whole numbers"),
        ({"faces": "15 15"}, "1 attack, and you typed 2"),
        ({"faces": "15", "totals": "15"}, "not both"),
        ({"faces": "15", "damage_faces": "9"}, "A d8 cannot show 9"),
        ({"faces": "15", "damage_faces": "3 3"}, "more damage than 1 hit"),
        ({"faces": "15", "ruling": "hits"}, "A ruling takes no roll"),
        ({"ruling": "maybe"}, "not one of this check’s outcomes"),
        ({"other_damage": "axe"}, "is not dice"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(scene, typed, cause):
    before = scene.table.snapshot()
    assert cause in attack(scene, "Ann", "Gnoll 1", **typed).words
    assert scene.table.snapshot() == before


def test_enter_goes_at_whom_they_last_attacked_while_that_one_is_up(scene):
    assert dialog(scene, "Ann")["target"] == str(scene.seat("Gnoll 1"))
    attack(scene, "Gnoll 2", "Ann", faces="2")
    assert dialog(scene, "Ann")["target"] == str(scene.seat("Gnoll 2"))
    attack(scene, "Ann", "Gnoll 3", dealt="2")
    assert dialog(scene, "Ann").send(dealt="4")
    assert scene["Gnoll 3"].status == "dead"
    assert dialog(scene, "Ann")["target"] == str(scene.seat("Gnoll 2"))


def test_a_wound_can_be_undone_after_its_victim_has_struck_back(scene):
    attack(scene, "Gnoll 1", "Ann", dealt="3")
    wound = scene.table.entries()[0]
    attack(scene, "Ann", "Gnoll 2", dealt="2")
    scene.table.undo(wound)
    assert damage(scene, "Ann", "Gnoll 2") == [0, 2]


def test_a_target_who_has_since_fallen_is_not_struck(scene):
    scene.add("Bandit", max_health=5, armour_class=10, death_depth=10)
    for name in ("Bandit", "Gnoll 1"):
        tab = dialog(scene, "Ann")
        scene.send("harm/", name, hits="6")
        del tab.fields["previewed"]  # as when typing has brought the odds up to date
        assert not tab.send(at=scene.seat(name), dealt="4")
        assert f"{name} is out of the fight by now" in tab.words
        assert damage(scene, name, "Gnoll 2") == [6, 0]
    assert tab.send()
    assert damage(scene, "Gnoll 2") == [4]
    assert attack(scene, "Ann", "Bandit", dealt="1").went  # knowingly


def test_an_attacker_who_has_since_fallen_does_not_strike(scene):
    tab = dialog(scene, "Gnoll 1")
    scene.send("harm/", "Gnoll 1", hits="6")
    assert not tab.send(dealt="4")
    assert "Gnoll 1 cannot attack" in tab.words


def test_changed_odds_are_shown_before_they_count(scene):
    tab = dialog(scene, "Ann")
    scene.send("edit/", "Gnoll 1", armour_class=19)
    assert not tab.send(faces="14")
    assert "Something changed" in tab.words


def test_claw_claw_bite_at_the_bonus_of_the_hit_dice(scene):
    scene.add_npc(scene.table.npc("Lion", stats=LION))
    assert "3+2 Hit Dice +3" in dialog(scene, "Lion").words
    attack(scene, "Lion", "Ann", faces="14 13 20", damage_faces="3 6")
    assert scene.last.text == (
        "Lion: 3 attacks on Ann, 2 hits. Ann takes 9 (1 of 10). A natural 20: Lion on Ann."
    )
    assert len(scene.last.working.splitlines()) == 3


def test_a_weapon_is_chosen_once_and_its_effect_is_pointed_out(table):
    scene = Scene(table)
    line = "spear +1 (1d8) or bite +4 melee (1d6+1 plus poison)"
    scene.add_npc(table.npc("Naga", stats=D20Sheet(attacks=line)))
    scene.add("Guard", side="party", armour_class=14, max_health=30)
    attack(scene, "Naga", "Guard", faces="10", damage_faces="2", **{"weapon-1": "1"})
    assert scene.last.text == "Naga hits Guard. Guard takes 3 (27 of 30). Bite: poison."
    assert dialog(scene, "Naga")["weapon-1"] == "1"


def test_a_d20_character_has_a_full_attack_from_plus_six(table):
    scene = Scene(table)
    scene.character("Ann", attack_bonus=6, to_hit=9, weapon_damage="1d8")
    scene.press("party/")
    scene.add("Ogre", armour_class=16, max_health=30)
    attack(scene, "Ann", "Ogre", faces="7 11", dealt="5", **{"weapon-1": "1"})
    assert "2 attacks on Ogre, 1 hit. Ogre takes 5" in scene.last.text


def test_a_touch_with_no_damage_needs_none(scene):
    crawler = OldSchoolSheet(to_hit=3, attacks="2 × tentacle (paralysis)")
    scene.add_npc(scene.table.npc("Crawler", stats=crawler))
    attack(scene, "Crawler", "Bo", faces="9 9")
    assert scene.last.text == "Crawler: 2 attacks on Bo, 2 hits. On Bo: paralysis, 2 times."


def test_blows_pass_on_from_the_fallen_in_one_entry(scene):
    scene.add("Pedlar", side="others", armour_class=10, max_health=3)
    before, entries = scene.table.snapshot(), len(scene.table.entries())
    attack(scene, "Gnoll 1, Gnoll 2, Gnoll 3", "Bo", faces="19 19 19", dealt="4 10")
    assert damage(scene, "Bo", "Ann", "Pedlar") == [4, 10, 0]
    assert "1 attack had nobody left" in scene.last.text
    assert len(scene.table.entries()) == entries + 1
    scene.table.undo(scene.table.entries()[0])
    assert scene.table.snapshot() == before


def test_no_blow_kills_someone_whom_the_same_action_felled(table):
    scene = Scene(table)
    scene.add("Guard", side="party", armour_class=10, max_health=4)
    scene.add("Orcs", "band", size=3, to_hit=0, weapon_damage="9")
    attack(scene, "Orcs", "Guard", ruling="hits")
    assert (scene["Guard"].damage, scene["Guard"].status) == (9, "down")


def test_a_band_attacks_with_those_standing_or_fewer(scene):
    scene.add("Pikes", "band", side="party", size=9, to_hit=0, weapon_damage="1")
    scene.send("harm/", "Pikes", fallen=2)
    attack(scene, "Pikes", "spread", ruling="hits")
    assert damage(scene, "Gnoll 1", "Gnoll 2", "Gnoll 3") == [3, 2, 2]
    fewer = {f"members-{scene.seat('Pikes')}": "3"}
    reach = [scene.seat("Gnoll 2"), scene.seat("Gnoll 3")]
    attack(scene, "Pikes", "spread", ruling="hits", reach=reach, **fewer)
    assert damage(scene, "Gnoll 1", "Gnoll 2", "Gnoll 3") == [3, 4, 3]


def test_a_band_or_a_swarm_loses_members_and_a_horde_is_fought_its_own_way(scene):
    scene.add("Rats", "band", size=5, max_health=3, armour_class=10)
    scene.send("add/swarm/", name="Mob", size=5)
    scene.send("add/horde/", name="Mooks")
    attack(scene, "Ann, Bo", "Rats", dealt="8 2")
    assert (scene["Rats"].standing, scene["Rats"].damage) == (4, 2)
    for face in (12, 13):  # Defense 12 + 1
        attack(scene, "Ann", "Mob", faces=face)
    assert scene["Mob"].standing == 4
    assert "Mooks Fight horde" in dialog(scene, "Ann").words
    assert not attack(scene, "Ann", "Mooks", dealt="9").went


def test_attackers_on_both_sides_are_refused(scene):
    assert "on both sides" in attack(scene, "Ann, Gnoll 1", "Gnoll 2").words


def test_a_missing_armour_class_is_asked_for_once(scene):
    scene.add("Thing", max_health=9)
    tab = attack(scene, "Ann", "Thing", faces="12", dealt="2")
    assert "There is no armour class for Thing" in tab.words
    assert tab.send(**{f"armour-{scene.seat('Thing')}": "12"})
    assert (scene["Thing"].damage, scene["Thing"].armour_class) == (2, 12)


def test_damage_alone_needs_no_figures(scene):
    scene.add("Thing", max_health=9)
    scene.add("Friend", side="party")
    assert attack(scene, "Friend", "Thing", dealt="2").went


def test_a_characters_missing_figures_go_on_their_sheet(scene):
    cy = scene.character("Cy", attack_bonus=None)
    scene.press("party/")
    tab = attack(scene, "Cy", "Gnoll 1")
    assert "There is no damage for Cy" in tab.words
    seat = scene.seat("Cy")
    typed = {f"to_hit-{seat}": "2", f"weapon_damage-{seat}": "1d6"}
    assert tab.send(faces="12", damage_faces="3", **typed)
    sheet = Fighter.objects.get(character=cy)
    assert (scene["Gnoll 1"].damage, sheet.to_hit, sheet.weapon_damage) == (3, 2, "1d6")


def test_a_closed_encounter_takes_no_attack(scene):
    tab = dialog(scene, "Ann")
    scene.send("end/")
    assert not tab.send(dealt="3")
    assert scene["Gnoll 1"].damage == 0


def test_players_cannot_attack_or_see_the_list(scene):
    player = signed_in(scene.table.add_player().user)
    assert player.get(f"{scene.url}checks/strike/1/").status_code == 404
    assert player.post(f"{scene.url}checks/strike/1/roll/").status_code == 404


def test_typing_a_modifier_brings_every_chance_up_to_date(scene):
    url, headers = f"{scene.url}checks/strike/3/", HTMX | {"HX-Target": "forecast"}
    answer = scene.table.client.post(url, {"modifier": "2"}, headers=headers)
    assert re.findall(r'id="chance-[12]"[^>]*>([^<]*)', answer.text) == ["35%", "60%"]


def test_an_attack_takes_no_more_queries_in_a_crowd(scene):
    def queries():
        tab = dialog(scene, "Ann")
        with CaptureQueriesContext(connection) as made:
            assert tab.send(dealt="1")
        return len(made)

    few = queries()
    for number in range(8):
        scene.add_npc(scene.table.npc(f"Lion {number}", stats=LION))
    assert queries() == few


def test_a_hack100_attack_is_as_quick(db):
    scene = Scene(Table("hack100"))
    scene.add("Archer", side="party", base_ability=40)
    scene.add("Goblin", copies=2)
    tab = dialog(scene, "Archer", check="attack")
    assert tab.send(at=3, mode="missile", reveals="dice", **{"die-0-0-0": "31"})
    assert "changed" in tab.response["HX-Trigger"]
    assert damage(scene, "Goblin 1", "Goblin 2") == [0, 3]
    again = dialog(scene, "Archer", check="attack")
    assert (again["target"], again["mode"]) == ("3", "missile")
    assert "Roll at Goblin 1 · 40%" in again.words


@pytest.mark.parametrize(
    ("stats", "figures"),
    [
        (LION, ("AC 6 [13]", "2 × +3, 1d3; +3, 1d6", True)),
        (OldSchoolSheet(armour_class=22, to_hit=1, attacks="2d4"), ("AC −3 [22]", "+1, 2d4", True)),
        (D20Sheet(armour_class=14, attacks="axe +7/+2 (1d8+4)"), ("AC 14", "+7/+2, 1d8+4", True)),
        (D20Sheet(), ("", "", True)),
        (
            Hack100Sheet(
                abilities=(Rating("Hand-to-Hand", 45),),
                equipment=(Item("knife", 1), Item("axe", 3), Item("mail", -2), Item("shield", -1)),
            ),
            ("Armour −3", "axe 45% [+3]", False),
        ),
        (KaernestSheet(finesse=2, evasion=1), ("Defense 15", "", False)),
        (KaernestSheet(tier="boss", finesse=2), ("Defense 2d12 +2", "", False)),
    ],
)
def test_a_rows_figures_are_in_its_own_games_words(table, stats, figures):
    scene = Scene(table)
    scene.add_npc(table.npc("Foe", stats=stats))
    who = scene["Foe"]
    sheets = Sheets([who])
    assert (armour_of(sheets, who), attack_of(sheets, who), can_strike(who)) == figures


def test_hordes_and_swarms_have_figures_of_their_own(scene):
    scene.send("add/horde/", name="Mooks")
    scene.send("add/swarm/", name="Mob")
    horde, swarm, sheets = scene["Mooks"], scene["Mob"], Sheets([])
    assert (armour_of(sheets, horde), attack_of(sheets, horde)) == ("AC 5 [14]", "19 or 20, 1d6")
    assert (armour_of(sheets, swarm), can_strike(horde)) == ("Defense 13", False)


@pytest.mark.parametrize(("size", "cause"), [(1001, "1,000 attacks"), (501, "10,000 damage dice")])
def test_one_action_has_its_limits(scene, size, cause):
    scene.add("Host", "band", size=size, to_hit=0, weapon_damage="20d6")
    assert cause in attack(scene, "Host", "Ann").words


@pytest.mark.parametrize("check", ["strike", "attack"])
def test_nonsense_in_any_field_is_never_a_crash(scene, check):
    scene.add("Host", "band", size=2)
    scene.add("Thing", side="party")
    tab = dialog(scene, "Host", check=check)
    for name in [*tab.fields, "at", "reach", "ruling"]:
        for junk in ("\0", "-1", "²", "9" * 5000):
            sent = tab.fields | {"ruling": "none of them", name: junk}
            assert scene.table.client.post(tab.url, sent, headers=HTMX).status_code == 422
