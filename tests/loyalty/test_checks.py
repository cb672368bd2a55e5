"""The Fear and Respect checks, through their pages. Oda stands at Respect +2 and Fear +7."""

import pytest

from campaign.core.models import Roll
from campaign.core.rules.money import Wage
from loyalty.models import Bond
from loyalty.services.contracts import station
from loyalty.services.terms import Opening
from tests.factories import CORVIN, ODA, PELL
from tests.table import words


@pytest.fixture
def isolde(table):
    return table.character()


@pytest.fixture
def oda(table, isolde):
    return table.hire(isolde)


@pytest.fixture
def pell(table):
    return table.hire(table.character(**CORVIN), PELL, wage=Wage(15))


def last_roll():
    return Roll.objects.latest("sequence")


def bonuses():
    return [side["bonus"] for side in last_roll().sides]


def saves(table, contract):
    return tuple(table.scores(contract).values())


@pytest.mark.parametrize(
    ("appeal", "face", "after"),
    [("respect", 11, (2, 7)), ("respect", 12, (3, 7)), ("respect", 17, (4, 8)),
     ("fear", 1, (2, 8)), ("fear", 6, (3, 9))],
)  # fmt: skip
def test_a_refusal_moves_the_saves(table, oda, appeal, face, after):
    table.roll("obedience", oda, 1, face, appeal=appeal)
    assert saves(table, oda) == after


def test_one_retry_uses_the_other_save_after_the_first_results_changes(table, oda):
    hostile = table.roll("obedience", oda, 1, 20, task="hard", danger="risky", modifier=6)
    assert "They flee" in words(hostile)
    assert table.fresh(oda).ended is None
    table.roll("retry", oda, 1, 1)
    assert bonuses() == [3, (7 + 1) + 8 + 3 + 6 + 3]
    assert "tried again once" in words(table.roll("retry", oda))


def test_an_obeyed_order_has_no_retry(table, oda):
    table.roll("obedience", oda, 20, 1)
    assert table.roll("retry", oda).status_code == 422


def test_the_odds_follow_the_inputs_and_roll_nothing(table, oda):
    page = table.post("loyalty:check", "obedience", who=oda.bond.npc_id, modifier=1)
    assert "Obeys 70% Declines 16% Refuses curtly 10% Turns hostile 4%" in words(page)
    assert "without a roll" in words(page)
    assert not Roll.objects.exists()


def test_rolled_typed_and_ruled_checks_are_recorded_as_what_they_are(table, oda):
    table.roll("obedience", oda, modifier=-2, modifier_label="A stirring speech")
    assert last_roll().method == "rolled"
    assert ["A stirring speech", -2] in last_roll().sides[1]["terms"]
    table.roll("obedience", oda, 13)
    assert last_roll().method == "typed"
    assert [side["dice"][0]["typed"] for side in last_roll().sides] == [True, False]
    table.roll("obedience", oda, ruling="curt")
    assert (last_roll().method, last_roll().outcome, last_roll().sides[0]["dice"]) == (
        "ruled",
        "curt",
        [],
    )


def test_an_impossible_face_is_refused_and_the_typing_kept(table, oda):
    response = table.roll("obedience", oda, 21, 4, what="hold the ford")
    assert "cannot show 21" in words(response)
    assert 'value="hold the ford"' in response.text
    assert not Roll.objects.exists()


def test_a_double_click_rolls_once(table, oda):
    for _ in range(2):
        table.roll("obedience", oda, press=3)
    assert Roll.objects.count() == 1


def test_one_order_goes_to_everyone_present(table, isolde, oda, pell):
    away = table.hire(isolde, {"name": "Away"})
    table.do(station, contracts=[away], whereabouts="leave")
    table.post("loyalty:roll", "obedience")
    rolled = [[side["name"] for side in roll.sides] for roll in Roll.objects.order_by("sequence")]
    assert rolled == [["Isolde", "Oda"], ["Corvin", "Pell"]]


def test_any_character_orders_any_npc_on_their_own_saves(table, isolde, pell):
    table.roll("obedience", pell, ruling="curt", by=isolde.pk, task="easy")
    assert bonuses() == [9, 10 - 3 - 1]
    assert saves(table, pell) == (16, -1)
    stranger = table.npc("Stranger")
    table.post("loyalty:roll", "obedience", who=stranger.pk, by=isolde.pk, ruling="curt")
    assert Bond.objects.get(npc=stranger).drift == {"respect": 1}


@pytest.mark.parametrize("kind", ["obedience", "temptation", "desertion"])
def test_a_cohort_rolls_only_when_forced(table, isolde, kind):
    squire = table.hire(isolde, cohort=True)
    table.roll(kind, squire)
    assert (last_roll().method, last_roll().tone) == ("foregone", "good")
    table.roll(kind, squire, force="on")
    assert last_roll().method == "rolled"


def test_earning_respect_as_in_the_example(table):
    sage = table.hire(
        table.character(name="Barnog", diplomacy=5), opening=Opening(scores={"respect": 7})
    )
    table.roll("influence", sage, 3, 4)
    assert table.scores(sage)["respect"] == 7
    table.advance(1)
    table.roll("influence", sage, 10, 18)
    assert last_roll().sides[1]["total"] == 27
    assert table.scores(sage)["respect"] == 8
    table.advance(6)  # the first try is now a full week back
    table.roll("influence", sage, 20, 1)
    assert bonuses() == [5, 8 + 2]
    assert table.scores(sage)["respect"] == 7


def test_fear_is_generated_once_a_day(table, oda):
    for _ in range(2):
        table.roll("influence", oda, 20, 1, aim="frighten")
    assert saves(table, oda) == (2, 6)
    table.advance(1)
    table.roll("influence", oda, 2, 15, aim="frighten")  # 10 against 21
    assert saves(table, oda) == (3, 8)


def test_threats_do_not_take_fear_below_zero(table, isolde):
    oda = table.hire(isolde, opening=Opening(scores={"fear": 0}))
    table.roll("influence", oda, 20, 1, aim="frighten")
    assert saves(table, oda) == (2, 0)


def test_a_failed_try_at_reducing_fear_uses_up_the_week(table, oda):
    table.roll("influence", oda, 1, 20, aim="reassure")
    table.advance(6)
    table.roll("influence", oda, 20, 1, aim="reassure")
    assert saves(table, oda) == (2, 7)
    table.advance(1)
    table.roll("influence", oda, 20, 1, aim="reassure")
    assert saves(table, oda) == (2, 8)


def test_the_respectful_are_tempted_by_diplomacy(table, oda):
    response = table.roll("temptation", oda, 12, skill=4, modifier=2)
    assert (last_roll().target["total"], last_roll().outcome) == (18, "turned")
    assert "They go over openly" in words(response)
    assert table.fresh(oda).ended is None


def test_the_fearful_are_tempted_by_a_new_fear_save(table, pell):
    table.npc("Roake", level=5, alignment="CE", intimidate=8, diplomacy=1)
    table.roll("temptation", pell, tempter="roake")
    assert bonuses() == [8, (10 - 4 - 1 - 2) - 5]
    table.roll("temptation", pell, tempter="A bandit", skill=2, fear=6)
    assert bonuses() == [2, 6 - 5]


def test_leaving_uses_the_lower_save_and_escape_moves_only_fear(table, oda, pell):
    table.roll("desertion", oda, escape="certain")
    assert bonuses() == [9, 2 + 2]
    table.roll("desertion", oda, held_by="fear")
    assert bonuses() == [3, 7 + 2 - 5]
    table.roll("desertion", pell, 1, 20, escape="certain")
    assert (bonuses(), last_roll().outcome) == ([0, -1 + 2 + 5], "leaves")
    assert saves(table, pell) == (16, -1)


def test_an_estimate_is_close_and_holds_until_the_save_changes(table, oda):
    def read():
        table.roll("sense-motive", oda, 15)
        return table.fresh(oda).bond.readings["respect"]["estimate"]

    table.roll("sense-motive", oda, 14)
    assert table.fresh(oda).bond.readings == {}
    [estimate] = {read() for _ in range(8)}
    assert 0 <= estimate <= 4
    table.treat(oda, "risked", "set", 6)
    assert 6 <= read() <= 10


def test_hidden_feelings_are_read_against_bluff(table, isolde):
    liar = table.hire(isolde, {"name": "Liar", "bluff": 6})
    table.roll("sense-motive", liar, 15, 10, hiding="on")
    assert last_roll().outcome == "unread"


def test_a_crowd_shares_its_odds_and_only_those_who_need_a_word_are_shown_singly(table):
    isolde = table.character()
    crowd = [table.hire(isolde, ODA | {"name": f"Hand {n:02}"}) for n in range(25)]
    table.treat(crowd[0], "risked", "set", 5)
    for contract in crowd[1:]:
        table.treat(contract, "poor")  # to Respect +3
    odds = words(table.post("loyalty:check", "obedience", task="average"))
    assert "Hand 01, Hand 02, Hand 03 and 21 others Obeys 70%" in odds
    assert "Hand 00 Obeys" in odds
    assert "Enter real dice" not in odds
    assert "Obeys: 25 Hand 00, Hand 01" in words(
        table.post("loyalty:roll", "obedience", ruling="obeys")
    )
    refused = words(table.post("loyalty:roll", "obedience", ruling="curt"))
    assert refused.count("Threaten instead") == 25
    assert Roll.objects.count() == 50
