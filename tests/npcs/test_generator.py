import pytest

from npcs.generator import FIELDS, draft_npcs
from npcs.models import NPC
from tests.table import Table, words


def drawn(response):
    return response.context_data["form"].data.dict()


@pytest.mark.parametrize("sheet", ["d20", "shinobi"])
def test_fifty_in_a_row_differ(db, sheet):
    campaign = Table(sheet=sheet).campaign
    people = [draft_npcs(campaign, "", 1)[0].fields for _ in range(50)]
    for field in ("name", "description", "manner", "goal"):
        assert len({person[field] for person in people}) >= 48


def test_a_batch_shares_no_given_name(table):
    names = {draft.fields["name"].split()[0] for draft in draft_npcs(table.campaign, "", 50)}
    assert len(names) == 50


@pytest.mark.parametrize(
    ("role", "wage"), [("porter", 10), ("Man at Arms", 30), ("sage", 180), ("dog walker", 10)]
)
def test_a_role_brings_its_wage_and_the_campaigns_sheet(db, role, wage):
    draft = draft_npcs(Table(sheet="hack100").campaign, role, 1)[0]
    npc = NPC(**draft.fields)
    assert (draft.wage, npc.occupation, npc.stats.key) == (wage, role, "hack100")
    assert npc.health == npc.stats.max_health


@pytest.mark.parametrize("field", FIELDS)
def test_a_reroll_changes_just_that_field(table, field):
    before = drawn(table.get("npcs:generate", number=2))
    after = drawn(table.post("npcs:generate", **before, reroll=f"{field}-1"))
    assert [key for key in before if before[key] != after[key]] == [f"{field}-1"]
    assert not NPC.objects.exists()


def test_only_the_ticked_are_kept_as_retyped_in_one_entry(table):
    data = drawn(table.get("npcs:generate", number=3, role="archer")) | {"name-0": "Robin"}
    del data["keep-1"]
    table.post("npcs:generate", **data)
    assert {npc.name for npc in NPC.objects.all()} == {"Robin", data["name-2"]}
    assert "bow" in NPC.objects.get(name="Robin").stats.attacks
    table.undo()
    assert not NPC.objects.exists()


def test_keeping_nobody_says_so(table):
    assert "Tick at least one" in words(table.post("npcs:generate", **{"name-0": "Robin"}))


def test_asking_for_more_keeps_the_drafts_so_far(table):
    before = drawn(table.get("npcs:generate")) | {"name-0": "Zoë Quince"}
    after = drawn(table.post("npcs:generate", query="?resize", **before, number=2))
    assert after.items() > before.items()
    assert after["name-1"]
