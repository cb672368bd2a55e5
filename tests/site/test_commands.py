"""The real commands, as processes on a data folder of their own."""

import os
import socket
import time

import pytest

from benchmarks.installation import Installation, Visitor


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
    installation.output("verify")
    script = (
        "from django.db import connection; from django.db.migrations import recorder; "
        "recorder.MigrationRecorder(connection).record_applied('core', '9999_future')"
    )
    installation.output("shell", "-c", script)
    assert "newer Retinue" in one_line_of_error(installation.run("--port", installation.port))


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
