"""Hiring, moving and losing hirelings."""

import re

import pytest

from campaign.core.rules.refusal import Refusal
from campaign.harness.addresses import addresses
from campaign.harness.routes import FOR_GM, FOR_MEMBERS
from loyalty.models import Contract
from tests.factories import CORVIN
from tests.sample import sample_table
from tests.table import Table, signed_in, words


def test_a_name_and_an_employer_are_enough(table):
    table.post("loyalty:hire", name="Wren", employer=table.character(name="Ash").pk)
    assert table.scores(Contract.objects.get()) == {"respect": 10, "fear": 10}


def test_a_refused_hire_shows_all_that_was_typed_and_how_the_wage_compares(table):
    page = table.post(
        "loyalty:hire",
        employer=table.character().pk,
        wage="1 gp a day",
        normal_wage="4 sp a day",
        arrears="2 gp",
        period="",
        headcount=1,
        share=0,
        rare_pay=0,
    )
    assert re.findall(r"open>\s*<summary>(.*?)<", page.text) == ["Already in service"]
    assert "250% of the normal wage" in words(page)


def test_another_campaigns_character_cannot_employ(table):
    table.character()
    assert (
        table.post("loyalty:hire", name="Wren", employer=Table().character().pk).status_code == 422
    )


def test_the_form_takes_someone_with_a_past(table):
    table.post(
        "loyalty:hire", name="Oda", employer=table.character().pk, wage="10 GP/month", period=7,
        hired="2 years ago", arrears="4gp", missed=1, respect=3, fear=8, headcount=4, share=50,
    )  # fmt: skip
    oda = Contract.objects.get()
    assert (oda.hired, oda.owed, oda.wage, oda.headcount) == (-730, 400, (1000, 30), 4)
    assert table.scores(oda) == {"respect": 3, "fear": 8}


def test_dismissal_bills_the_days_served_and_a_rehire_resumes_the_history(table):
    isolde = table.character()
    oda = table.hire(isolde)
    table.treat(oda, "saved")
    table.advance(9, {oda: "skip"})
    table.post("loyalty:end", oda.pk, ending="dismissed")
    table.advance(19)
    assert table.fresh(oda).owed == 9 * 50
    assert table.hire(isolde, table.fresh(oda).bond.npc) == oda
    assert table.scores(oda)["respect"] == 2 - 4 + 1
    table.advance()
    assert table.purse(isolde).spent == 16 * 50


def test_a_transfer_leaves_standing_and_debt_with_the_old_employer(table):
    oda, corvin = table.hire(table.character()), table.character(**CORVIN)
    table.treat(oda, "saved")
    table.advance(2)
    table.post("loyalty:transfer", oda.pk, employer=corvin.pk)
    new = Contract.objects.serving().get()
    assert (new.bond.character, new.bond.lines, new.wage, new.owed) == (corvin, {}, oda.wage, 0)
    assert table.fresh(oda).owed == 100


def test_a_debt_never_slips_from_one_purse_to_another(table):
    isolde = table.character()
    oda = table.hire(isolde)
    table.advance(choices={oda: "skip"})
    refused = table.post("loyalty:transfer", oda.pk, employer=isolde.pk, party="on")
    assert "Isolde’s purse owes Oda 3 gp 5 sp" in words(refused)


def test_the_partys_account_follows_a_change_of_leader(table):
    cook, corvin = table.hire(table.character(), party=True), table.character(**CORVIN)
    table.post("loyalty:pay", cook.pk, amount="14 gp", seen_debt=0)
    table.advance(3)
    table.post("loyalty:transfer", cook.pk, employer=corvin.pk, party="on")
    table.advance(25)
    assert (table.purse().spent, table.fresh(cook).owed) == (1400, 0)


def test_joining_the_party_lays_no_private_past_open(table):
    isolde, other = table.character(), table.add_player()
    oda = table.hire(isolde)
    table.roll("obedience", oda, what="poison the well")
    table.post("loyalty:transfer", oda.pk, employer=isolde.pk, party="on")
    page = words(signed_in(other.user).get(table.url("loyalty:hireling", oda.bond.npc_id)))
    assert "Rehired" in page
    assert "poison" not in page


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"until": "3 days ago"}, "not ahead"),
        ({"wage": "100000000 gp a day", "headcount": 2}, "at most"),
        ({"paid_through": "1 May 13120"}, "Check the year"),
    ],
)
def test_impossible_terms_are_refused(table, fields, cause):
    assert cause in words(
        table.post("loyalty:hire", name="X", employer=table.character().pk, **fields)
    )


@pytest.mark.parametrize("line", ["10 years of friendship -2", "− 2: 10 years of friendship"])
def test_the_gms_own_modifier_is_the_signed_number(table, line):
    oda = table.hire(table.character())
    table.post("loyalty:modifiers", oda.bond.npc_id, oda.bond.character_id, respect=line)
    assert table.fresh(oda).bond.modifiers == [["respect", "10 years of friendship", -2]]


def test_a_repeated_treatment_blocks_undoing_the_first(table):
    oda = table.hire(table.character())
    table.treat(oda, "saved")
    first = table.entries()[0]
    table.treat(oda, "saved")
    assert table.built_on(first)


def test_nobody_serves_two_employers_even_by_undo(table):
    oda, corvin = table.hire(table.character()), table.character(**CORVIN)
    with pytest.raises(Refusal, match="already serves"):
        table.hire(corvin, oda.bond.npc)
    table.post("loyalty:end", oda.pk, ending="dismissed")
    dismissal = table.entries()[0]
    table.hire(corvin, oda.bond.npc)
    assert table.built_on(dismissal)


def test_a_death_leaves_the_arrears_open(table):
    oda = table.hire(table.character())
    table.advance(10, {oda: "skip"})
    table.post("loyalty:death", oda.bond.npc_id)
    assert "Owed 5 gp" in words(table.get("home"))
    assert "Pay their kin" in words(table.get("loyalty:hireling", oda.bond.npc_id))
    assert "is dead" in words(table.roll("obedience", oda))


def test_a_player_sees_their_characters_hirelings_and_the_partys(table):
    player, other = table.add_player(), table.add_player()
    first, second = (table.character(name=name, player=player) for name in ("Ash", "Birch"))
    theirs = table.character(name="Cedar", player=other)
    for name, employer in (("Alpha", first), ("Beta", second), ("Gamma", theirs)):
        table.hire(employer, {"name": name})
    table.hire(theirs, {"name": "Delta"}, party=True)

    def seen():
        page = words(signed_in(player.user).get(table.url("home")))
        return [name for name in ("Alpha", "Beta", "Gamma", "Delta") if name in page]

    assert seen() == ["Alpha", "Beta", "Delta"]
    table.post("edit-character", second.pk, name="Birch", player=other.pk)
    assert seen() == ["Alpha", "Delta"]


def test_an_estimate_reaches_only_the_readers_player(table):
    leader, other = table.add_player(), table.add_player()
    oda = table.hire(table.character(name="Ash", player=leader), party=True)
    table.roll("sense-motive", oda, ruling="read", error=1)
    url = table.url("loyalty:hireling", oda.bond.npc_id)
    assert "about +10" in words(signed_in(leader.user).get(url))  # good pay −1, off by +1
    assert "Respect" not in words(signed_in(other.user).get(url))


@pytest.mark.parametrize(
    ("route", "data"),
    [
        ("loyalty:end", {"ending": "deserted"}),
        ("loyalty:death", {}),
        ("loyalty:write-off", {"seen_debt": 700}),
        ("loyalty:transfer", {"party": "on", "settle": "on"}),
        ("loyalty:station", {"whereabouts": "leave"}),
        ("loyalty:terms", {"headcount": 12}),
        ("loyalty:pay", {"amount": "90 gp", "seen_debt": 700}),
    ],
)
def test_every_page_still_works_afterwards(db, route, data):
    table = sample_table()
    urls = addresses(table.campaign)
    oda = Contract.objects.get(bond__npc__name="Oda Brandt")
    assert (
        table.client.post(urls[route], data | {"employer": oda.bond.character_id}).status_code
        == 302
    )
    for name in {*FOR_GM, *FOR_MEMBERS} - {"loyalty:note", "downtime:order"}:
        assert table.client.get(urls[name]).status_code in (200, 405), name
    assert "Oda Brandt" in table.player.get(urls["loyalty:hireling"]).text


def test_the_roster_filters_and_sorts(db):
    table = sample_table()

    def names(**query):
        return [
            row.name.split()[0]
            for row in table.get("loyalty:roster", **query).context["page"].items
        ]

    assert names(show="owed", sort="owed") == ["Oda", "Yeva"]
    assert names(employer="party") == ["Gudrun", "The"]
    assert names(q="LANTERN") == ["Pell"]
    assert names(sort="loyalty")[0] == "Pell"
