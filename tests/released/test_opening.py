"""Today's code opens what each release left behind, whole, and shows players nothing new."""

import json
import os
import shutil
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from campaign.core.models import Campaign, User
from campaign.harness.installation import Installation
from campaign.harness.visitor import Visitor
from campaign.transfer.archive.upgrades import UPGRADES
from campaign.transfer.verify import mismatches
from loyalty.models import Contract, Event
from tests.needs import program
from tests.table import Table

from . import reader
from .make import GM, MARKER, NOTES, PASSWORD, PLAYERS, TASKS, read_installation, strings_in

RELEASES = ["version-1"]  # commit 519d145
ON_POSTGRESQL = bool(os.environ.get("DATABASE_URL"))
sqlite_only = pytest.mark.skipif(ON_POSTGRESQL, reason="It is run on SQLite.")


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(Path(__file__).with_name(f"{request.param}.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def expected(release):
    return json.loads((release / "expected.json").read_text())


def assert_same_books(found, recorded, *, unrecorded=()):
    for subject, values in recorded["books"].items():
        assert found["books"][subject] == values, subject
    for name, rows in recorded["sheets"].items():
        # A download may gain columns.
        for column in rows[0].keys() - set(unrecorded):
            assert [row[column] for row in found["sheets"][name]] == [row[column] for row in rows]
    kept = "\n".join(strings_in(found["export"]))
    assert [text for text in (*NOTES, *TASKS.values()) if text not in kept] == []


def assert_every_page_answers(found):
    assert {path: status for path, status in found["statuses"].items() if status != 200} == {}
    assert len(found["statuses"]) > 100
    assert MARKER in found["shown"][GM]


def notes_of(player):
    return {text for text, (character, _) in NOTES.items() if character in PLAYERS[player]}


def assert_nothing_new_is_shown(found, recorded):
    for player, characters in PLAYERS.items():
        shown = found["shown"][player]
        seen = {text for text in recorded["texts"] if text in shown}
        # A note goes to its character's player, who may have been shown only one of two.
        assert seen - set(recorded["seen"][player]) - notes_of(player) == set(), player
        assert MARKER not in shown
        assert seen >= {*characters, "The Tolliver crew", "Trouble at the ford"}


def assert_whole(installation, expected):
    campaigns = expected["campaigns"]
    assert f"in {len(campaigns)} campaigns" in installation.output("verify")
    found = read_installation(installation)
    for slug, recorded in campaigns.items():
        assert_same_books(found[slug], recorded)
        assert_every_page_answers(found[slug])
        assert_nothing_new_is_shown(found[slug], recorded)
        for player in PLAYERS:
            for note in notes_of(player).intersection(recorded["seen"][player]):
                assert note in found[slug]["shown"][player]


def assert_serves_its_people(installation, expected):
    """The server itself upgrades the data, and old passwords and invitations still work."""
    with installation.serving():
        gm = Visitor(installation.port)
        gm.send("/sign-in/")
        gm.send("/sign-in/", {"username": GM, "password": PASSWORD})
        assert {gm.send(f"/c/{slug}/").status for slug in expected["campaigns"]} == {200}
        newcomer = Visitor(installation.port)
        assert {newcomer.send(path).status for path in expected["invitations"]} == {200}


@sqlite_only
def test_a_data_folder_opens_whole(release, expected, tmp_path):
    installation = Installation(shutil.copytree(release / "folder", tmp_path / "data"))
    assert_serves_its_people(installation, expected)
    assert_whole(installation, expected)


@sqlite_only
def test_a_backup_opens_whole(release, expected, tmp_path):
    """Over the release's own folder, so that both sides of the comparison are in its schema."""
    installation = Installation(shutil.copytree(release / "folder", tmp_path / "data"))
    said = installation.output("restore", release / "backup.sqlite3")
    for slug, recorded in expected["campaigns"].items():
        assert f"({slug}) is at {recorded['books']['date']} as before." in said
    assert_whole(installation, expected)


@pytest.mark.skipif(not ON_POSTGRESQL, reason="It needs PostgreSQL.")
def test_a_postgresql_database_opens_whole(release, expected, installation):
    load = [program("psql"), "--set=ON_ERROR_STOP=1", f"--file={release / 'postgresql.sql'}"]
    subprocess.run([*load, installation.environment["DATABASE_URL"]], check=True)
    assert_serves_its_people(installation, expected)
    assert_whole(installation, expected)


def test_each_export_opens_whole(release, expected, db):
    User.objects.create_user(GM)
    for slug, recorded in expected["campaigns"].items():
        call_command("importcampaign", release / f"{slug}.json", gm=GM)
        campaign = Campaign.objects.get(slug=slug)
        for player, characters in PLAYERS.items():
            reader.seat(campaign, player, characters)
        campaign.refresh_from_db()
        found = reader.read_campaign(campaign, GM, PLAYERS)
        # An export names no accounts, so nobody has a note until the GM says whose it is.
        assert [note for note in NOTES for each in PLAYERS if note in found["shown"][each]] == []
        assert_same_books(found, recorded, unrecorded=["By"])
        assert_every_page_answers(found)
        assert_nothing_new_is_shown(found, recorded)
    call_command("verify", stdout=(said := StringIO()))
    assert f"in {len(expected['campaigns'])} campaigns" in said.getvalue()


def test_every_hiring_can_be_corrected_and_corrected_back(release, db):
    User.objects.create_user(GM)
    call_command("importcampaign", release / "d20.json", gm=GM)
    table = Table(campaign=Campaign.objects.get())

    def books():
        contracts = Contract.objects.with_people()
        return {c.pk: (c.debt, c.wage, c.hired, c.purse.spent, table.scores(c)) for c in contracts}

    def correct(event, wage):
        tab = table.open("loyalty:correct", event.pk)
        assert tab.type(wage=table.campaign.format_wage(wage)).send(), tab.words
        assert list(mismatches(table.campaign)) == []

    before, hirings = books(), Event.objects.filter(hiring__isnull=False).order_by("sequence")
    assert len(hirings) > 5
    for event in hirings:
        correct(event, event.wage._replace(amount=event.wage.amount + 7))
        assert books() != before
        correct(event, event.wage)
        assert books() == before, event.bond


def test_a_payday_that_was_met_in_full_is_paid_again(release, db):
    User.objects.create_user(GM)
    call_command("importcampaign", release / "d20.json", gm=GM)
    table = Table(campaign=Campaign.objects.get())
    oda = Contract.objects.with_people().get(bond__npc__name="Oda Brandt")
    hiring = oda.bond.events.get(hiring__isnull=False)
    assert (hiring.day, oda.debt, oda.wage.days, table.campaign.day) == (0, (0, 0, 0), 1, 35)
    lower = table.campaign.format_wage(oda.wage._replace(amount=oda.wage.amount - 2))
    assert table.open("loyalty:correct", hiring.pk).type(wage=lower).send()
    corrected = table.fresh(oda)
    assert (corrected.debt, corrected.purse.spent) == ((0, 0, 0), oda.purse.spent - 2 * 35)


def assert_fights_carry_on(tables):
    by_side = {each["name"]: each["by_side"] for each in tables["combat.Encounter"]}
    assert (by_side["Ambush at the dry well"], by_side["Trouble at the ford"]) == (True, False)
    mob = next(each for each in tables["combat.Combatant"] if each["name"] == "Mob")
    assert mob["triggers"] == [{"trigger": "leader", "reason": "their leader is lost"}]


@sqlite_only
def test_a_prepared_old_school_fight_goes_by_side_and_a_morale_check_still_waits(release, tmp_path):
    folder = shutil.copytree(release / "folder", tmp_path / "data")
    with closing(sqlite3.connect(folder / "retinue.sqlite3")) as database, database:
        waiting = "trigger = 'leader', trigger_reason = 'their leader is lost'"
        database.execute(f"UPDATE combat_combatant SET {waiting} WHERE name = 'Mob'")
    Installation(folder).output("exportcampaign", "bx", exported := tmp_path / "bx.json")
    assert_fights_carry_on(json.loads(exported.read_text())["tables"])


def test_so_do_those_of_an_export(release):
    document = json.loads((release / "bx.json").read_text())
    for each in document["tables"]["combat.Combatant"]:
        each |= {"trigger": "leader", "trigger_reason": "their leader is lost"}
    for upgrade in UPGRADES:
        upgrade(document)
    assert_fights_carry_on(document["tables"])
