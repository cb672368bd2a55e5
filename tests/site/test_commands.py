"""The real commands, as processes on a data folder of their own."""

import os
import socket
import time

import psycopg
import pytest

from campaign.harness.installation import Installation
from campaign.harness.visitor import Visitor


def one_line_of_error(finished):
    assert finished.returncode == 1
    [line] = finished.stderr.splitlines()
    return line


def test_the_demo_is_served_to_a_sign_in_link(installation):
    installation.output("demo", "--weeks=2", "--hirelings=9", "--npcs=12")
    assert "demo-gm and demo-player" in one_line_of_error(installation.run("loginlink", "nobody"))
    with installation.serving():
        assert "9 in service" in installation.sign_in("demo-gm").send("/c/demo/").text
        assert Visitor(installation.port).send("/c/demo/").status == 302


def test_a_second_server_on_one_sqlite_folder_gets_one_line(tmp_path):
    first, second = Installation(tmp_path), Installation(tmp_path)
    with first.serving():
        refused = second.run("serve", "--no-browser", "--port", second.port)
    assert "already running" in one_line_of_error(refused)


def test_an_unusable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "a file").touch()
    assert "data folder" in one_line_of_error(
        Installation(tmp_path / "a file" / "data").run("demo")
    )


@pytest.mark.skipif(os.name != "posix", reason="Permissions are the user profile's on Windows.")
def test_only_the_owner_can_read_the_data(tmp_path):
    installation = Installation(tmp_path / "data")
    with installation.serving():
        paths = [tmp_path / "data", *(tmp_path / "data").rglob("*")]
    assert {"secret.key", "retinue.sqlite3"} <= {path.name for path in paths}
    secret = [path for path in paths if path.exists() and "static" not in path.parts]
    assert [path.name for path in secret if path.stat().st_mode & 0o077] == []


def test_a_database_from_a_newer_release_gets_one_line(installation):
    installation.output("migrate")
    script = (
        "from django.db import connection; from django.db.migrations import recorder; "
        "recorder.MigrationRecorder(connection).record_applied('core', '9999_future')"
    )
    installation.output("shell", "-c", script)
    assert "newer Retinue" in one_line_of_error(installation.run("--port", installation.port))


READING_COMMANDS = (
    "backup good.sqlite3",
    "verify",
    "exportcampaign demo demo.json",
    "importcampaign demo.json --gm=demo-gm",
    "loginlink demo-gm",
    "importnpcs npcs.csv --campaign=demo",
    "importnpcs npcs.csv --campaign=demo --dry-run",
)


@pytest.mark.parametrize("command", READING_COMMANDS)
def test_a_command_that_reads_refuses_where_there_is_no_installation(
    installation, tmp_path, monkeypatch, command
):
    monkeypatch.chdir(tmp_path)
    (good := tmp_path / "good.sqlite3").write_bytes(b"SQLite format 3\0 and years of play")
    line = one_line_of_error(installation.run(*command.split()))
    assert "no installation" in line
    if url := installation.environment["DATABASE_URL"]:
        assert f"{url.rpartition('/')[2]}” (set by DATABASE_URL)" in line
        with psycopg.connect(url) as database:
            assert not database.execute("SELECT * FROM pg_stat_user_tables").fetchall()
    else:
        assert f"{installation.folder} (set by RETINUE_DATA_DIR)" in line
    assert list(tmp_path.iterdir()) == [good]
    assert good.read_bytes().endswith(b"years of play")


def test_a_folder_of_other_things_is_left_as_it_was(installation):
    installation.folder.mkdir()
    assert "no installation" in one_line_of_error(installation.run("verify"))
    assert list(installation.folder.iterdir()) == []


def test_a_database_with_no_account_and_no_campaign_is_no_installation(installation, tmp_path):
    installation.output("migrate")
    assert "no installation" in one_line_of_error(installation.run("verify"))
    assert "no installation" in one_line_of_error(installation.run("backup", tmp_path))
    installation.output("createsuperuser", "--no-input", "--username=maud", "--email=m@example.org")
    assert "0 campaigns" in installation.output("verify")


def test_a_dry_run_needs_no_installation(installation, tmp_path):
    (file := tmp_path / "npcs.csv").write_text("Name,Role\nOda,Porter")
    assert "Would import 1 NPC" in installation.output("importnpcs", file, "--dry-run")
    assert not installation.folder.exists()


def test_a_busy_port_gets_one_line(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        refused = installation.run("--port", installation.port, "--no-browser")
    assert f"port {installation.port}" in one_line_of_error(refused)


def test_the_worker_stops_when_the_server_is_killed(installation):
    with installation.serving() as server:
        server.kill()
    for _ in range(250):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", installation.port)):
                return
        time.sleep(0.02)
    pytest.fail("The port is still being served.")
