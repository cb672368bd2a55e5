import json

import pytest

from campaign.core.models import Roll
from loyalty.models import Bond, Contract
from npcs.models import NPC
from tests.table import words


@pytest.fixture
def isolde(table):
    return table.character(purse=0)


@pytest.fixture
def oda(table, isolde):
    return table.hire(isolde)


@pytest.fixture
def captive(table, isolde):
    npc = table.npc("Snikka", race="goblin")
    table.post("loyalty:surrender", npc.pk, captor=isolde.pk)
    return npc


def asked(response):
    return json.loads(response["HX-Trigger"]).get("ask", {}).get("url")


def test_loyalty_counts_for_hirelings_and_not_for_strangers(table, oda, captive):
    table.post("loyalty:roll", "morale", who=[oda.bond.npc_id, captive.pk])
    assert [roll.sides[0]["bonus"] for roll in Roll.objects.order_by("sequence")] == [2 + 1, 2]


def test_an_npc_without_kaernest_ratings_carries_the_two_totals(table, captive):
    table.post("loyalty:traits", captive.pk, morale_against_authority=5, morale_against_fear=-1)
    for trigger, bonus in (("leader", 5), ("terror", -1)):
        table.post("loyalty:roll", "morale", who=captive.pk, trigger=trigger)
        assert Roll.objects.latest("sequence").sides[0]["bonus"] == bonus


def test_a_failure_is_put_to_the_gm(table, oda):
    assert "They flee They surrender They shirk" in words(table.roll("morale", oda, (1, 1)))
    assert "They flee" not in words(table.roll("morale", oda, (12, 12)))
    table.post("loyalty:falter", oda.bond.npc_id, how="fled")
    assert table.fresh(oda).ended is None
    table.post("loyalty:falter", oda.bond.npc_id, how="fled", for_good="on")
    assert table.fresh(oda).ending == "deserted"


def test_a_changed_td_or_an_own_trigger_needs_its_reason(table, oda):
    assert "stated reason" in words(table.roll("morale", oda, difficulty=20))
    assert "needs a trigger" in words(table.roll("morale", oda, trigger="own"))
    table.roll("morale", oda, difficulty=20, difficulty_reason="No quarter given")
    assert Roll.objects.get().target["terms"] == [["No quarter given", 20]]


def test_a_triggering_condition_prompts_once_and_rolls_nothing(table, oda):
    def gain(*conditions, **typed):
        return asked(
            table.post("loyalty:conditions", oda.bond.npc_id, conditions=conditions, **typed)
        )

    assert gain("Shaken") is None
    prompt = table.client.get(gain("Shaken", other="LEADERLESS"))
    assert "Discipline and Presence" in words(prompt)
    assert "3d12, worst 2" in words(prompt)
    assert gain("Leaderless") is None
    assert not Roll.objects.exists()


def test_a_hireling_who_surrenders_leaves_service(table, oda):
    table.post("loyalty:surrender", oda.bond.npc_id)
    assert table.fresh(oda).ending == "captured"
    assert not Bond.objects.held().exists()


def test_a_captive_has_one_holder(table, captive):
    corvin = table.character(name="Corvin")
    table.post("loyalty:surrender", captive.pk, captor=corvin.pk)
    assert Bond.objects.held().get().character == corvin


def test_a_ransom_reaches_the_purse_once(table, isolde, captive):
    for _ in range(2):
        table.post("loyalty:captivity", captive.pk, "ransomed", amount="30 gp")
    assert (table.purse(isolde).balance, table.purse(isolde).spent) == (3000, 0)


def test_a_sale_needs_the_laws_leave(table, isolde, captive):
    assert "law allows" in words(table.post("loyalty:captivity", captive.pk, "sold", amount="5 gp"))
    table.post("loyalty:captivity", captive.pk, "sold", amount="5 gp", lawful="on")
    assert table.purse(isolde).balance == 500


def test_a_captive_may_take_service(table, isolde, captive):
    assert "bribes" in words(table.get("loyalty:check", "offer", who=captive.pk))
    table.post("loyalty:roll", "offer", who=captive.pk, ruling="accepts")
    assert Contract.objects.get().bond.character == isolde
    assert not Bond.objects.held().exists()


def test_torture_and_killing_offer_their_treatment_and_apply_none(table, oda, captive):
    assert asked(table.post("loyalty:question", captive.pk, learned="The ford")) is None
    assert "treatment=torture" in asked(table.post("loyalty:question", captive.pk, tortured="on"))
    offered = asked(table.post("loyalty:captivity", captive.pk, "killed"))
    assert "Oda Fear save +7 → +6" in words(table.client.get(offered))
    assert NPC.objects.get(pk=captive.pk).dead
    assert table.fresh(oda).bond.lines == {}
