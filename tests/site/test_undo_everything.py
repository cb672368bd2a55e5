"""Random play through the pages, then undo of it all, finds the state that it began with."""

from contextlib import suppress
from functools import reduce
from random import Random

from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from campaign.core.models import Character, Purse
from campaign.core.rules.refusal import Refusal
from campaign.house_rules.presets import PRESETS
from loyalty.checks.registry import checks_of
from loyalty.models import Contract, Event
from loyalty.models.events import CORRECTABLE
from loyalty.rules.pay import Debt
from loyalty.rules.registry import LOYALTY_RULES
from loyalty.rules.treatment import TREATMENTS
from loyalty.services.books import lines_of
from tests.factories import CORVIN, PELL
from tests.table import Table


def act(table, chance):
    """One action by a GM who does not mind being refused."""
    contract = chance.choice(
        list(Contract.objects.order_by("bond__npc__name", "bond__character__name"))
    )
    npc, character = contract.bond.npc_id, chance.choice(list(Character.objects.all()))
    event = chance.choice(list(Event.objects.filter(kind__in=CORRECTABLE).order_by("sequence")))
    who, coins = f"?who={npc}", f"{chance.randint(0, 900)} cp"
    wage = f"{coins} a {chance.choice(['day', 'week', 'month'])}"
    shift = {"treatment": chance.choice(list(TREATMENTS)), "size": chance.randint(1, 3)}
    post = table.post
    actions = [
        lambda: table.advance(
            chance.randint(1, 16), {contract: chance.choice(["pay", "skip", "defer", 90])}
        ),
        lambda: table.advance(7),
        lambda: table.roll(
            chance.choice(list(checks_of(table.campaign))), contract, by=character.pk
        ),
        lambda: post("loyalty:treat", query=who, witnessed=chance.choice(["", "on"]), **shift),
        lambda: post("loyalty:pay", contract.pk, amount=coins, seen_debt=contract.owed),
        lambda: post("loyalty:bonus", contract.pk, amount=coins, is_good_treatment="on"),
        lambda: post("loyalty:write-off", contract.pk, seen_debt=contract.owed),
        lambda: post("loyalty:terms", contract.pk, wage=wage, headcount=chance.randint(1, 3)),
        lambda: post("loyalty:station", query=who, whereabouts=chance.choice(["leave", "present"])),
        lambda: post(
            "loyalty:end", contract.pk, ending="dismissed", settle=chance.choice(["", "on"])
        ),
        lambda: post(
            "loyalty:transfer", contract.pk, employer=character.pk, party="on", settle="on"
        ),
        lambda: post("loyalty:hire", query=who, employer=character.pk, wage=wage),
        lambda: post(
            "loyalty:hire",
            name=f"N{table.campaign.revision}",
            employer=character.pk,
            wage=wage,
            arrears=coins,
        ),
        lambda: post("loyalty:death", npc),
        lambda: post("loyalty:surrender", npc, captor=character.pk),
        lambda: post("loyalty:captivity", npc, chance.choice(["ransomed", "killed"]), amount=coins),
        lambda: post("loyalty:roll", "offer", who=npc, by=character.pk, ruling="enthusiast"),
        lambda: post(
            "loyalty:advertise",
            employer=character.pk,
            role="cook",
            means="word",
            cost=coins,
            days=3,
            applicants=1,
        ),
        lambda: post("loyalty:heir", character.pk, relative=f"Kin {table.campaign.revision}"),
        lambda: post("loyalty:settle-estate", character.pk, goods=coins),
        lambda: post("loyalty:return", character.pk, heir_choice="serves", coin=coins),
        lambda: post(
            "rules",
            sheet="d20",
            morale_rules="2d6",
            loyalty_rules=chance.choice(list(LOYALTY_RULES)),
        ),
        lambda: post("loyalty:correct", event.pk, paid=coins, wage=wage, **shift),
        lambda: post("loyalty:house-rules", fade_weeks=1),
        lambda: post(
            "edit-character", character.pk, name=character.name, level=chance.randint(1, 9)
        ),
    ]
    chance.choice(actions)()


def assert_the_books_balance():
    for contract in Contract.objects.all():
        history = contract.bond.events.order_by("sequence")
        moves = (line.move for line in lines_of(history))
        assert contract.debt == reduce(Debt.after, moves, Debt())
        assert Contract.objects.serving().filter(bond__npc=contract.bond.npc_id).count() <= 1
    for purse in Purse.objects.all():
        movements = purse.movement_set.all()
        assert purse.spent == sum(each.spent for each in movements)
        assert (purse.balance or 0) == sum(each.change for each in movements)


class TestUndo(TestCase):
    @settings(max_examples=25)
    @given(st.sampled_from(list(PRESETS)), st.integers())
    def test_undoing_everything_in_any_order_restores_the_start(self, preset, seed):
        chance = Random(seed)
        table = Table(preset, coins="gp")
        table.hire(table.character(purse=3000))
        table.hire(table.character(**CORVIN), PELL)
        start, setup = table.snapshot(), len(table.entries())
        for _ in range(25):
            act(table, chance)
        assert len(table.entries()) > setup + 5
        while played := table.entries()[:-setup]:
            assert_the_books_balance()
            target = chance.choice(played[:4])
            before = table.snapshot()
            table.undo(target, along_with=table.built_on(target))
            if chance.random() < 0.3:
                table.redo(target)
                assert table.snapshot() == before
            connection.check_constraints()
        assert table.snapshot() == start

    @settings(max_examples=15)
    @given(st.sampled_from(list(PRESETS)), st.integers())
    def test_any_mix_of_play_undo_and_redo_keeps_the_books(self, preset, seed):
        chance, undone = Random(seed), []
        table = Table(preset, coins="gp")
        table.hire(table.character(purse=3000))
        table.hire(table.character(**CORVIN), PELL)
        setup = len(table.entries())
        for _ in range(40):
            played, step = table.entries()[:-setup], chance.choice(["act", "act", "undo", "redo"])
            if step == "undo" and played:
                target = chance.choice(played[:3])
                undone.append(table.undo(target, along_with=table.built_on(target)))
            elif step == "redo" and undone:
                with suppress(Refusal):
                    table.redo(chance.choice(undone[-3:]))
            else:
                act(table, chance)
            connection.check_constraints()
            assert_the_books_balance()
