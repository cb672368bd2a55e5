from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.rules.money import COINAGES
from campaign.core.rules.refusal import Refusal
from loyalty.rules.orders import TASKS
from npcs.rules.gear import GearReader, Typed
from npcs.rules.load import UNITS, Load

READER = GearReader(COINAGES["gp"], UNITS["pounds"])


def test_a_list_is_read_as_people_type_it():
    assert READER.read("6 torches, rope, potion of healing (lent)") == [
        Typed("torches", 6, light=6),
        Typed("rope"),
        Typed("potion of healing", is_lent=True),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("six torches", Typed("torches", 6, light=6)),
        ("Torch x3", Typed("Torch", 3, light=6)),
        ("2 flasks of oil", Typed("flasks of oil", 2, light=24)),
        ("oil of slipperiness", Typed("oil of slipperiness")),
        ("candle (3 turns)", Typed("candle", light=3)),
        ("arrows (20)", Typed("arrows", 20)),
        ("1,000 nails", Typed("nails", 1000)),
        ("a lantern.", Typed("lantern")),
        ("ax head", Typed("ax head")),
        ("10 ft pole", Typed("10 ft pole")),
        ("50' rope", Typed("50' rope")),
        ("two handed sword", Typed("two handed sword")),
        ("sword (+1)", Typed("sword (+1)")),
        ("pens and ink", Typed("pens and ink")),
        ("3 gems (50 gp each, 0.5 lb)", Typed("gems", 3, weight=50, value=5000)),
        ("idol worth 50 gp (weighs 2)", Typed("idol", weight=200, value=5000)),
        ("ring (gold, secret: cursed, alas)", Typed("ring (gold)", note="cursed, alas")),
        ("ring [secret: cursed]", Typed("ring", note="cursed")),
        ("ring (GM only: cursed)", Typed("ring", note="cursed")),
        ("ring (dm note - cursed)", Typed("ring", note="cursed")),
        ("3 gems (value 50gp ea)", Typed("gems", 3, value=5000)),
        ("half a dozen torches", Typed("torches", 6, light=6)),
        ("torches: 6", Typed("torches", 6, light=6)),
        ("ring (secret cursed)", Typed("ring", note="cursed")),
        ("secret map", Typed("secret map")),
        ("2 weeks rations", Typed("2 weeks rations")),
        ("potion (lent to Tam)", Typed("potion", is_lent=True)),
        ("mace (lent by Corvin)", Typed("mace", is_lent=True, lender="Corvin")),
    ],
)
def test_one_thing(text, expected):
    assert READER.read(text) == [expected]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "at least one"),
        ("idol (worth lots)", "lots"),
        ("ring - GM: cursed", "Players would read"),
        ("ruby, 500 gp", "holds a price"),
        ("50 gp ruby", "holds a price"),
        ("3 gems (150 gp total)", "holds a price"),
        ("potion, lent", "in brackets"),
        ("6 torches and rope", "two things"),
        ("0 torches", "quantity from 1"),
        ("(lent)", "needs a name"),
        ("ring (secret: cursed", "do not pair up"),
        ("x" * 201, "at most 200 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        READER.read(text)


@given(st.lists(st.sampled_from([*"(),x× .01²", "lent", "gp", "lb", "worth ", "gm:", "f\u0131ve"])))
def test_any_text_is_read_or_refused(pieces):
    with suppress(Refusal):
        assert all(each.name and each.quantity > 0 for each in READER.read("".join(pieces)))


@pytest.mark.parametrize(
    ("coins", "difficulty"), [(1200, ""), (1201, "difficult"), (1600, "difficult"), (1601, "hard")]
)
def test_over_three_quarters_is_difficult_and_over_capacity_hard(coins, difficulty):
    assert Load(coins * 100, 1600 * 100, UNITS["coins"]).difficulty == difficulty
    assert difficulty in {"", *TASKS}
