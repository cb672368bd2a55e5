"""What one player keeps from another, and what no player learns of loyalty."""

import re

import pytest

from campaign.core.models import Character, Link, Membership
from campaign.house_rules.presets import PRESETS
from loyalty.downtime.models import Project, Report
from loyalty.downtime.reads.desk import read_desk
from loyalty.downtime.services.reports import release_reports
from loyalty.models import Applicant, Contract
from loyalty.services.terms import Opening
from loyalty.standing import rules_of
from tests.data.steps import exported, imported
from tests.factories import UserFactory
from tests.sample import sample_table
from tests.secrecy import all_a_player_gets, player_addresses
from tests.table import Table, signed_in, words


def hireling(name):
    return Contract.objects.with_people().get(bond__npc__name=name)


def release(table):
    table.do(release_reports, reports=list(Report.objects.filter(day=table.campaign.day)))


@pytest.fixture
def two(db):
    """The sample, with `rival` signed in as Corvin's player."""
    table = sample_table()
    table.corvin, rival = Character.objects.get(name="Corvin"), table.add_player()
    table.open("edit-character", table.corvin.pk).send(player=rival.pk)
    table.rival = signed_in(rival.user)
    return table


def test_what_one_player_does_in_private_changes_no_byte_that_another_gets(two):
    pell, cook = hireling("Pell"), hireling("Gudrun Ashpot")
    two.post("downtime:add-project", name="A cellar", size=4, character=two.corvin.pk)
    cellar = Project.objects.get(name="A cellar")
    assert two.open("downtime:order", cook.pk, client=two.rival).send(duty=cellar.pk)
    urls = player_addresses(two, npc_id=cook.bond.npc_id, contract_id=cook.pk)
    before = all_a_player_gets(two, urls)

    two.post("downtime:add-project", name="XYZZY", size=4, character=two.corvin.pk)
    other = Project.objects.get(name="XYZZY")
    for route, key, typed in [
        ("downtime:order", cook.pk, {"duty": other.pk}),
        (
            "downtime:order",
            pell.pk,
            {"duty": "", "task": "XYZZY", "bonus": "1 gp", "standing": "on"},
        ),
        ("loyalty:note", cook.bond.npc_id, {"text": "XYZZY"}),
        ("downtime:wanted", two.corvin.pk, {"role": "XYZZY"}),
    ]:
        assert two.open(route, key, client=two.rival).send(**typed)
    assert "XYZZY" in two.rival.get(urls["downtime:week"]).text
    after = all_a_player_gets(two, urls)
    assert [key for key in before if before[key] != after[key]] == []


@pytest.mark.parametrize("ruling", ["no", "obeys", "curt"])
def test_a_private_project_or_order_reaches_no_other_player(two, ruling):
    pell, cook = hireling("Pell"), hireling("Gudrun Ashpot")
    two.post("downtime:add-project", name="XYZZY", size=4, character=two.corvin.pk)
    project = Project.objects.get(name="XYZZY")
    two.open("downtime:order", cook.pk, client=two.rival).send(duty=project.pk, standing="on")
    two.open("downtime:order", pell.pk, client=two.rival).send(duty="", task="XYZZY", standing="on")
    two.post("loyalty:transfer", pell.pk, employer=two.corvin.pk, party="on")
    two.post("downtime:rule", matter=f"order-{cook.pk}", mode=ruling)
    two.advance()
    release(two)
    report = Report.objects.filter(character__name="Isolde").latest("sequence")
    for contract in (cook, pell):
        keys = {"npc_id": contract.bond.npc_id, "contract_id": contract.pk, "report_id": report.pk}
        fetched = all_a_player_gets(two, player_addresses(two, **keys))
        assert [key for key, (_, _, body) in fetched.items() if b"XYZZY" in body] == []
    assert "Ordered to work on a private project" in " ".join(report.lines)


@pytest.mark.parametrize("preset", PRESETS)
def test_two_hirelings_who_differ_only_in_loyalty_read_alike(db, preset):
    table = Table(preset)
    member = table.add_player()
    ash, client = table.character(name="Ash", player=member), signed_in(member.user)
    first, *others = rules_of(table.campaign).scales
    standings = {"Loyal": 0, "Surly": 16} if first.is_save else {"Loyal": 12, "Surly": 5}
    pair = [
        table.hire(
            ash,
            {"name": name},
            opening=Opening(scores={first.key: value} | {each.key: 12 for each in others}),
        )
        for name, value in standings.items()
    ]
    for contract in pair:
        table.open("downtime:order", contract.pk, client=client).send(task="buy rope")
    assert [matter.mode for matter in read_desk(table.campaign, 7).matters] == ["no", "yes"]
    dice = "20 1" if first.is_save else "1 1" if first.key == "retainer" else "6 6"
    table.post("downtime:rule", matter=f"order-{pair[1].pk}", mode="yes", dice=dice)
    table.advance()
    assert table.events(pair[1], kind="check")[0].title == "Obeys"

    def unnamed(text):
        return re.sub(r"Loyal|Surly|\b[LS]\b", "", text)

    for route, key in (
        ("loyalty:hireling", lambda c: c.bond.npc_id),
        ("downtime:order", lambda c: c.pk),
    ):
        pages = (client.get(table.url(route, key(each))) for each in pair)
        assert len({unnamed(words(page)) for page in pages}) == 1
    _, loyal, surly = Report.objects.get(character=ash).lines
    assert unnamed(loyal) == unnamed(surly)
    assert loyal.endswith("Ordered to buy rope.")


def test_a_note_stays_with_its_writer_when_the_character_is_handed_on(table):
    bob, eve = table.add_player(), table.add_player()
    ash = table.character(name="Ash", player=bob)
    oda = table.hire(ash, party=True)
    table.open("loyalty:note", oda.bond.npc_id, client=signed_in(bob.user)).send(text="XYZZY")
    table.open("edit-character", ash.pk).send(player=eve.pk)
    page = table.url("loyalty:hireling", oda.bond.npc_id)
    assert ["XYZZY" in signed_in(each.user).get(page).text for each in (bob, eve)] == [True, False]


def test_an_imported_note_is_shown_to_nobody_until_the_gm_says_whose_it_is(table):
    bob = table.add_player()
    oda = table.hire(table.character(name="Ash", player=bob))
    table.open("loyalty:note", oda.bond.npc_id, client=signed_in(bob.user)).send(text="XYZZY")
    copy = Table(campaign=imported(exported(table.campaign)))
    eve = copy.add_player()
    copy.open("edit-character", copy.campaign.character_set.get().pk).send(player=eve.pk)
    page = copy.url("loyalty:hireling", copy.campaign.npc_set.get().pk)
    assert "XYZZY" not in signed_in(eve.user).get(page).text
    assert "0 of 1 given to a player" in words(copy.get("party"))
    tab = copy.open("loyalty:claim-notes")
    assert "On Oda, by Ash’s player" in tab.words
    [field] = [name for name in tab.fields if name.startswith("note-")]
    for choice in (eve.pk, ""):  # the GM may think again
        assert copy.open("loyalty:claim-notes").send(**{field: choice})
        assert ("XYZZY" in signed_in(eve.user).get(page).text) == bool(choice)


def test_a_private_errand_does_not_follow_a_hireling_into_the_partys_service(table):
    ash, other = table.character(name="Ash"), table.add_player()
    oda = table.hire(ash)
    table.roll("obedience", oda, what="XYZZY", ruling="polite")
    table.open("loyalty:station", who=oda.bond.npc_id).send(whereabouts="stationed", place="XYZZY")
    assert table.open("loyalty:transfer", oda.pk).send(party="on")
    assert table.roll("retry", oda).status_code == 422
    page = signed_in(other.user).get(table.url("loyalty:hireling", oda.bond.npc_id))
    assert ("Stationed" in page.text, "XYZZY" in page.text) == (True, False)


def test_an_heirs_player_learns_of_a_debt_and_no_more_of_the_service(table):
    heirs, other = table.add_player(), table.add_player()
    ash = table.character(name="Ash", purse=0, player=table.add_player())
    bryn = table.character(name="Bryn", purse=1000, player=heirs)
    oda = table.hire(ash)
    assert table.open("loyalty:bonus", oda.pk).send(gift="XYZZY")
    table.advance(14)
    table.post("loyalty:heir", ash.pk, heir=bryn.pk)
    table.post("loyalty:settle-estate", ash.pk)
    client, home = signed_in(heirs.user), table.url("home")
    page = table.url("loyalty:hireling", oda.bond.npc_id)
    assert "Inherited a debt of 7 gp to Oda" in words(client.get(home))
    assert client.get(page).status_code == 404

    table.post("loyalty:accept", Applicant.objects.get().pk)
    for seen in (words(client.get(url)) for url in (home, page)):
        assert "Owed 7 gp · an inherited debt" in seen
        assert [each for each in ("Paid up", "XYZZY", "Ash", "missed") if each in seen] == []
    assert "Oda" not in words(signed_in(other.user).get(home))
    assert table.open("loyalty:pay", oda.pk).send()
    assert "Paid up" in words(client.get(home))


def join(invitation):
    user = UserFactory()
    signed_in(user).post(re.search(r"/join/[\w-]+/", invitation.response.text)[0])
    return Membership.objects.get(user=user)


def test_an_invitation_takes_a_played_character_only_after_a_warning(table):
    bob = table.add_player()
    ash = table.character(name="Ash", player=bob)
    tab = table.open("invite", character=ash.pk)
    assert not tab.send()
    assert f"{bob} plays Ash, and would lose sight" in tab.words
    assert not tab.send()
    assert not Link.objects.exists()
    assert tab.send(**{f"take-{ash.pk}-{bob.pk}": "on"})
    assert join(tab) == Character.objects.get().played_by


def test_an_invitation_takes_no_character_who_has_found_a_player_since(table):
    ash = table.character(name="Ash")
    tabs = [table.open("invite", character=ash.pk) for _ in range(2)]
    assert all(tab.send() for tab in tabs)
    first, _ = map(join, tabs)
    assert Character.objects.get().played_by == first
