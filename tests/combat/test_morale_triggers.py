"""Every trigger waits until a check of its own pairing answers it."""

import pytest

from campaign.core.rules.checks import total
from combat.migrations._version_1 import causes_of
from combat.reads.prompts import read_prompts
from npcs.rules.sheets.kaernest import KaernestSheet
from tests.table import Table, words
from tests.tabs import Tab

from .scene import Scene

AUTHORITY, FEAR = 5, 1
LEADER_LOST, TERROR = ("their leader is lost", AUTHORITY), ("cowed or terrified", FEAR)


@pytest.fixture
def scene(db):
    scene = Scene(Table("kaernest"))
    scene.add("Captain", max_health=10)
    scene.send("add/swarm/", name="Guards", leader=1, against_authority=5, against_fear=1)
    return scene


@pytest.fixture
def beset(scene):
    scene.send("harm/", "Captain", hits="10")
    scene.send("conditions/", "Guards", conditions=["Terrified"])
    return scene


def prompts(scene, label):
    """What each prompt with this button says, and the button's address."""
    return [
        (prompt.text.strip(":. "), action.url)
        for prompt in read_prompts(scene.fight)
        for action in prompt.actions
        if action.label == label
    ]


def check_at(scene, url):
    return scene.table.client.get(url).context["panel"].form.forecasts[0].check


def asked(scene):
    """Each check that is due, with what it adds to the dice."""
    due = prompts(scene, "Check morale")
    return [(why, total(check_at(scene, url).sides[0].terms)) for why, url in due]


def answer(scene, place, ruling, **typed):
    url = prompts(scene, "Check morale")[place][1]
    tab = Tab(scene.table.client, url, url.partition("?")[0] + "roll/")
    assert tab.type(**typed).send(ruling=ruling)


def fight_on(scene, place=0):
    scene.table.client.post(prompts(scene, "They fight on")[place][1])


def test_a_second_trigger_waits_beside_the_first_with_its_own_pairing(beset):
    assert asked(beset) == [LEADER_LOST, TERROR]


@pytest.mark.parametrize(("place", "left"), [(0, TERROR), (1, LEADER_LOST)])
def test_a_check_or_a_waiver_answers_only_its_own_prompt(beset, place, left):
    answer(beset, place, "holds")
    assert asked(beset) == [left]
    beset.table.undo()
    fight_on(beset, place)
    assert asked(beset) == [left]


def test_the_other_trigger_outlasts_a_failure_that_the_gm_lets_pass(beset):
    answer(beset, 0, "withdraws")
    assert [why for why, _ in prompts(beset, "They fight on")] == ["morale has failed"]
    fight_on(beset)
    assert asked(beset) == [TERROR]


def test_a_trigger_that_comes_while_they_waver_is_kept(scene):
    scene.roll("morale", "Guards", ruling="withdraws")
    scene.send("harm/", "Captain", hits="10")
    fight_on(scene)
    assert asked(scene) == [LEADER_LOST]


def test_a_check_against_fear_leaves_a_lost_leader_waiting(scene):
    scene.send("harm/", "Captain", hits="10")
    scene.roll("morale", "Guards", ruling="holds", trigger="reversal")
    assert asked(scene) == [LEADER_LOST]


def test_a_trigger_is_answered_on_whichever_pairing_the_gm_chooses(scene):
    scene.send("harm/", "Captain", hits="10")
    answer(scene, 0, "holds", pairing="fear")
    assert asked(scene) == []


def test_conditions_gained_together_each_trigger_and_those_alike_share_a_check(scene):
    scene.send("conditions/", "Guards", conditions=["Frightened", "Terrified", "Leaderless"])
    assert sorted(asked(scene)) == [TERROR, ("their leader is down or shamed", AUTHORITY)]
    for _, url in prompts(scene, "Check morale"):
        assert str(check_at(scene, url).sides[0].dice) == "2d12"  # no die for the leader


def test_on_2d6_one_check_answers_every_cause_and_names_them_all(db):
    scene = Scene(Table("bx"))
    scene.add("Captain", max_health=10)
    scene.send("add/band/", name="Guards", size=10, leader=1)
    scene.send("harm/", "Captain", hits="10")
    scene.send("harm/", "Guards", fallen=1)
    scene.send("harm/", "Guards", fallen=4)
    [(why, _)] = prompts(scene, "Check morale")
    assert why == "their leader is lost; the first death; down to half strength"
    answer(scene, 0, "holds")
    assert asked(scene) == []


def test_an_unknown_trigger_is_refused(beset):
    assert "not a trigger" in words(beset.press("fight-on/2/?trigger=weather"))
    assert asked(beset) == [LEADER_LOST, TERROR]


def test_what_the_first_release_left_waiting_is_kept():
    assert causes_of("", "") == []
    assert causes_of("terror", "") == [{"trigger": "terror", "reason": ""}]
    both = causes_of("own", "their leader is lost; the first death")
    assert [each["reason"] for each in both] == ["their leader is lost", "the first death"]


def test_a_row_takes_the_two_totals_of_its_kind(scene):
    sheet = KaernestSheet(morale=1, discipline=2, presence=3, resolve=0, will=-1)
    scene.add("Raider", creature=scene.table.npc("Raiders", stats=sheet))
    scene.send("conditions/", "Raider", conditions=["Terrified", "Leaderless"])
    assert sorted(bonus for _, bonus in asked(scene)) == [1 + 0 - 1, 1 + 2 + 3]


def test_a_row_takes_the_morale_score_of_its_kind_unless_it_has_its_own(db):
    scene = Scene(Table("bx"))
    gnolls = scene.table.npc("Gnolls", morale_score=8)
    scene.add("Gnoll", creature=gnolls)
    scene.add("Chief", creature=gnolls, morale_score=10)
    checks = [check_at(scene, f"{scene.url}checks/morale/{seat}/") for seat in (1, 2)]
    assert [total(check.target) for check in checks] == [8, 10]
