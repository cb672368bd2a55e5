"""Applicants, adverts, captives and debts, as their character dies, goes missing or returns."""

from importlib import import_module
from itertools import pairwise, permutations

import pytest
from django.apps import apps

from campaign.core.models import Character
from campaign.transfer.verify import mismatches
from loyalty.models import Advert, Applicant, Bequest, Bond, Contract, Estate
from loyalty.services.estates import inheriting_purse
from tests.table import words


def named(name):
    return Character.objects.get(name=name)


def advertise(table, character, role, days=0, **more):
    usual = {"means": "word", "applicants": 1}
    table.post("loyalty:advertise", employer=character.pk, role=role, days=days, **usual | more)


def capture(table, name, captor):
    npc = table.npc(name)
    table.post("loyalty:surrender", npc.pk, captor=captor.pk)
    return npc


def dies(table, character, **will):
    """Returns the preview."""
    if will:
        assert table.open("loyalty:heir", character.pk).send(**will)
    tab = table.open("loyalty:settle-estate", character.pk)
    preview = tab.words
    assert tab.send()
    return preview


def returns(table, character, **typed):
    tab = table.open("loyalty:return", character.pk).type(**typed)
    preview = tab.words
    assert tab.send()
    assert not list(mismatches(table.campaign))
    return preview


def holders():
    """Whom each applicant, advert and captive is with."""
    waiting = Applicant.objects.filter(waiting=True)
    return {
        **{each.asks["role"]: each.character.name for each in waiting},
        **{each.role: each.character.name for each in Advert.objects.filter(answered=False)},
        **{each.npc.name: each.character.name for each in Bond.objects.held()},
    }


def all_with(name):
    return dict.fromkeys(["cook", "guide", "Grik"], name)


@pytest.fixture
def isolde(table):
    isolde = table.character(purse=1000, name="Isolde")
    advertise(table, isolde, "cook")
    advertise(table, isolde, "guide", days=40)
    capture(table, "Grik", isolde)
    return isolde


@pytest.fixture
def corvin(table):
    return table.character(purse=100, name="Corvin")


@pytest.fixture
def listing(isolde):
    cook = Applicant.objects.get()
    return f"the applicant {cook}; the advertisement for “guide”; the captive Grik."


@pytest.mark.parametrize("choice", ["yields", "serves"])
def test_a_return_brings_back_all_that_passed(table, isolde, listing, choice):
    table.open("loyalty:heir", isolde.pk).send(relative="Edmund")
    table.open("loyalty:missing", isolde.pk).send()
    table.advance(30)
    presumed = table.open("loyalty:settle-estate", isolde.pk, presumed=1)
    assert f"Passing to Edmund: {listing}" in presumed.words
    assert presumed.send()
    assert holders() == all_with("Edmund")
    assert f"Going back to Isolde: {listing}" in returns(table, isolde, heir_choice=choice)
    assert holders() == all_with("Isolde")

    table.post("loyalty:accept", Applicant.objects.get().pk)
    assert Contract.objects.get(role="cook").bond.character == isolde
    table.post("loyalty:captivity", Bond.objects.held().get().npc_id, "ransomed", amount="1 gp")
    assert (table.purse(isolde).balance, table.purse(named("Edmund")).balance) == (810 + 100, 0)


def test_a_return_is_undone_whole(table, isolde):
    dies(table, isolde, relative="Edmund")
    before = table.snapshot()
    returns(table, isolde, heir_choice="serves")
    table.undo()
    assert table.snapshot() == before


def test_an_heir_keeps_what_is_their_own(table, isolde, corvin):
    advertise(table, corvin, "porter")
    capture(table, "Snag", corvin)
    dies(table, isolde, heir=corvin.pk)
    advertise(table, corvin, "archer", days=9)
    returns(table, isolde)
    assert holders() == all_with("Isolde") | dict.fromkeys(["porter", "archer", "Snag"], "Corvin")


def test_those_who_answer_an_inherited_advert_go_back_too(table, isolde, corvin):
    dies(table, isolde, heir=corvin.pk)
    table.advance(40)
    returns(table, isolde)
    assert (Applicant.objects.count(), holders()) == (2, all_with("Isolde"))


def test_a_captive_who_was_let_go_and_caught_again_is_the_heirs(table, isolde, corvin):
    grik = Bond.objects.held().get().npc_id
    dies(table, isolde, heir=corvin.pk)
    table.post("loyalty:captivity", grik, "released")
    table.post("loyalty:surrender", grik, captor=corvin.pk)
    returns(table, isolde)
    assert holders()["Grik"] == "Corvin"


def test_an_heir_who_refuses_keeps_captives_and_debts_but_not_applicants(table, isolde, corvin):
    oda = table.hire(isolde, role="guard")
    table.advance(28, {oda: "skip"})
    table.post("edit-purse", table.purse(isolde).pk, balance="0 cp")
    dies(table, isolde, heir=corvin.pk)
    preview = returns(table, isolde, heir_choice="refuses")
    assert "Not given back: the captive Grik. Still owed by Corvin: " in preview
    assert holders() == all_with("Isolde") | {"guard": "Isolde", "Grik": "Corvin"}
    assert table.fresh(oda).purse.owner == corvin


def test_an_heir_who_stays_on_brings_their_own_affairs_along(table, isolde):
    dies(table, isolde, relative="Edmund")
    edmund = named("Edmund")
    pell = table.hire(edmund, {"name": "Pell"}, role="groom")
    capture(table, "Snag", edmund)
    table.advance(2)
    preview = returns(table, isolde, heir_choice="serves")
    assert "to await an offer from Isolde: Pell." in preview
    assert "Passing from Edmund to Isolde: the captive Snag." in preview
    assert "Isolde takes on the 1 gp that Edmund owes." in preview
    assert set(holders().values()) == {"Isolde"}
    assert (table.fresh(pell).owed, table.fresh(pell).purse.owner) == (100, isolde)


def test_an_estate_comes_back_from_the_heir_of_an_heir_who_has_died(table, isolde, corvin):
    capture(table, "Snag", corvin)
    dies(table, isolde, heir=corvin.pk)  # 900, beside his own 100
    dies(table, corvin, relative="Wren")  # 900 again, of which 810 was hers
    preview = returns(table, isolde)
    assert "Corvin, who inherited, is dead too, and left all to Wren." in preview
    assert (table.purse(isolde).balance, table.purse(named("Wren")).balance) == (729, 90)
    returns(table, corvin)
    assert (table.purse(corvin).balance, table.purse(named("Wren")).balance) == (81, 0)
    assert holders() == all_with("Isolde") | {"Snag": "Corvin"}


def test_an_heir_who_returns_first_holds_the_estate_again(table, isolde, corvin):
    dies(table, isolde, heir=corvin.pk)
    dies(table, corvin, relative="Wren")
    returns(table, corvin)
    assert holders() == all_with("Corvin")
    returns(table, isolde)
    assert holders() == all_with("Isolde")


def balances(table, *names):
    return [table.purse(named(name)).balance for name in names]


@pytest.fixture
def edmund(table, isolde):
    """Isolde's relative, who holds 900 of hers and 4,500 of Bryn's."""
    dies(table, isolde, relative="Edmund")
    dies(table, table.character(purse=5000, name="Bryn"), heir=named("Edmund").pk)
    return named("Edmund")


@pytest.mark.parametrize("order", [("Isolde", "Bryn"), ("Bryn", "Isolde")])
@pytest.mark.parametrize(
    ("held", "regained"),
    [("54 gp", [810, 4050]), ("27 gp", [405, 2025]), ("55 gp", [900, 4050])],
)
def test_two_estates_in_one_purse_each_go_back_to_their_own(table, edmund, order, held, regained):
    table.post("edit-purse", table.purse(edmund).pk, balance=held)
    assert "Edmund also inherited" in table.open("loyalty:return", named(order[0]).pk).words
    for name in order:
        returns(table, named(name))
    assert balances(table, "Isolde", "Bryn", "Edmund") == [*regained, 0]


def test_an_estate_that_a_relative_kept_is_not_offered_to_another(table, isolde, edmund):
    returns(table, named("Bryn"), heir_choice="refuses")
    returns(table, isolde)
    assert balances(table, "Isolde", "Edmund") == [810, 4500]


@pytest.mark.parametrize("is_kin", [False, True])
@pytest.mark.parametrize("is_refused", [False, True])
def test_an_heir_who_came_back_without_the_estate_keeps_their_own_money(
    table, isolde, corvin, is_kin, is_refused
):
    dies(table, isolde, **{"relative": "Edmund"} if is_kin else {"heir": corvin.pk})
    heir = named("Edmund") if is_kin else corvin
    dies(table, heir, **{"relative": "Wren"} if is_refused else {})
    returns(table, heir, **{"heir_choice": "refuses"} if is_refused else {})
    table.post("edit-purse", table.purse(heir).pk, balance="20 gp")
    tab = table.open("loyalty:return", isolde.pk)
    assert f"None of its coin can be traced to {heir}" in tab.words
    assert tab.send()
    assert balances(table, "Isolde", heir.name) == [0, 2000]


@pytest.mark.parametrize("order", list(permutations(["Ash", "Bryn", "Cade"])))
def test_each_of_a_line_of_heirs_regains_their_own_less_a_tax_for_each_move(table, order):
    names = ["Ash", "Bryn", "Cade", "Dara"]
    line = [table.character(purse=1_000_000, name=name) for name in names]
    for character, heir in pairwise(line):
        dies(table, character, heir=heir.pk)
    for name in order:
        returns(table, named(name))
    ash, bryn, cade = map(order.index, names[:3])
    # Each goes down to Dara, and comes back by way of those later heirs who return before it.
    moves = [3 + 1 + (bryn < ash) + (cade < min(ash, bryn)), 2 + 1 + (cade < bryn), 1 + 1, 0]
    assert balances(table, *names) == [1_000_000 * 9**n // 10**n for n in moves]


def test_the_tax_on_inherited_goods_falls_on_the_estate_that_they_came_from(table, isolde, corvin):
    table.post("loyalty:heir", isolde.pk, heir=corvin.pk)
    table.post("loyalty:settle-estate", isolde.pk, goods="10 gp")  # 800 in coin
    table.post("loyalty:heir", corvin.pk, relative="Wren")
    table.post("loyalty:settle-estate", corvin.pk, goods="10 gp")  # 620 hers, and 90 his
    returns(table, isolde)
    returns(table, corvin)
    assert balances(table, "Isolde", "Corvin", "Wren") == [620 - 162, 81, 0]


def test_advances_that_an_heir_gets_back_on_staying_on_go_back_with_the_estate(table, isolde):
    dies(table, isolde, relative="Edmund")
    assert table.open("loyalty:pay", table.hire(named("Edmund")).pk).send(amount="2 gp")
    preview = returns(table, isolde, heir_choice="serves")
    assert "Isolde gets 8 gp 1 sp." in preview
    assert "Advances of 2 gp are handed back into the estate." in preview
    assert balances(table, "Isolde", "Edmund") == [810, 0]


def test_advances_paid_out_of_another_estate_are_held_for_it(table, isolde, edmund):
    assert table.open("loyalty:pay", table.hire(edmund).pk).send(amount="18 gp")
    assert "but for 15 gp that Edmund holds" in returns(table, isolde, heir_choice="serves")
    returns(table, named("Bryn"))
    assert balances(table, "Isolde", "Bryn", "Edmund") == [810, 4050, 0]


def test_an_heir_who_died_first_inherits_nothing(table, isolde, corvin):
    table.post("loyalty:heir", isolde.pk, heir=corvin.pk)
    dies(table, corvin)
    preview = dies(table, isolde)
    assert "Corvin, the named heir, is dead and cannot inherit." in preview
    assert "Name an heir first" in preview
    assert (table.purse(corvin).balance, holders()) == (0, {})


def test_with_no_heir_captives_go_free_and_only_the_partys_recruiting_goes_on(
    table, isolde, corvin, listing
):
    advertise(table, isolde, "porter", days=3, party="on")
    preview = dies(table, isolde)
    assert f"Lapsing: {listing.partition('; the captive')[0]}." in preview
    assert "Going free: the captive Grik." in preview
    assert "Passing to Corvin, for the party: the advertisement for “porter”." in preview
    assert holders() == {"porter": "Corvin"}
    assert "gets no coin or goods back" in returns(table, isolde)
    assert holders() == {"porter": "Isolde"}


def test_a_debt_with_no_heir_stays_in_sight_until_it_is_written_off(table):
    ash = table.character(purse=30, name="Ash")
    oda = table.hire(ash)
    table.advance(2)
    assert "7 sp stays owed, until you pay it or write it off." in dies(table, ash)
    assert "7 sp in all" in words(table.get("home"))
    assert table.open("loyalty:write-off", oda.pk).send()
    assert table.fresh(oda).owed == 0


def test_a_missing_captors_prisoner_can_be_handed_over_or_ransomed(table, isolde, corvin):
    snag = capture(table, "Snag", isolde)
    missing = table.open("loyalty:missing", isolde.pk)
    assert "the captives Grik and Snag." in missing.words
    assert missing.send()
    table.advance(2)
    assert "Isolde is missing." in words(table.get("loyalty:recruiting"))
    assert table.open("loyalty:surrender", table.npc("Yig").pk)["captor"] == str(corvin.pk)
    assert table.open("loyalty:check", "offer", who=snag.pk)["by"] == str(corvin.pk)

    assert table.open("loyalty:surrender", snag.pk).send()
    assert Bond.objects.held().get(character=corvin).held_since == 0
    ransom = table.open("loyalty:captivity", Bond.objects.get(npc__name="Grik").npc_id, "ransomed")
    assert ransom.send(amount="3 gp")
    assert "Add 3 gp to the party’s sheet." in table.last_said()
    assert table.purse(isolde).balance == 1000


def test_others_can_take_on_a_retired_characters_applicants(table, isolde, corvin):
    assert table.open("edit-character", isolde.pk).send(retired="on")
    cook = Applicant.objects.get()
    board = table.get("loyalty:recruiting")
    assert "Isolde is retired." in words(board)
    assert table.url("loyalty:accept", cook.pk) not in board.text
    assert "Choose who makes" in words(
        table.post("loyalty:roll", "offer", who=cook.npc_id, by=isolde.pk)
    )
    table.post("loyalty:roll", "offer", who=cook.npc_id, ruling="accepts")
    assert Contract.objects.get().bond.character == corvin


def test_unticking_retired_does_not_raise_the_dead(table, isolde, corvin):
    table.open("edit-character", corvin.pk).send(retired="on")
    dies(table, isolde)
    assert "Comes back" in table.open("edit-character", isolde.pk).words
    for each in (isolde, corvin):
        table.post("edit-character", each.pk, name=each.name, level=2)
    assert (named("Isolde").level, named("Isolde").retired) == (2, True)
    assert not named("Corvin").retired


def test_those_who_name_each_other_make_no_circle(table, isolde, corvin):
    table.post("loyalty:heir", corvin.pk, heir=isolde.pk)
    dies(table, isolde, heir=corvin.pk)
    assert "all else is lost: 10 gp" in dies(table, corvin)
    assert "left all to nobody" in returns(table, isolde)


def test_a_circle_that_the_first_release_left_can_be_walked_and_opened(table, isolde, corvin):
    dies(table, isolde, heir=corvin.pk)
    dies(table, corvin)
    Estate.objects.filter(character=corvin).update(heir=isolde)
    assert table.do(inheriting_purse, purse=table.purse(isolde)).owner == isolde
    returns(table, isolde)
    assert table.do(inheriting_purse, purse=table.purse(corvin)).owner == isolde


def test_estates_settled_by_the_first_release_come_back_too(table, isolde, corvin):
    oda = table.hire(isolde, role="guard")
    table.advance(28, {oda: "skip"})
    table.post("edit-purse", table.purse(isolde).pk, balance="0 cp")
    dies(table, isolde, relative="Edmund")
    capture(table, "Snag", named("Edmund"))
    advertise(table, corvin, "porter")
    Bequest.objects.all().delete()
    Contract.objects.update(spell=0)
    import_module("loyalty.migrations.0006_fill_bequests").note_bequests(apps, None)
    returns(table, isolde)
    others = {"guard": "Isolde", "Snag": "Edmund", "porter": "Corvin"}
    assert (holders(), table.fresh(oda).purse.owner) == (all_with("Isolde") | others, isolde)
