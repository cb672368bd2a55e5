"""What is set stays set, and what counts is on show."""

import re

import pytest

from campaign.core.models import Character, Roll
from loyalty.downtime.reads.wishes import read_wishes
from loyalty.models import Applicant, Bond
from npcs.models import NPC
from tests.factories import CORVIN, PELL
from tests.npcs.helpers import GOBLIN, enter
from tests.table import Table, words

DICE = {"die-0-0-0": 1, "die-0-1-0": 20, "reveals": "dice"}


@pytest.fixture
def oda(table):
    return table.hire(table.character())


def check(table, kind, contract):
    return table.open("loyalty:check", kind, who=contract.bond.npc_id)


def fold_is_open(tab):
    return '<details class="fold" open' in tab.response.text


@pytest.mark.parametrize("last", ["Morale", "Win over", "Read them"])
def test_a_secret_stays_ticked_and_on_show_through_every_tab(table, oda, last):
    tab = check(table, "obedience", oda)
    assert not fold_is_open(tab)
    tab.type(secret="on").press("Temptation").press(last)
    assert (tab["secret"], fold_is_open(tab)) == ("on", True)
    assert tab.send(ruling="read" if last == "Read them" else "")
    assert table.events(oda)[-1].told == ""
    assert table.fresh(oda).bond.readings == {}
    assert tab.press("Another check")["secret"] == "on"


def test_a_secret_that_is_unticked_stays_unticked(table, oda):
    tab = check(table, "obedience", oda).type(secret="on").press("Morale")
    assert tab.type(secret=[]).press("Obedience")["secret"] == ""


def test_a_value_waits_for_its_own_question(table, oda):
    tab = check(table, "obedience", oda).type(modifier=4, task="hard", what="hold the gate")
    assert tab.press("Temptation")["modifier"] == ""  # there, it is an inducement
    assert tab.press("Desertion")["task"] == "hard"
    assert (tab.press("Obedience")["what"], tab["modifier"]) == ("hold the gate", "4")


def test_an_npcs_ability_and_difficulty_outlast_a_change_of_tab(db):
    table = Table("hack100")
    goblin = enter(table, "hack100", **GOBLIN)
    tab = table.open("npcs:check", goblin.pk, "task", stat="Stealth").type(difficulty="hard")
    tab.press("Opposed roll")
    assert (tab["stat"], tab["difficulty"]) == ("Stealth", "hard")


def test_the_second_try_outlasts_a_change_of_tab_and_counts_the_modifier_once(table, oda):
    tab = check(table, "obedience", oda).type(modifier=2)
    tab.send(ruling="polite")
    tab.press("Morale").press("Obedience").type(modifier=2).press("Threaten instead")
    assert tab.send(**DICE)
    # Fear +7, an Average task +2, the first try's modifier +2, and +3 for asking again.
    assert Roll.objects.latest("sequence").sides[1]["bonus"] == 14
    assert "Threaten instead" not in tab.words


def test_haggling_keeps_how_the_offer_counts_and_the_gms_modifier(table):
    table.character()
    tab = table.open("loyalty:check", "offer", who=enter(table, "d20", name="Wren").pk)
    tab.type(appeal="2", modifier=-1, modifier_label="Rain", wage="4 sp a day")
    tab.send(ruling="uncertain")
    tab.press("Haggle")
    kept = [tab[name] for name in ("appeal", "modifier", "modifier_label", "wage")]
    assert (kept, fold_is_open(tab)) == (["2", "-1", "Rain", "4 sp a day"], True)


def test_another_games_sheet_keeps_the_typing_there_and_back(table):
    tab = table.open("npcs:add-with-sheet", "d20").type(notes="A long evening", hit_points=9)
    tab.press("Hack100")
    assert (tab.response.status_code, tab["notes"]) == (200, "A long evening")
    assert not NPC.objects.exists()
    assert tab.type(name="Mara").press("d20").send()
    mara = NPC.objects.get()
    assert (mara.name, mara.notes, mara.max_health) == ("Mara", "A long evening", 9)


def test_typed_dice_wait_through_a_wrong_input_and_another_tab(table, oda):
    tab = check(table, "obedience", oda).type(**DICE)
    assert not tab.send(modifier=200)
    assert tab.type(modifier="").press("Morale")["die-0-0-0"] == ""
    tab.press("Obedience")
    assert {name: tab[name] for name in DICE} == {name: str(v) for name, v in DICE.items()}


def test_dice_that_were_put_away_do_not_count(table, oda):
    check(table, "obedience", oda).send(**DICE | {"reveals": ""})
    assert Roll.objects.get().method == "rolled"


def test_pay_as_usual_pays_no_old_part_amount(table, oda):
    table.open("downtime:order", oda.pk).send(pay="part", amount="1 gp")
    assert read_wishes(table.campaign)[oda.pk].pay == "part"
    table.open("downtime:order", oda.pk).send(pay="")
    table.advance()
    assert table.fresh(oda).owed == 0


def test_a_die_that_a_condition_gives_is_ticked(table, oda):
    pell = table.hire(table.character(**CORVIN), PELL)
    table.post("loyalty:conditions", oda.bond.npc_id, conditions="Shaken")
    for contract, state in ((oda, " checked disabled"), (pell, "")):
        panel = check(table, "morale", contract).response.text
        assert re.search(rf'value="shaken"[^>]*"{state}>', panel)
    assert "Shaken (already Oda)" in words(table.get("loyalty:check", "morale"))


def test_a_fold_opens_on_what_a_link_or_an_old_contract_has_set(table):
    oda = table.hire(table.character(), share=50)
    assert not fold_is_open(table.open("loyalty:hire"))
    assert fold_is_open(table.open("loyalty:treat", who=oda.bond.npc_id, how="lift"))
    table.post("loyalty:end", oda.pk, ending="left")
    assert fold_is_open(table.open("loyalty:hire", who=oda.bond.npc_id))


def test_dice_typed_on_a_rehire_are_refused_and_not_ignored(db):
    table = Table("oldschool")
    oda = table.hire(table.character())
    table.post("loyalty:end", oda.pk, ending="left")
    tab = table.open("loyalty:hire", who=oda.bond.npc_id)
    assert not tab.send(loyalty_dice="6 6 6")
    assert "rolled only once" in tab.words
    assert tab.send(loyalty_dice="")


@pytest.mark.parametrize("way", ["offer", "terms", "transfer"])
def test_every_way_into_service_takes_real_dice_for_loyalty(db, way):
    table = Table("oldschool")
    isolde, corvin = table.character(), table.character(**CORVIN)
    if way == "transfer":
        tab = table.open("loyalty:transfer", table.hire(corvin).pk).type(employer=isolde.pk)
    else:
        table.open("loyalty:advertise").send(employer=isolde.pk, days=0, applicants=1)
        who = Applicant.objects.get().npc_id
        route = ("loyalty:check", "offer") if way == "offer" else ("loyalty:hire",)
        tab = table.open(*route, who=who)
    assert tab.send(loyalty_dice="4 2 6", ruling="accepts")
    assert Bond.objects.get(character=isolde).loyalty_dice == [4, 2, 6]


def test_a_blank_skill_is_named_and_taken_on_the_spot(table):
    ash = table.character(name="Ash")
    tab = check(table, "obedience", table.hire(ash))
    assert re.search(r"Ash’s Diplomacy .*Diplomacy, left blank", tab.words)
    assert tab.send(**{f"diplomacy-{ash.pk}": 9})
    assert Roll.objects.get().sides[0]["bonus"] == 9
    assert Character.objects.values_list("diplomacy", "intimidate").get() == (9, None)
