import pytest

from campaign.core.chance import seeded
from campaign.core.rules.money import Wage
from campaign.transfer.verify import mismatches
from loyalty.models import Contract
from npcs.models import NPC, Award
from npcs.rules.sheets.statline import OldSchoolSheet
from npcs.services.bestiary import keep_as_kinds
from npcs.services.people import copy_npc, set_health
from tests.factories import ODA
from tests.table import Table, signed_in, words

SHEET = OldSchoolSheet(hit_points=6, hit_dice="1", to_hit=0, attacks="1 × sword (1d8)")


@pytest.fixture
def table(db):
    table = Table("bx")
    table.member = table.add_player()
    table.player = signed_in(table.member.user)
    table.isolde = table.character(name="Isolde", level=2, player=table.member)
    table.oda = retainer(table, "Oda")
    return table


def retainer(table, name, shown=True, employer=None, **fields):
    npc = table.npc(name, **{"calling": "fighter", "level": 1, "stats": SHEET} | fields)
    change_contract(table.hire(employer or table.isolde, npc), shows_sheet=shown)
    return npc


def change_contract(contract, **columns):
    Contract.objects.filter(pk=contract.pk).update(**columns)


def fresh(npc):
    return NPC.objects.get(pk=npc.pk)


def award(table, npc, amount, **fields):
    assert table.open("loyalty:award", who=npc.pk).type(amount=amount, **fields).send()


def seen_by(client, table, npc):
    return words(client.get(table.url("loyalty:hireling", npc.pk)))


def test_a_sum_is_previewed_and_divided_in_one_entry(table):
    for name in "ABCD":
        table.character(name=name)
    porter = retainer(table, "Pell", calling="")
    before, count = table.snapshot(), len(table.entries())
    tab = table.open("loyalty:award").type(amount="3,000", reason="The barrow")
    assert "Isolde for their own sheet 500 XP" in tab.words
    assert "Oda at 50%, making 250 250 XP Pell has no class none" in tab.words
    assert tab.send()
    assert [fresh(each).experience for each in (table.oda, porter)] == [250, 0]
    assert "500 XP each: A, B, C, D and Isolde" in table.last_said()
    assert len(table.entries()) == count + 1
    assert list(mismatches(table.campaign)) == []
    table.undo()
    assert table.snapshot() == before


def test_a_hidden_sheet_takes_no_share_unless_ticked(table):
    assassin = retainer(table, "Pell", shown=False, calling="thief")
    assert table.open("loyalty:award").type(amount=600).send()
    assert [fresh(each).experience for each in (table.oda, assassin)] == [150, 0]
    ticked = Contract.objects.get(bond__npc=assassin).pk
    assert table.open("loyalty:award").type(amount=600, hidden=ticked).send()
    assert [fresh(each).experience for each in (table.oda, assassin)] == [250, 100]


def test_an_amount_each_at_the_campaigns_rate_or_their_own(table):
    wren = retainer(table, "Wren")
    assert table.open("experience-rules").send(rate=25)
    assert table.open("loyalty:experience", wren.pk).send(rate=110)
    assert table.open("loyalty:award").type(amount=400, how="rate").send()
    assert [fresh(each).experience for each in (table.oda, wren)] == [100, 440]


def test_an_award_that_nobody_earns_is_refused(table):
    tab = table.open("loyalty:award", who=retainer(table, "Pell", calling="").pk)
    assert not tab.send(amount=100)
    assert "No hireling would earn" in tab.words


def test_a_preview_that_is_out_of_date_is_shown_again(table):
    tab = table.open("loyalty:award", who=table.oda.pk).type(amount=400, how="rate")
    assert table.open("experience-rules").send(rate=100)
    assert not tab.send()
    assert fresh(table.oda).experience == 0


def test_the_awards_explain_a_total_set_by_hand(table):
    assert "Experience" not in seen_by(table.client, table, table.oda)
    award(table, table.oda, 500, reason="Ghouls")
    assert not table.open("loyalty:experience", table.oda.pk).send(reason="A wight")
    assert table.open("loyalty:experience", table.oda.pk).send(total=300, reason="A wight")
    listed = Award.objects.order_by("sequence").values_list("amount", "reason")
    assert list(listed) == [(500, "Ghouls"), (-200, "A wight")]
    assert "Level 2 at 2,000: 1,700 to go" in seen_by(table.client, table, table.oda)
    NPC.objects.update(experience=301)
    assert list(mismatches(table.campaign)) == ["Oda has 301 XP, but their awards come to 300."]


def test_the_ready_are_shown_and_nobody_levels_unasked(table):
    award(table, table.oda, 1999)
    assert "ready for level" not in words(table.get("home"))
    award(table, table.oda, 1)
    assert "Oda is ready for level 2" in words(table.get("home"))
    assert "Ready for level 2" in seen_by(table.client, table, table.oda)
    assert fresh(table.oda).level == 1


def test_the_figure_is_typed_or_the_campaigns_or_the_games(table):
    def page():
        return seen_by(table.client, table, table.oda)

    award(table, table.oda, 1)
    assert table.open("experience-rules").send(tables="Fighter: 1,900 3,800")
    assert "Level 2 at 1,900" in page()
    assert table.open("loyalty:experience", table.oda.pk).send(next_level_at=700)
    assert "Level 2 at 700" in page()
    assert table.open("loyalty:traits", table.oda.pk).send(level=2)
    assert "Level 3 at 3,800" in page()
    assert table.open("experience-rules").send(tables="")
    assert "Level 3 at 4,000" in page()


def test_one_dialog_sets_level_health_attack_and_wage(table):
    wren = retainer(table, "Wren", level=3, stats=OldSchoolSheet(14, "3", to_hit=0))
    table.do(set_health, npc=wren, health=10)
    before = table.snapshot()
    tab = table.open("loyalty:level", wren.pk)
    assert "At level 4, Wren has outgrown Isolde, who is level 2." in tab.words
    assert tab.send(faces="5", wage="1 gp a day")
    wren, contract = fresh(wren), Contract.objects.get(bond__npc=wren)
    assert (wren.level, wren.health, wren.max_health) == (4, 15, 19)
    assert (wren.stats.hit_points, wren.stats.hit_dice, wren.stats.to_hit) == (19, "4", 2)
    assert contract.wage == Wage(table.campaign.coinage.parse("1 gp"))
    level, terms = table.events(contract)[-2:]
    assert (level.title, level.detail) == ("Reached level 4", "Health 14 → 19 (1d8, real dice: 5)")
    assert terms.title == "New terms"
    assert list(mismatches(table.campaign)) == []
    table.undo()
    assert table.snapshot() == before


def test_health_is_rolled_or_typed_and_at_least_one(table):
    with seeded(1) as chance:
        rolled = chance.randint(1, 8)
    with seeded(1):
        assert table.open("loyalty:level", table.oda.pk).send()
    assert "outgrown" not in table.last_said()
    assert table.open("loyalty:level", table.oda.pk).send(health="7")
    assert table.open("loyalty:level", table.oda.pk).send(health="1d8-3", faces="2")
    assert fresh(table.oda).max_health == 6 + rolled + 7 + 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"faces": "9"}, "A d8 cannot show 9"),
        ({"faces": "3 4"}, "needs 1 die"),
        ({"health": "5", "faces": "3"}, "which dice"),
        ({"health": "lots"}, "is not dice"),
        ({"health": "-2"}, "at least 1"),
        ({"level": 1}, "next level is 2"),
    ],
)
def test_a_bad_level_names_its_cause(table, typed, cause):
    tab = table.open("loyalty:level", table.oda.pk)
    assert not tab.send(**typed)
    assert cause in tab.words


def test_two_open_dialogs_give_one_level(table):
    first, second = (table.open("loyalty:level", table.oda.pk) for _ in range(2))
    assert first.send(health="3")
    assert not second.send(health="3")
    assert (fresh(table.oda).level, fresh(table.oda).max_health) == (2, 9)


def test_a_new_level_gives_the_standing_its_line(db):
    table = Table("d20")
    contract = table.hire(table.character(), ODA)
    assert table.open("loyalty:level", contract.bond.npc_id).send(attack_bonus=3)
    line = next(each for each in table.events(contract) if each.title == "Oda’s sheet changed")
    assert line.detail == "level 2 → 3; base attack bonus 2 → 3"
    assert line.scores == table.scores(contract)


def test_copies_and_kinds_have_none(table):
    award(table, table.oda, 500)
    assert table.open("loyalty:experience", table.oda.pk).send(rate=75, next_level_at=900)
    made = table.do(copy_npc, npc=table.oda, name="Twin", copies=1)
    made += table.do(keep_as_kinds, npcs=[table.oda])
    assert [(n.experience, n.experience_rate, n.next_level_at) for n in made] == [
        (0, None, None)
    ] * 2


def test_a_game_without_experience_shows_none(table):
    award(table, table.oda, 2000)
    assert table.open("rules").send(sheet="hack100")
    pages = [words(table.get(name)) for name in ("home", "settings", "loyalty:roster")]
    pages += [seen_by(client, table, table.oda) for client in (table.client, table.player)]
    assert not any("is ready for" in page or "Level 2" in page for page in pages)
    assert not any("Experience" in page for page in pages[1:])
    tab = table.open("loyalty:award")
    assert not tab.send(amount=5)
    assert "This game has no experience" in tab.words


def test_a_player_sees_the_total_and_no_secret_reason(table):
    award(table, table.oda, 500, reason="Ghouls")
    award(table, table.oda, 70, reason="XYZZY", secret="on")
    assert table.open("loyalty:experience", table.oda.pk).send(total=600, reason="XYZZY")
    page = seen_by(table.player, table, table.oda)
    assert "600 XP at level 1" in page
    assert "Ghouls 500 Other 100" in page
    assert "XYZZY" not in page
    assert "600 XP" in words(table.player.get(table.url("people:retinue", table.isolde.pk)))


def test_what_was_awarded_behind_a_hidden_sheet_keeps_its_secret(table):
    pell = retainer(table, "Pell", shown=False)
    award(table, pell, 500, reason="XYZZY")
    assert "XP" not in seen_by(table.player, table, pell)
    change_contract(Contract.objects.get(bond__npc=pell), shows_sheet=True)
    page = seen_by(table.player, table, pell)
    assert "500 XP" in page
    assert "XYZZY" not in page


def test_employers_learn_nothing_of_each_others_awards(table):
    award(table, table.oda, 500, reason="Isolde’s errand")
    other = table.add_player()
    corvin = table.character(name="Corvin", player=other)
    assert table.open("loyalty:end", Contract.objects.get().pk).send()
    change_contract(table.hire(corvin, table.oda), shows_sheet=True)
    award(table, table.oda, 200, reason="Corvin’s errand")
    page = seen_by(signed_in(other.user), table, table.oda)
    assert "Corvin’s errand 200 Other 500" in page
    assert "Isolde" not in page
    assert "XP" not in seen_by(table.player, table, table.oda)
