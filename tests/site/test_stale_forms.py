"""A form commits what it showed, or shows the new state."""

import pytest

from campaign.core.models import Character, Roll
from campaign.core.rules.money import Wage
from loyalty.downtime.models import Project
from loyalty.downtime.reads.wishes import read_wishes
from loyalty.models import Estate
from tests.combat.scene import Scene
from tests.table import signed_in
from tests.tabs import Tab

CHANGED = "Something changed while this was open"


@pytest.mark.parametrize("last_moment", [{}, {"goods": "1 gp"}])
def test_an_estate_whose_heir_was_undone_is_previewed_again(table, last_moment):
    ash, birch = table.character(purse=10_000, name="Ash"), table.character(name="Birch")
    table.post("loyalty:heir", ash.pk, heir=birch.pk)
    tab = table.open("loyalty:settle-estate", ash.pk)
    assert "Birch gets 90 gp" in tab.words
    table.undo()
    assert not tab.send(**last_moment)
    assert "With no heir, all else is lost" in tab.words
    assert not Estate.objects.exists()
    assert tab.send()


def test_typing_ahead_of_the_preview_is_no_conflict(table):
    table.character(purse=0)
    assert table.open("downtime:treasure").send(haul="10 gp")


def test_a_change_that_leaves_the_preview_alone_is_no_conflict(table):
    table.character(purse=0)
    tab = table.open("downtime:treasure").type(haul="10 gp")
    table.post("npcs:add", name="A passer-by")
    assert tab.send()


def test_a_treasure_split_is_previewed_again_when_a_band_has_grown(table):
    isolde = table.character(purse=0)
    band = table.hire(isolde, share=100)
    tab = table.open("downtime:treasure").type(haul="12 gp")
    assert "Isolde 6 gp" in tab.words
    table.open("loyalty:terms", band.pk).send(headcount=2)
    assert not tab.send()
    assert (table.purse(isolde).balance, "Isolde 4 gp" in tab.words) == (0, True)
    assert tab.send()
    assert table.purse(isolde).balance == 400


def test_an_aftermath_is_shown_again_after_another_blow(table):
    scene = Scene(table)
    scene.character("Isolde", max_health=20)
    scene.press("party/")
    scene.send("harm/", "Isolde", hits="5")
    tab = Tab(table.client, f"{scene.url}end/")
    assert "health 15 of 20" in tab.words
    scene.send("harm/", "Isolde", hits="5")
    assert not tab.send()
    assert "health 10 of 20" in tab.words
    assert not scene.fight.encounter.closed


@pytest.mark.parametrize("meanwhile", ["week", "party", "end", "raise"])
def test_a_payment_ahead_is_shown_again_when_its_grounds_have_changed(table, meanwhile):
    isolde = table.character()
    oda = table.hire(isolde)
    tab = table.open("loyalty:pay", oda.pk)
    assert "That leaves them paid 3 gp 5 sp ahead" in tab.words
    {
        "week": table.advance,
        "party": lambda: table.post("loyalty:transfer", oda.pk, employer=isolde.pk, party="on"),
        "end": lambda: table.post("loyalty:end", oda.pk, ending="left"),
        "raise": lambda: table.open("loyalty:terms", oda.pk).send(wage="1 gp a day"),
    }[meanwhile]()
    assert not tab.send()
    assert (CHANGED in tab.words, table.fresh(oda).owed) == (True, 0)


def test_a_retyped_purse_does_not_overwrite_a_weeks_wages_unseen(table):
    isolde = table.character(purse=10_000)
    table.hire(isolde)
    retyped, added_to = (table.open("edit-purse", table.purse(isolde).pk) for _ in range(2))
    table.advance()
    assert not retyped.send(balance="150 gp")
    assert "In the purse is now “96 gp 5 sp”" in retyped.words
    assert retyped["balance"] == "150 gp"
    assert not added_to.send(added="50 gp")
    assert added_to.send()
    assert table.purse(isolde).balance == 14_650


def test_saving_again_keeps_what_this_form_never_touched(table):
    ash = table.character(name="Ash")
    mine = table.open("edit-character", ash.pk)
    table.open("edit-character", ash.pk).send(race="Elf", level=2)
    assert not mine.send(level=3)
    assert "Level is now “2”" in mine.words
    assert mine.send()
    assert Character.objects.values_list("race", "level").get() == ("Elf", 3)


def test_two_players_saving_one_party_hirelings_orders_keep_both(table):
    members = [table.add_player(), table.add_player()]
    ash, _ = (table.character(name=str(each), player=each) for each in members)
    oda = table.hire(ash, party=True)
    table.post("downtime:add-project", name="The vault", size=4, character=ash.pk)
    vault = Project.objects.get()
    first, second = (
        table.open("downtime:order", oda.pk, client=signed_in(m.user)) for m in members
    )
    assert first.send(duty=vault.pk, standing="on")
    assert not second.send(bonus="1 gp")
    assert "Work on a private project" in second.words
    assert second.send()
    wish = read_wishes(table.campaign)[oda.pk]
    assert (wish.project, wish.standing, wish.bonus) == (vault.pk, True, 100)


def test_a_check_is_not_rolled_at_other_odds_than_it_showed(table):
    oda = table.hire(table.character())
    tab = table.open("loyalty:check", "obedience", who=oda.bond.npc_id)
    table.treat(oda, "risked")
    assert not tab.send(**{"die-0-0-0": 7, "reveals": "dice"})
    assert (CHANGED in tab.words, tab["die-0-0-0"], Roll.objects.count()) == (True, "7", 0)
    assert tab.send()


def test_a_form_for_everyone_notices_when_everyone_is_other_people(table):
    isolde = table.character()
    *_, last, spare = (table.hire(isolde, {"name": f"Hand {n}"}, wage=Wage()) for n in range(7))
    table.post("loyalty:station", query=f"?who={spare.bond.npc_id}", whereabouts="leave")
    tab = table.open("loyalty:station")
    for contract, where in ((last, "leave"), (spare, "present")):
        table.post("loyalty:station", query=f"?who={contract.bond.npc_id}", whereabouts=where)
    assert not tab.send(whereabouts="stationed")


def test_a_choice_on_last_weeks_desk_is_not_kept_for_this_week(table):
    oda = table.hire(table.character())
    table.advance()
    answer = table.post("downtime:choose", subject=oda.pk, action="skip", due=1, day=0)
    assert answer.status_code == 422
    table.advance()
    assert table.fresh(oda).owed == 0


def test_a_choice_agrees_to_no_other_change_on_the_desk(table):
    oda = table.hire(table.character())
    seen = table.get("downtime:week").context["desk"].digest
    table.post("downtime:order", oda.pk, bonus="9 gp")
    answer = table.post("downtime:choose", subject=oda.pk, action="skip", due=1, plan=seen)
    assert answer.status_code == 422
    assert "a bonus of 9 gp" in answer.text
    assert 'hx-swap-oob="true"' not in answer.text


def test_resolve_does_not_advance_other_days_than_the_box_holds(table):
    tab = Tab(table.client, table.url("downtime:week"), table.url("downtime:commit") + "?days=7")
    assert not tab.send(days=3)
    assert "Advance 3 days" in tab.words
    assert tab.send(days=3)
    table.campaign.refresh_from_db()
    assert table.campaign.day == 3
