"""The real commands, as processes on a SQLite installation of their own."""

import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command

from campaign.core.rules.refusal import Refusal
from campaign.harness.installation import Installation
from campaign.transfer import backups, daily, restoring
from tests.hosting.steps import eventually, sql
from tests.site.test_commands import one_line_of_error


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    Installation(folder).output("demo", "--weeks=2")
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


@pytest.fixture
def database(folder, settings, monkeypatch):
    """Points this process's backups at the folder."""
    settings.DATA_DIR = folder
    monkeypatch.setattr(backups, "database", lambda: folder / "retinue.sqlite3")
    monkeypatch.setattr(backups.connection, "close", lambda: None)
    return folder / "retinue.sqlite3"


def test_restore_drill(folder, tmp_path):
    installation, saved = Installation(folder), tmp_path / "saved.sqlite3"
    before, after = tmp_path / "before.json", tmp_path / "after.json"
    with installation.serving():
        installation.output("exportcampaign", "demo", before)
        installation.output("backup", saved)
        assert "Stop the server" in one_line_of_error(installation.run("restore", saved))
        installation.output("importcampaign", before, "--gm=demo-gm")

    assert "Restored 1 campaign." in installation.output("restore", saved)
    [aside] = (folder / "backups").glob("set-aside-*.sqlite3")
    assert sql(aside, "SELECT count(*) FROM core_campaign") == [(2,)]

    (folder / "retinue.sqlite3").write_bytes(b"a failing disk" * 1000)
    assert "database failed" in one_line_of_error(installation.run("verify"))
    assert "Anyone removed since is a member again" in installation.output("restore", saved)
    installation.output("verify")
    installation.output("exportcampaign", "demo", after)
    assert after.read_bytes() == before.read_bytes()


def test_a_migration_is_preceded_by_a_backup(folder):
    installation = Installation(folder)
    assert not (folder / "backups").exists()
    sql(folder / "retinue.sqlite3", "DROP TABLE django_session")
    sql(folder / "retinue.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    (folder / "backups").touch()
    assert "without a backup" in one_line_of_error(installation.run("verify"))
    (folder / "backups").unlink()
    installation.output("verify")
    [copy] = (folder / "backups").glob("before-upgrade-*")
    asked = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    assert (sql(copy, asked), sql(folder / "retinue.sqlite3", asked)) == ([(0,)], [(1,)])


def test_a_backup_is_consistent_while_people_write(database, tmp_path):
    """Each transaction adds one to two far-apart tables, so a torn copy would have them differ."""
    stop = threading.Event()

    def write():
        with closing(sqlite3.connect(database)) as opened:
            while not stop.is_set():
                with opened:
                    opened.execute("UPDATE core_campaign SET day = day + 1")
                    opened.execute("UPDATE loyalty_event SET day = day + 1")

    gap = "SELECT day, day - (SELECT max(day) FROM loyalty_event) FROM core_campaign"
    seen = set(sql(database, gap))
    (writer := threading.Thread(target=write)).start()
    try:
        for _ in range(15):
            backups.back_up(tmp_path / "copy")
            seen.update(sql(tmp_path / "copy", gap))
    finally:
        stop.set()
        writer.join()
    assert len(seen) > 2
    assert len({difference for _, difference in seen}) == 1


def test_daily_backups_rotate(database):
    days = [date(2030, 1, 1) + timedelta(number) for number in range(16)]
    upgrade = backups.back_up_by_itself("before-upgrade", "2029")
    for day in days:
        daily.back_up_for_the_day(day)
    kept = {path.name for path in backups.folder().iterdir()}
    assert kept == {upgrade.name, *(f"daily-{day}.sqlite3" for day in days[2:])}


def test_a_backup_with_campaigns_is_not_replaced_by_one_without(database, tmp_path):
    backups.back_up(saved := tmp_path / "saved")
    before = saved.read_bytes()
    sql(database, "DELETE FROM core_campaign")
    with pytest.raises(Refusal, match="holds campaigns"):
        backups.back_up(saved)
    assert saved.read_bytes() == before


def test_the_days_backup_is_set_aside_when_the_database_has_gone_back(database):
    daily.back_up_for_the_day(today := date.today())
    before = backups.path_of("daily", today).read_bytes()
    sql(database, "UPDATE core_campaign SET revision = revision - 1")
    daily.back_up_for_the_day(today)
    daily.back_up_for_the_day(today)
    [aside] = backups.folder().glob("set-aside-*")
    assert aside.read_bytes() == before != backups.path_of("daily", today).read_bytes()


def test_a_daily_backup_that_fails_is_noted_and_tried_again(database, caplog):
    backups.folder().touch()
    with daily.kept_fresh():
        eventually(lambda: "The daily backup failed" in caplog.text)
        backups.folder().unlink()
    assert len(list(backups.folder().glob("daily-*"))) == 1


def test_a_backup_overwrites_only_another_backup(database, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Years of notes")
    for target, cause in ((notes, "another kind"), (database, "itself"), (notes / "a", "Cannot")):
        with pytest.raises(Refusal, match=cause):
            backups.back_up(target)
    assert notes.read_text() == "Years of notes"


def emptied(path):
    for (table,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table != "django_migrations":
            sql(path, f"DELETE FROM {table}")


def scribble(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 2 // 4096 * 4096)
        file.write(b"\xff" * 20_000)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "Cannot read"),
        (lambda path: path.write_text("{}"), "not a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "damaged"),
        (scribble, "damaged"),
        (lambda path: sql(path, "DROP TABLE core_campaign"), "not Retinue’s"),
        (emptied, "no account and no campaign"),
        (lambda path: sql(path, "DELETE FROM npcs_npc"), "points at nothing"),
        (lambda path: sql(path, "UPDATE django_migrations SET name = '0099_x'"), "newer Retinue"),
    ],
)
def test_a_bad_backup_changes_nothing(database, tmp_path, spoil, cause):
    backups.back_up(saved := tmp_path / "saved")
    spoil(saved)
    before = database.read_bytes()
    with pytest.raises(Refusal, match=cause):
        restoring.restore(saved, print)
    assert database.read_bytes() == before


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_postgresql_is_sent_to_its_own_tools(table, tmp_path, monkeypatch, command):
    monkeypatch.setattr(backups, "is_sqlite", lambda: False)
    with pytest.raises(CommandError, match="pg_dump"):
        call_command(command, tmp_path / "file")
