import pytest

from campaign.core.models import Character
from loyalty.models import Applicant, Bond, Contract
from tests.table import HTMX, words


@pytest.fixture
def isolde(table):
    character = table.character(purse=1000, name="Isolde", level=6, player=table.add_player())
    table.post("loyalty:heir", character.pk, relative="Aldith")
    return character


def aldith():
    return Character.objects.get(name="Aldith")


def test_a_relative_inherits_900_at_the_lowest_level_and_gives_back_810(table, isolde):
    table.post("loyalty:settle-estate", isolde.pk)
    assert (aldith().level, aldith().played_by, aldith().purse.balance) == (
        1,
        isolde.played_by,
        900,
    )
    assert table.purse(isolde).balance == 0
    assert "Isolde gets 8 gp 1 sp" in words(table.get("loyalty:return", isolde.pk))
    table.post("loyalty:return", isolde.pk, heir_choice="yields", coin="9 gp")
    assert (table.purse(isolde).balance, aldith().purse.balance) == (810, 0)
    assert not Character.objects.get(pk=isolde.pk).retired


def test_a_fellow_adventurer_keeps_their_level_and_their_own_money(table, isolde):
    corvin = table.character(purse=50, name="Corvin", level=8)
    table.post("loyalty:heir", isolde.pk, heir=corvin.pk)
    table.post("loyalty:settle-estate", isolde.pk)
    assert (Character.objects.get(pk=corvin.pk).level, table.purse(corvin).balance) == (8, 950)
    assert table.get("loyalty:return", isolde.pk).context["form"].initial["coin"] == 900


def test_the_preview_changes_nothing_and_undo_restores_everything(table, isolde):
    table.hire(isolde)
    table.advance(2)
    before, url = table.snapshot(), table.url("loyalty:settle-estate", isolde.pk)
    preview = table.client.post(url, {"goods": "11 gp"}, headers=HTMX | {"HX-Target": "preview"})
    assert "1 gp of arrears. After a tax of 2 gp, Aldith gets 7 gp and goods worth 11 gp" in words(
        preview
    )
    assert table.snapshot() == before
    table.post("loyalty:settle-estate", isolde.pk, goods="11 gp")
    assert aldith().purse.balance == 700
    table.undo()
    assert table.snapshot() == before


def test_without_a_purse_the_estate_is_typed_in(table):
    ash = table.character(name="Ash")
    table.post("loyalty:heir", ash.pk, relative="Aldith")
    table.post("loyalty:settle-estate", ash.pk, coin="6 gp", goods="4 gp")
    assert "Aldith gets 5 gp and goods worth 4 gp" in table.last_said()
    assert aldith().purse.balance is None


def test_without_an_heir_all_is_lost(table):
    ash = table.character(purse=1000, name="Ash")
    table.post("loyalty:settle-estate", ash.pk)
    table.post("loyalty:return", ash.pk)
    assert table.purse(ash).balance == 0
    assert not Character.objects.get().retired


def test_death_is_presumed_only_when_the_days_have_run_out_and_never_unasked(table, isolde):
    table.post("loyalty:missing", isolde.pk)
    table.advance(29)
    assert "Presume death" not in words(table.get("home"))
    assert "after 30 days" in words(
        table.post("loyalty:settle-estate", isolde.pk, query="?presumed")
    )
    table.advance(1)
    assert "Presume death" in words(table.get("home"))
    assert table.purse(isolde).balance == 1000
    table.post("loyalty:settle-estate", isolde.pk, query="?presumed")
    assert aldith().purse.balance == 900


def test_coming_back_in_time_costs_nothing(table, isolde):
    table.post("loyalty:missing", isolde.pk)
    table.post("loyalty:return", isolde.pk)
    table.advance(40)
    assert table.purse(isolde).balance == 1000
    assert "Presume death" not in words(table.get("home"))


def test_the_heir_takes_over_applicants_and_captives(table, isolde):
    advert = {"employer": isolde.pk, "role": "cook", "means": "word", "applicants": 1}
    for days in (0, 3):
        table.post("loyalty:advertise", days=days, **advert)
    table.post("loyalty:surrender", table.npc("Grik").pk, captor=isolde.pk)
    table.post("loyalty:settle-estate", isolde.pk)
    table.advance()
    assert [each.character for each in Applicant.objects.all()] == [aldith()] * 2
    assert Bond.objects.held().get().character == aldith()


def test_debts_go_back_with_the_estate(table, isolde):
    oda = table.hire(isolde)
    table.advance(28, {oda: "skip"})
    table.post("loyalty:settle-estate", isolde.pk)
    table.post("loyalty:return", isolde.pk, heir_choice="serves")
    assert table.fresh(oda).purse.owner == isolde


def test_no_undo_returns_anyone_to_a_dead_employer(table):
    oda = table.hire(table.character())
    table.post("loyalty:end", oda.pk, ending="dismissed")
    dismissal = table.entries()[0]
    table.post("loyalty:settle-estate", oda.bond.character_id)
    assert table.post("undo", dismissal.pk).status_code == 422


def test_an_heir_may_refuse(table, isolde):
    table.post("loyalty:settle-estate", isolde.pk)
    table.post("loyalty:return", isolde.pk, heir_choice="refuses", coin="9 gp")
    assert (table.purse(isolde).balance, aldith().purse.balance) == (0, 900)


def test_an_heir_may_stay_on_as_a_hireling(table, isolde):
    table.post("loyalty:settle-estate", isolde.pk)
    table.post("loyalty:return", isolde.pk, heir_choice="serves", coin="9 gp")
    bond = Contract.objects.serving().get().bond
    assert (bond.npc.name, bond.npc.level, bond.character) == ("Aldith", 1, isolde)
    assert aldith().retired


def test_hirelings_go_to_the_heir_only_by_a_new_offer_and_the_estate_owes_them(table, isolde):
    oda, cook = table.hire(isolde), table.hire(isolde, {"name": "Cook"}, party=True)
    table.advance(28, {oda: "skip"})
    table.post("loyalty:settle-estate", isolde.pk)
    assert list(Contract.objects.serving()) == [cook]
    assert (table.fresh(oda).owed, table.fresh(oda).purse.owner) == (1400 - 1000, aldith())
    applicant = Applicant.objects.get()
    assert (applicant.npc, applicant.character) == (oda.bond.npc, aldith())
    table.post("loyalty:roll", "offer", who=applicant.npc_id, ruling="accepts")
    assert Contract.objects.serving().get(bond__character=aldith()).wage == oda.wage


@pytest.mark.parametrize(("hand_back", "inherited", "owed"), [("on", 810, 0), ("", 450, -400)])
def test_an_advance_goes_back_to_the_estate_or_stays_on_the_account(
    table, isolde, hand_back, inherited, owed
):
    oda = table.hire(isolde)
    assert table.open("loyalty:pay", oda.pk).send(amount="5 gp")
    table.advance(2)
    tab = table.open("loyalty:settle-estate", isolde.pk)
    assert "hand back advances of 4 gp" in tab.words
    tab.type(hand_back=hand_back)
    assert f"Aldith gets {table.campaign.format_money(inherited)}." in tab.words
    assert tab.send()
    assert (aldith().purse.balance, table.fresh(oda).owed) == (inherited, owed)
