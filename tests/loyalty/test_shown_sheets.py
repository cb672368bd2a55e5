"""What an employer sees of a hireling's sheet, and who decides."""

from dataclasses import replace

import pytest

from combat.services import roster
from loyalty.models import Applicant, Contract
from npcs.models import NPC
from npcs.rules.roles import ROLES
from npcs.rules.sheets.hack100 import Hack100Sheet, Item, Rating
from npcs.rules.sheets.kaernest import KaernestSheet
from npcs.rules.sheets.registry import SHEETS
from npcs.rules.sheets.shinobi import ShinobiSheet, Skill
from npcs.rules.sheets.shown import shown
from npcs.rules.sheets.statline import D20Sheet, OldSchoolSheet
from npcs.services.people import edit_npc
from tests.combat.scene import Scene
from tests.factories import ODA
from tests.secrecy import CSRF
from tests.table import Table, signed_in, words

# A sheet, a change to the GM's part of it, what the player reads in short, and what else in full.
GAMES = {
    "d20": (
        D20Sheet(hit_points=9, armour_class=15, attacks="spear +3 (1d8)", saves="Fort +3"),
        {"morale_score": 11},
        "Armour class 15 · Attacks spear +3 (1d8)",
        "Saves Fort +3",
    ),
    "oldschool": (
        OldSchoolSheet(hit_points=9, armour_class=14, to_hit=1, movement="60'", morale_score=7),
        {"morale_score": 11, "movement": "60', ML 11"},
        "Armour class 5 [14] · THAC0 18 [+1]",
        "Movement 60'",
    ),
    "hack100": (
        Hack100Sheet(abilities=(Rating("Ranged", 45),), equipment=(Item("bow", 2),)),
        {"specialisms": (Rating("Loyalty", 15),)},
        "Fighting Hand-to-Hand 30%, Ranged 45% · Arms and armour bow [+2]",
        "Strength 30%",
    ),
    "kaernest": (
        KaernestSheet(finesse=2, evasion=1, shield=1, observing_skill="morale"),
        {"morale": 5},
        "Defense 16",
        "Skills Evasion +1, Discipline +0, Resolve +0",
    ),
    "shinobi": (
        ShinobiSheet("complex", "chunin", skills=(Skill("Analyze", 5),)),
        {"difficulty": "high"},
        "Rank Chunin",
        "Skills Analyze 5",
    ),
}


@pytest.fixture
def table(db):
    table = Table()
    table.member = table.add_player()
    table.player = signed_in(table.member.user)
    table.isolde = table.character(name="Isolde", player=table.member)
    return table


def serving(table, name="Oda"):
    return Contract.objects.serving().get(campaign=table.campaign, bond__npc__name=name)


def in_a_fight(table, stats, **terms):
    npc = table.npc(**ODA, stats=stats)
    table.hire(table.isolde, npc, **terms)
    scene = Scene(table)
    scene.do(roster.add_party)
    scene.press("next/")
    return npc


def pages(table, npc, client=None, **query):
    urls = {
        "page": table.url("loyalty:hireling", npc.pk),
        "print": table.url("people:retinue", table.isolde.pk),
        "list": table.url("loyalty:roster"),
        "fight": table.url("combat:encounters"),
    }
    return {name: (client or table.player).get(url, query) for name, url in urls.items()}


def as_bytes(table, npc, client=None):
    return {name: CSRF.sub(b"", page.content) for name, page in pages(table, npc, client).items()}


@pytest.mark.parametrize("game", SHEETS)
def test_a_shown_sheet_is_on_every_page_without_the_gms_part(table, game):
    stats, secret, short, more = GAMES[game]
    npc = in_a_fight(table, stats)
    table.post("loyalty:show-sheets", who=npc.pk)
    for viewer in ({}, {"client": table.client, "as": table.member.pk}):
        read = {name: words(page) for name, page in pages(table, npc, **viewer).items()}
        assert short in read["list"]
        assert short in read["fight"]
        assert more in read["page"]
        assert more in read["print"]
        assert all("Human warrior, level 2" in read[name] for name in ("page", "print", "list"))
    before = as_bytes(table, npc)
    table.do(edit_npc, npc=npc, stats=replace(stats, **secret), alignment="CE", notes="X", goal="X")
    assert as_bytes(table, npc) == before
    assert not [name for name, page in before.items() if b"Morale" in page]


@pytest.mark.parametrize("game", SHEETS)
def test_a_change_to_a_hidden_sheet_changes_no_byte(table, game):
    npc = in_a_fight(table, GAMES[game][0])
    before = as_bytes(table, npc)
    table.do(edit_npc, npc=npc, stats=SHEETS[game].typical(ROLES["sergeant"]), calling="Assassin")
    assert as_bytes(table, npc) == before
    table.post("loyalty:show-sheets")
    table.post("loyalty:hide-sheets")
    assert as_bytes(table, npc) == before


@pytest.mark.parametrize("party", [False, True])
def test_another_player_sees_only_the_sheet_of_a_party_hireling(table, party):
    other = signed_in(table.add_player().user)
    npc = in_a_fight(table, GAMES["d20"][0], party=party)
    table.post("loyalty:show-sheets")
    read = pages(table, npc, other)
    for name in ("page", "list", "fight"):
        assert ("9 of 9" in words(read[name])) == party
        assert ("spear" in words(read[name])) == party


def test_the_sheet_goes_with_the_service(table):
    npc = in_a_fight(table, GAMES["d20"][0])
    table.post("loyalty:show-sheets")
    assert table.open("loyalty:end", serving(table).pk).send()
    assert not [name for name, page in pages(table, npc).items() if "spear" in page.text]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("ML 8", ""),
        ("ML 8, infravision; AL C", "infravision"),
        ("Infravision. Morale: 9\nloyalty 4", "Infravision"),
        ("+1 morale bonus, Alertness", "+1 morale bonus, Alertness"),
    ],
)
def test_a_score_typed_into_a_text_is_left_out(typed, read):
    assert shown("Special", typed).text == read


@pytest.mark.parametrize("ticked", [True, False])
def test_someone_made_in_the_hire_dialog_is_shown_unless_unticked(table, ticked):
    tab = table.open("loyalty:hire")
    assert tab["shows_sheet"] == "on"
    assert tab.send(name="Oda", shows_sheet=["on"] * ticked)
    assert serving(table).shows_sheet == ticked


def test_an_existing_npc_is_hidden_and_so_is_a_rehire(table):
    npc = table.npc("Oda")
    for _ in ("hire", "rehire"):
        assert table.open("loyalty:hire", who=npc.pk).send()
        assert not serving(table).shows_sheet
        table.post("loyalty:show-sheets")
        assert table.open("loyalty:end", serving(table).pk).send()


def test_those_who_answer_an_advertisement_are_shown_however_they_are_hired(table):
    assert table.open("loyalty:advertise").send(days=0, applicants=3)
    first, second, third = Applicant.objects.all()
    table.post("loyalty:accept", first.pk)
    assert table.open("loyalty:hire", who=second.npc_id).send()
    assert table.open("loyalty:check", "offer", who=third.npc_id).send(ruling="accepts")
    assert [each.shows_sheet for each in Contract.objects.all()] == [True] * 3


def test_an_applicant_who_served_someone_else_is_hidden(table):
    old = table.hire(table.character(name="Corvin"))
    table.post("loyalty:show-sheets")
    corvin = old.bond.character_id
    assert table.open("loyalty:heir", corvin).send(heir=table.isolde.pk)
    assert table.open("loyalty:settle-estate", corvin).send()
    table.post("loyalty:accept", Applicant.objects.get().pk)
    assert not serving(table).shows_sheet


def test_a_captive_who_takes_service_is_hidden(table):
    npc = table.npc("Oda")
    assert table.open("loyalty:surrender", npc.pk).send()
    assert table.open("loyalty:check", "offer", who=npc.pk).send(ruling="accepts")
    assert not serving(table).shows_sheet


@pytest.mark.parametrize("party", [False, True])
@pytest.mark.parametrize("asked", [False, True])
def test_a_transfer_shows_nothing_unasked(table, party, asked):
    contract = table.hire(table.isolde)
    employer = table.isolde if party else table.character(name="Corvin")
    table.post("loyalty:show-sheets")
    tab = table.open("loyalty:transfer", contract.pk).type(employer=employer.pk)
    assert tab.type(party=["on"] * party).send(**{"shows_sheet": "on"} if asked else {})
    assert serving(table).shows_sheet == asked


def test_the_gm_shows_those_ticked_or_all_wherever_they_are(table):
    def shown_now():
        return sorted(str(each) for each in Contract.objects.filter(shows_sheet=True))

    for name in ("Ada", "Bea", "Cid"):
        table.hire(table.isolde, {"name": name})
    ada, bea, cid = NPC.objects.order_by("name").values_list("pk", flat=True)
    assert table.open("loyalty:station", who=cid).send(whereabouts="stationed")
    table.post("loyalty:show-sheets", who=[ada, bea])
    assert table.last_said() == "The sheets of Ada and Bea are shown to their employers."
    table.post("loyalty:show-sheets")
    assert shown_now() == ["Ada", "Bea", "Cid"]
    assert "Ada: already shown." in words(table.post("loyalty:show-sheets", who=ada))
    table.post("loyalty:hide-sheets", who=bea)
    assert shown_now() == ["Ada", "Cid"]
    table.undo()
    assert shown_now() == ["Ada", "Bea", "Cid"]
