import re
from collections import Counter
from contextlib import suppress
from html import unescape
from random import Random

import pytest
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from campaign.core.models import Purse, Receipt
from campaign.core.rules.refusal import Refusal
from campaign.core.services.characters import hand_over
from campaign.transfer.archive.soundness import check_campaign, check_row
from loyalty.models import Contract
from loyalty.reads.gear import open_questions
from loyalty.services.contracts import ENDINGS, end_service
from loyalty.services.gear import sell
from loyalty.services.morale import falter
from npcs.models import NPC, Item, Memory
from npcs.rules.sheets.statline import D20Sheet
from tests.data.steps import exported, imported
from tests.factories import CORVIN, PELL
from tests.table import HTMX, Table, signed_in, words
from tests.tabs import Tab

KIT = "6 torches (lent), rope, sword (lent, 10 gp)"


def with_porters(table):
    table.isolde = table.character(purse=1000)
    table.contract = table.hire(table.isolde)
    table.oda, table.pell = table.contract.bond.npc, table.hire(table.isolde, PELL).bond.npc
    return table


@pytest.fixture
def table(db):
    table = with_porters(Table())
    add(table, KIT, table.oda)
    return table


def add(table, text, npc=None, **fields):
    tab = table.open("loyalty:add-gear", **{"who": npc.pk} if npc else {})
    assert tab.type(text=text, **fields).send(), tab.words


def stack(name, npc=None):
    return Item.objects.held().get(name=name, carrier=npc)


def act(table, verb, name, npc=None, **fields):
    tab = table.open("loyalty:item-act", stack(name, npc).pk, verb).type(**fields)
    assert tab.send(), tab.words


def pack(npc=None):
    return sorted(f"{item}, {item.whose}" for item in Item.objects.held().filter(carrier=npc))


def page(table, npc):
    return words(table.get("loyalty:hireling", npc.pk))


def test_typed_gear_is_previewed_and_lent_by_the_employer(table):
    tab = table.open("loyalty:add-gear", who=table.pell.pk).type(text="2 oil (lent), club")
    assert "oil ×2 lent by Isolde · 24 turns of light" in tab.words
    assert pack(table.pell) == []
    assert tab.send()
    assert pack(table.pell) == ["club, their own", "oil ×2, lent by Isolde"]


def test_an_unknown_lender_is_refused(table):
    tab = table.open("loyalty:add-gear").type(text="mace (lent by Zed)")
    assert not tab.send()
    assert "“Zed” is not the name" in tab.words


def test_parts_are_handed_over_taken_back_and_lent_again(table):
    act(table, "hand", "torches", table.oda, to=table.pell.pk, quantity=2)
    act(table, "take", "torches", table.oda, quantity=3)
    assert pack() == ["torches ×3, Isolde’s"]
    act(table, "hand", "torches", to=table.pell.pk)
    act(table, "use", "torches", table.pell)
    assert (pack(), pack(table.pell)) == ([], ["torches ×4, lent by Isolde"])
    assert "torches ×1, lent by Isolde" in pack(table.oda)


def test_nobody_parts_with_more_than_they_have(table):
    tab = table.open("loyalty:item-act", stack("torches", table.oda).pk, "use")
    assert not tab.send(quantity=7)
    assert "from 1 to 6" in tab.words


def test_a_tab_left_open_cannot_sell_a_thing_twice(table):
    tab = table.open("loyalty:item-act", stack("sword", table.oda).pk, "sell")
    act(table, "sell", "sword", table.oda)
    assert not tab.send()
    assert not tab.send()
    assert "no longer there" in tab.words
    assert table.purse(table.isolde).balance == 2000


@pytest.mark.parametrize(("ticked", "step"), [(["on"], -1), ([], 0)])
def test_a_gift_offers_good_treatment(table, ticked, step):
    before = table.scores(table.contract)["respect"]
    act(table, "give", "sword", table.oda, is_good_treatment=ticked)
    assert "sword, their own" in pack(table.oda)
    assert table.scores(table.contract)["respect"] == before + step


def test_a_sale_pays_the_owner(table):
    add(table, "3 gems (50 gp)")
    act(table, "sell", "gems", quantity=2)
    act(table, "sell", "rope", table.oda, price="1 gp")
    assert [(each.purse, each.amount) for each in Receipt.objects.all()] == [(table.purse(), 10000)]
    assert table.purse(table.isolde).balance == 1000
    assert "Oda keeps the money" in table.last_said()


def test_load_is_shown_in_the_campaigns_unit_and_never_enforced(table):
    assert "Carries" not in page(table, table.oda)
    add(table, "2 chests (650 coins)", table.oda)
    assert "1,300 of 1,600 coins · Heavy load" in page(table, table.oda)
    assert table.open("loyalty:gear-rules").type(unit="pounds", torch_turns=4).send()
    add(table, "torch", table.oda)
    assert "1,300 of 160 pounds · Overloaded" in page(table, table.oda)
    assert stack("torch", table.oda).light == 4


@pytest.mark.parametrize(
    ("preset", "coins", "picked"),
    [
        ("d20", 1201, {"task": "difficult"}),
        ("d20", 1601, {"task": "hard"}),
        ("bx", 1201, {"pressure": "-1"}),
        ("bx", 1601, {"pressure": "-2"}),
    ],
)
def test_an_order_to_the_laden_opens_at_the_matching_difficulty(db, preset, coins, picked):
    table = with_porters(Table(preset))
    add(table, f"chest (weighs {coins})", table.oda)
    card = table.get("loyalty:hireling", table.oda.pk).text
    url = unescape(re.search(r'hx-get="([^"]+)"[^>]*>Give an order', card)[1])
    panel = Tab(table.client, url, table.url("loyalty:roll", "obedience"))
    assert {name: panel[name] for name in picked} == picked


def test_a_band_carries_more(table):
    band = table.hire(table.isolde, {"name": "Bearers"}, headcount=10).bond.npc
    add(table, "statue (2,000 coins)", band)
    assert "2,000 of 16,000 coins" in page(table, band)


def test_search_finds_who_has_the_sword(table):
    assert "sword with Oda" in words(table.get("people:search", q="Swords"))
    act(table, "take", "sword", table.oda)
    assert "sword with the party" in words(table.get("people:search", q="sword"))
    assert "sword Isolde’s" in words(table.get("loyalty:gear"))


def test_gear_text_turns_into_items_on_request(table):
    guard = table.npc("Guard", stats=D20Sheet(gear="mail, twenty arrows"))
    assert table.open("loyalty:add-gear", who=guard.pk, sheet=1).send()
    assert pack(guard) == ["arrows ×20, their own", "mail, their own"]
    assert NPC.objects.get(pk=guard.pk).stats.gear == ""
    table.undo()
    assert (pack(guard), NPC.objects.get(pk=guard.pk).stats.gear) == ([], "mail, twenty arrows")


def test_neither_a_copy_nor_a_kind_gets_items(table):
    guard = table.npc("Guard")
    add(table, "halberd", guard)
    table.post("npcs:copy", guard.pk, name="Twin", copies=1)
    act(table, "take", "halberd", guard)
    taking = table.entries()[0]
    table.post("npcs:keep-as-kind", who=guard.pk)
    table.undo(taking)
    assert [item.carrier for item in Item.objects.held().filter(name="halberd")] == [guard]
    assert NPC.objects.filter(name__in=["Guard", "Twin"]).count() == 2
    assert NPC.kinds.get().items.count() == 0


def is_asked(table):
    at_home = "What became of Oda’s gear?" in words(table.get("home"))
    assert at_home == ("What became of their gear?" in page(table, table.oda))
    return at_home


def end(table, ending):
    table.do(end_service, contract=table.contract, ending=ending)


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_ending_asks_until_it_is_answered(table, ending):
    assert not is_asked(table)
    end(table, ending)
    assert is_asked(table)
    assert table.open("loyalty:settle-gear", table.oda.pk).send()
    assert not is_asked(table)
    table.undo()
    assert is_asked(table)


@pytest.mark.parametrize(
    "part",
    [
        lambda table: table.open("loyalty:end", table.contract.pk).send(),
        lambda table: table.open("loyalty:death", table.oda.pk).send(),
        lambda table: table.open("loyalty:surrender", table.oda.pk).send(),
        lambda table: table.open("loyalty:transfer", table.contract.pk).send(party="on"),
        lambda table: table.open("loyalty:settle-estate", table.isolde.pk).send(),
        lambda table: table.do(falter, bond=table.contract.bond, how="fled", for_good=True),
    ],
)
def test_every_way_out_asks(table, part):
    part(table)
    assert is_asked(table)
    table.undo()
    assert not is_asked(table)


def test_an_undo_that_puts_a_loan_back_with_someone_gone_asks(table):
    act(table, "take", "torches", table.oda)
    act(table, "take", "sword", table.oda)
    taking = table.entries()[0]
    end(table, "left")
    assert not is_asked(table)
    table.undo(taking)
    assert is_asked(table)


def test_the_dead_are_stripped_or_left(table):
    table.post("loyalty:death", table.oda.pk)
    left = {f"item_{stack('torches', table.oda).pk.hex}": "lost"}
    assert table.open("loyalty:settle-gear", table.oda.pk).send(**left)
    assert (pack(), pack(table.oda)) == (["rope, the party’s", "sword, Isolde’s"], [])


def test_a_deserter_runs_off_with_it_and_is_remembered(table):
    end(table, "deserted")
    assert table.open("loyalty:settle-gear", table.oda.pk).send()
    assert "sword with Oda Gear stolen from Isolde" in words(table.get("people:search", q="sword"))
    assert "rope, their own" in pack(table.oda)
    memory = Memory.objects.get(npc=table.oda, character=table.isolde)
    assert "sword and torches ×6" in memory.what
    assert table.events(table.contract)[-1].title == "Ran off with gear"
    act(table, "take", "sword", table.oda)
    assert pack() == ["sword, Isolde’s"]


def test_gear_and_its_questions_survive_an_export(table):
    end(table, "left")
    twin = imported(exported(table.campaign))
    assert [name for _, name in open_questions(twin)] == ["Oda"]
    assert Item.objects.held().filter(campaign=twin).count() == 3


@pytest.mark.parametrize(
    ("fields", "fault"),
    [({"name": " "}, "no name"), ({"claim": "own"}, "by nobody")],
)
def test_an_unsound_item_is_refused(fields, fault):
    with pytest.raises(Refusal, match=fault):
        check_row(Item(**{"name": "rope", "quantity": 1} | fields))


class TestPlayers:
    @pytest.fixture
    def player(self, table):
        member = table.add_player()
        table.do(hand_over, character=table.isolde, player=member)
        Contract.objects.update(shows_sheet=True)
        return signed_in(member.user)

    def sees(self, table, player):
        urls = (
            table.url("loyalty:hireling", table.oda.pk),
            table.url("people:retinue", table.isolde.pk),
        )
        return [words(player.get(url)) for url in urls]

    def pick(self, tab, name):
        [key] = [k for k, line in tab.response.context["form"].lines.items() if name in str(line)]
        return tab.type(line=key)

    def test_they_see_gear_only_while_the_sheet_is_shown(self, table, player):
        assert all("torches ×6" in each for each in self.sees(table, player))
        Contract.objects.update(shows_sheet=False)
        assert not any("torches" in each for each in self.sees(table, player))
        assert "torches" not in table.open("loyalty:pass-gear", table.oda.pk, client=player).words

    def test_a_secret_does_not_set_a_piece_apart(self, table, player):
        add(table, "2 ring", table.oda)
        plain = self.sees(table, player)
        table.undo()
        add(table, "ring, ring (900 gp, secret: cursed)", table.oda)
        assert self.sees(table, player) == plain
        tab = table.open("loyalty:pass-gear", table.oda.pk, client=player)
        assert self.pick(tab, "ring").send()
        assert table.last_said() == "Gear: ring ×2 passed from Oda to Pell."
        assert sorted(item.note for item in table.pell.items.held()) == ["", "cursed"]

    def test_handing_over_is_an_entry_that_the_gm_can_undo(self, table, player):
        before = table.snapshot()
        tab = table.open("loyalty:pass-gear", table.oda.pk, client=player)
        assert self.pick(tab, "torches").send(quantity=2)
        assert pack(table.pell) == ["torches ×2, lent by Isolde"]
        assert table.entries()[0].actor != table.gm
        table.undo()
        assert table.snapshot() == before

    def test_gear_stays_within_their_own_retinue(self, table, player):
        other = table.hire(table.character(**CORVIN), {"name": "Hask"}).bond.npc
        Contract.objects.update(shows_sheet=True)
        add(table, "dagger (lent by Corvin)", table.oda)
        tab = table.open("loyalty:pass-gear", table.oda.pk, client=player)
        assert "dagger" not in tab.words
        assert "Corvin" not in "".join(self.sees(table, player))
        assert not tab.send(to=other.pk)
        assert player.get(table.url("loyalty:pass-gear", other.pk), headers=HTMX).status_code == 404


START, PRICE = {"torches": 12, "gems": 9}, 700


def play(table, chance):
    """One action by a GM who does not mind being refused."""
    npc = chance.choice([table.oda, table.pell])
    contract = Contract.objects.get(bond__npc=npc)
    stacks = Item.objects.held().order_by("name", "carrier__name", "claim", "placed", "quantity")
    if chance.random() < 0.7 and stacks:
        item, count = chance.choice(list(stacks)), chance.randint(1, 3)
        verb = chance.choice(["hand", "hand", "give", "take", "use", "sell", "strike"])
        price = f"{PRICE * count} cp"
        table.post("loyalty:item-act", item.pk, verb, quantity=count, to=npc.pk, price=price)
        return
    answer = chance.choice(["taken", "kept", "lent", "stolen", "lost"])
    chance.choice(
        [
            lambda: table.post("loyalty:end", contract.pk, ending="deserted"),
            lambda: table.post("loyalty:death", npc.pk),
            lambda: table.post("loyalty:hire", query=f"?who={npc.pk}", employer=table.isolde.pk),
            lambda: table.post("loyalty:settle-gear", npc.pk, answer=answer),
            lambda: table.post("loyalty:settle-gear", npc.pk, answer="taken"),
        ]
    )()


def assert_all_is_accounted_for(table):
    items, counts = list(Item.objects.all()), Counter()
    for item in items:
        check_row(item)
        assert item.quantity >= 0
        counts[item.name] += item.quantity
    assert counts == START
    for owner, opening in ((table.isolde, 1000), (None, 0)):
        sold = Item.objects.filter(fate="sold", claim="lent", owner=owner)
        assert table.purse(owner).balance == opening + PRICE * sum(each.quantity for each in sold)
    assert {item for item in items if item.is_in_question} == set(Item.objects.in_question())
    connection.check_constraints()


class TestConservation(TestCase):
    @settings(max_examples=8)
    @given(st.integers())
    def test_items_and_coin_are_conserved_under_play_undo_and_redo(self, seed):
        chance, undone, table = Random(seed), [], with_porters(Table())
        table.post("edit-purse", Purse.objects.get(owner=None).pk, balance="0")
        add(table, "8 torches (lent), 4 torches", table.oda)
        add(table, "9 gems")
        start, setup = table.snapshot(), len(table.entries())
        for _ in range(35):
            played, step = table.entries()[:-setup], chance.choice([*["act"] * 4, "undo", "redo"])
            if step == "undo" and played:
                target = chance.choice(played[:4])
                undone.append(table.undo(target, along_with=table.built_on(target)))
            elif step == "redo" and undone:
                with suppress(Refusal):
                    table.redo(chance.choice(undone[-3:]))
            else:
                play(table, chance)
            assert_all_is_accounted_for(table)
        check_campaign(table.campaign)
        assert len(table.entries()) > setup
        while table.entries()[:-setup]:
            table.undo(table.entries()[0], along_with=table.built_on(table.entries()[0]))
        assert table.snapshot() == start


def test_undoing_a_parting_takes_back_what_became_of_the_gear(table):
    end(table, "deserted")
    parting = table.entries()[0]
    assert table.open("loyalty:settle-gear", table.oda.pk).send()
    assert table.built_on(parting)
    assert table.events(table.contract)[-1].told == ""


def test_the_gms_printed_retinue_lists_it(table):
    assert "torches ×6 (lent by Isolde)" in words(table.get("people:retinue", table.isolde.pk))


def test_stolen_gear_is_not_sold_until_it_is_won_back(table):
    end(table, "deserted")
    assert table.open("loyalty:settle-gear", table.oda.pk).send()
    sword = Item.objects.held().get(name="sword")
    with pytest.raises(Refusal, match="Take it from Oda first"):
        table.do(sell, item=sword, count=1, price=100)
