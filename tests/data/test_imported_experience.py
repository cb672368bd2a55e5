import pytest

from campaign.transfer.spreadsheets import as_csv, roster
from campaign.transfer.verify import mismatches
from npcs.models import NPC, Award
from tests.table import Table

from .steps import bring_in

HENCHMEN = 'Name,Class,Level,XP,XP rate,Next level,Employer\nOda,fighter,1,"1,250",75%,1900,Isolde'


def test_experience_is_imported_and_survives_the_rosters_csv(db):
    first, second = Table("bx"), Table("bx")
    bring_in(first, HENCHMEN)
    bring_in(second, files={"roster.csv": as_csv(roster(first.campaign))})
    for campaign in (first.campaign, second.campaign):
        oda = NPC.objects.get(campaign=campaign)
        assert (oda.experience, oda.experience_rate, oda.next_level_at) == (1250, 75, 1900)
        assert Award.objects.get(npc=oda).reason == "Imported"
        assert list(mismatches(campaign)) == []


@pytest.mark.parametrize(
    ("preset", "pasted", "answers"),
    [
        ("bx", "Name,HD,XP\nOgre,4+1,125", {}),
        ("d20", "Name,Class,CR,XP\nBandit,rogue,1,125", {}),
        ("bx", "Name,Class,XP\nAcolyte,cleric,125", {"as_kinds": "on"}),
        ("bx", "Acolyte\nClass: cleric\nAC 2 [17], HD 1 (4hp), Att 1 × mace (1d6), XP: 125", {}),
        ("hack100", "Name,Class,XP\nOda,fighter,125", {}),
    ],
)
def test_what_was_not_earned_is_kept_in_the_notes(db, preset, pasted, answers):
    bring_in(Table(preset), pasted, **answers)
    npc = NPC.with_kinds.get()
    assert npc.experience == 0
    assert "XP: 125" in npc.notes
