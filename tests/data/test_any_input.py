"""Whatever comes in, a reader answers with drafts or a refusal, and the drafts can be saved."""

import json
from contextlib import suppress

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from campaign.core.rules.calendar import Calendar
from campaign.core.rules.money import COINAGES, parse_wage
from campaign.core.rules.notation import parse_notation
from campaign.core.rules.refusal import Refusal
from campaign.transfer.npc_import import import_npcs, plan_import, setting_of
from campaign.transfer.verify import mismatches
from npcs.readers.drafts import Setting
from npcs.readers.fields import FIELDS
from npcs.readers.files import read_files
from tests.table import Table

from .steps import exported, imported, workbook
from .test_foundry import D35E, MAIL, armour, fifth, ose
from .test_stat_blocks import BLOCKS, HACK100, INLINE, OLD_SCHOOL
from .test_tables import ROWS, text_of

TEXTS = [INLINE, OLD_SCHOOL, HACK100, text_of(ROWS), *(text for text, _ in BLOCKS.values())]
ACTORS = [D35E, fifth(items=[armour("medium", 14, 2)]), ose("character", [MAIL], aac={"mod": 1})]
WORDS = "0 1 7 -3 1,000 1.5 ² ٣ ½ d d6 % + − gp sp £ / day yes party leave today ago March"
PIECES = [
    *WORDS.split(), *"\t\n|,;:()[]\"'*# \0", "9" * 5000, " a week", "5 sp a day", "3 weeks ago",
    "AC ", "HD ",
]  # fmt: skip
scraps = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=5).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | scraps,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["value", "type"]), inner),
    max_leaves=3,
)


@st.composite
def spliced(draw, originals, insertions):
    content = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(content)))
        content = content[:at] + draw(insertions) + content[at + draw(st.integers(0, 12)) :]
    return content


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def actors(draw):
    actor = json.loads(json.dumps(draw(st.sampled_from(ACTORS))))
    holder, key = draw(st.sampled_from(list(places(actor))))
    holder[key] = draw(json_values)
    return json.dumps(actor)


@settings(max_examples=600)
@given(
    st.binary()
    | st.text()
    | spliced(TEXTS, scraps)
    | spliced([workbook(Sheet=ROWS)], st.binary(max_size=4))
    | actors()
)
def test_no_input_crashes_a_reader(content):
    for reading in read_files([("file", content)], Setting()):
        assert reading.fault or reading.drafts or reading.remarks
        for draft in reading.drafts:
            assert draft.fault or 0 < len(draft.name) <= 100
            assert not draft.stats or draft.stats.lines()


@settings(max_examples=500)
@given(scraps | st.text(), st.sampled_from(list(COINAGES.values())))
def test_no_input_crashes_the_money_or_dice_parser(text, coinage):
    with suppress(Refusal):
        assert parse_wage(text, coinage, Calendar(), days=1).amount >= 0
    with suppress(Refusal):
        notation = parse_notation(text)
        assert parse_notation(str(notation)) == notation


class TestWhatIsPreviewedCanBeSaved(TestCase):
    @settings(max_examples=60)
    @given(st.dictionaries(st.sampled_from(list(FIELDS)), scraps, max_size=12))
    def test_any_row(self, cells):
        table = Table("bx")
        row = {"name": "Wat", "employer": "Isolde", "wage": "1 sp a day"} | cells
        text = text_of([[FIELDS[key].label for key in row], row.values()])
        readings = read_files([("file", text)], setting_of(table.campaign))
        plan = plan_import(table.campaign, readings)
        if plan.wanted:
            with transaction.atomic():
                table.do(import_npcs, plan=plan)
            assert list(mismatches(table.campaign)) == []
            assert imported(exported(table.campaign)).npc_set.count() == len(plan.wanted)
