"""The real commands, as processes on a data folder of their own."""

import socket
import time

import pytest

from benchmarks.installation import Installation, Visitor


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path / "data")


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
        assert "already running" in one_line_of_error(installation.run("serve", "--no-browser"))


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
