import pytest

from loyalty.models import Bond
from npcs.models import NPC, Memory
from npcs.rules.sheets.kaernest import KaernestSheet, Wound
from npcs.rules.sheets.statline import D20Sheet
from npcs.services.people import set_health
from npcs.services.ties import save_faction
from tests.factories import PELL
from tests.table import words

from .scene import Scene

SECTIONS = ("wounds", "losses", "captives", "treatment", "memories")


@pytest.fixture
def scene(table):
    isolde, scene = table.character(), Scene(table)
    oda = table.npc("Oda", stats=D20Sheet(hit_points=12))
    scene.oda, scene.pell = table.hire(isolde, oda), table.hire(isolde, PELL)
    scene.pikes = table.hire(isolde, {"name": "Pikes"}, band=True)
    scene.press("party/")
    guild = table.do(save_faction, name="The Guild")
    for name in ("Boss", "Knife"):
        scene.add_npc(table.npc(name, faction=guild, stats=D20Sheet(hit_points=9)))
    scene.press("next/")
    return scene


@pytest.fixture
def bloody(scene):
    scene.send("harm/", "Oda", hits="13")
    scene.send("harm/", "Oda", healing="4")
    scene.send("edit/", "Pell", status="dead")
    scene.send("harm/", "Pikes", fallen=3)
    scene.send("harm/", "Knife", hits="19")
    scene.send(f"give-way/?who={scene.seat('Boss')}&how=surrendered")
    return scene


def test_nothing_reaches_a_sheet_before_the_aftermath(bloody):
    assert NPC.objects.get(name="Oda").health == 12
    assert not NPC.objects.filter(dead=True).exists()


def test_a_quiet_encounter_suggests_nothing(scene):
    assert not any(scene.proposals().values())


def test_the_suggestions_are_carried_out_in_one_undoable_entry(bloody):
    table = bloody.table
    before, entries, respect = (
        table.snapshot(),
        table.entries(),
        table.scores(bloody.oda)["respect"],
    )
    bloody.send("end/")
    assert table.entries()[1:] == entries
    assert NPC.objects.get(name="Oda").health == 3
    assert {npc.name for npc in NPC.objects.filter(dead=True)} == {"Pell", "Knife"}
    assert table.fresh(bloody.pell).ending == "died"
    assert table.fresh(bloody.pikes).daily_cost == 7 * 50
    assert str(Bond.objects.held().get()) == "Boss"
    assert table.scores(bloody.oda)["respect"] == respect + 2 - 4  # risked, and saved
    assert {str(each) for each in Memory.objects.all()} == {"Boss’s grudge", "The Guild’s grudge"}
    table.undo()
    assert table.snapshot() == before


def test_only_what_is_ticked_happens(bloody):
    neglect = f"neglect-{bloody.seat('Pell')}"
    bloody.send("end/", **dict.fromkeys(SECTIONS, ()) | {"treatment": [neglect]})
    lines = [
        bloody.table.fresh(each).bond.lines for each in (bloody.oda, bloody.pikes, bloody.pell)
    ]
    assert lines == [{"neglect": 1}, {"neglect": 1}, {}]
    assert not NPC.objects.filter(dead=True).exists()


def test_every_proposal_can_be_ticked_together_but_for_two_fates(scene):
    scene.send("harm/", "Oda", hits="12")
    scene.send("harm/", "Boss", hits="9")
    scene.send("harm/", "Pikes", fallen=2)
    scene.add("Thugs", "band", size=3)
    for name, how in {"Pikes": "routed", "Pell": "surrendered", "Thugs": "surrendered"}.items():
        scene.send(f"give-way/?who={scene.seat(name)}&how={how}")
    offered = scene.get("end/").context["form"].proposals.values()
    ticks = {part: [each.key for each in offered if each.section == part] for part in SECTIONS}
    before = scene.table.snapshot()
    assert "Tick only one of" in words(scene.attempt("end/", **ticks))
    assert scene.table.snapshot() == before
    ticks["losses"].remove(f"death-{scene.seat('Boss')}")
    ticks["losses"].remove(f"fled-{scene.seat('Pikes')}")
    scene.send("end/", **ticks)
    endings = [scene.table.fresh(each).ending for each in (scene.oda, scene.pell, scene.pikes)]
    assert endings == ["died", "captured", "deserted"]
    assert {str(bond) for bond in Bond.objects.held()} == {"Boss", "Thugs"}


def test_a_band_that_is_wiped_out_leaves_the_payroll(scene):
    scene.send("harm/", "Pikes", fallen=10)
    scene.send("end/")
    assert scene.table.fresh(scene.pikes).daily_cost == 0


def test_killing_someone_who_has_yielded_is_seen(scene):
    scene.send(f"give-way/?who={scene.seat('Boss')}&how=surrendered")
    scene.send("harm/", "Boss", hits="30")
    scene.send("end/")
    assert scene.table.fresh(scene.oda).bond.lines == {"killing": -1}


def test_a_characters_wounds_follow_them_to_the_next_fight(scene):
    scene.send("harm/", "Isolde", hits="7", wound="Gash")
    scene.send("conditions/", "Isolde", conditions=["Shaken", "Helpless"])
    scene.send("end/")
    later = Scene(scene.table)
    later.press("party/")
    isolde = later["Isolde"]
    assert (isolde.damage, isolde.wounds, isolde.conditions) == (7, ["Gash"], ["Shaken"])


def test_a_character_heals_by_the_day_between_fights(scene):
    scene.send("harm/", "Isolde", hits="20")
    scene.send("end/")
    scene.table.advance(3)
    later = Scene(scene.table)
    later.press("party/")
    assert later["Isolde"].damage == 20 - 3 * 6  # her level, each day


def test_what_the_fight_left_alone_is_not_written_over(scene):
    scene.table.do(set_health, npc=NPC.objects.get(name="Oda"), health=5)
    scene.send("conditions/", "Oda", conditions=["Shaken"])
    scene.send("end/")
    assert NPC.objects.values_list("health", "conditions").get(name="Oda") == (5, ["Shaken"])


def test_a_kaernest_wound_goes_on_the_sheet(scene):
    scene.add_npc(scene.table.npc("Guard", stats=KaernestSheet()))
    scene.send("harm/", "Guard", wound="Broken arm (severe)")
    scene.send("end/")
    assert NPC.objects.get(name="Guard").stats.wounds == (Wound("Broken arm", severe=True),)


def told_of_treatment(scene, contract):
    return {event.told for event in scene.table.events(contract, kind="treatment")}


def test_a_secret_encounter_stays_out_of_what_players_read(bloody):
    bloody.send("edit/", secret="on")
    bloody.send("end/")
    assert told_of_treatment(bloody, bloody.oda) == {""}
    assert "ford" not in " ".join(event.told for event in bloody.table.events(bloody.pell))


def test_what_befell_a_hidden_hireling_stays_out_of_what_players_read(bloody):
    bloody.press("reveal/", seat=bloody.seat("Oda"), visibility="hidden")
    bloody.send("end/")
    assert told_of_treatment(bloody, bloody.oda) == {""}
    assert told_of_treatment(bloody, bloody.pikes) != {""}


def test_killing_some_of_a_band_that_has_yielded_is_seen(scene):
    scene.add("Thugs", "band", size=3)
    scene.send(f"give-way/?who={scene.seat('Thugs')}&how=surrendered")
    scene.send("harm/", "Thugs", fallen=1)
    scene.send("end/")
    assert scene.table.fresh(scene.oda).bond.lines == {"killing": -1}


def test_a_dead_character_holds_no_captive_and_has_their_estate_opened(bloody):
    table = bloody.table
    table.character(name="Wren")
    bloody.send("edit/", "Isolde", status="dead")
    estate = table.url("loyalty:settle-estate", bloody["Isolde"].character_id)
    assert estate in bloody.send("end/").headers["HX-Trigger"]
    assert Bond.objects.held().get().character.name == "Wren"
    assert estate in bloody.get().text
    table.client.post(estate)
    assert estate not in bloody.get().text
