"""However a real server or command is stopped, the play is in one file and in the day's backup."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from campaign.harness.installation import Installation, await_server
from campaign.harness.visitor import Visitor
from tests.site.test_commands import one_line_of_error

from .steps import eventually, sql

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It signals process groups.")
IN_A_HURRY = """
import django
django.setup()
from campaign.site import cli
from campaign.transfer import daily
daily.LOOK_EVERY = 0.05
cli.main()
"""
IN_A_TERMINAL = """
import os, sys
os.login_tty(int(sys.argv[1]))
os.execv(sys.argv[2], sys.argv[2:])
"""


@pytest.fixture(autouse=True)
def _children_heed_signals():
    """Under nohup or in the background, pytest starts with SIGHUP or SIGINT ignored, and a child
    inherits that. A handler is not inherited: the child gets the default in its place."""
    stops = (signal.SIGHUP, signal.SIGINT)
    ignored = [number for number in stops if signal.getsignal(number) == signal.SIG_IGN]
    for number in ignored:
        signal.signal(number, lambda *_: None)
    yield
    for number in ignored:
        signal.signal(number, signal.SIG_IGN)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A data folder, and the cookies of its GM."""
    installation = Installation(tmp_path_factory.mktemp("original"))
    installation.output("demo", "--weeks=0")
    with installation.serving():
        cookies = installation.sign_in("demo-gm").cookies
    shutil.rmtree(installation.folder / "backups")
    return installation.folder, cookies


@pytest.fixture
def installation(original, tmp_path):
    return Installation(shutil.copytree(original[0], tmp_path / "data"))


@pytest.fixture
def play(original, installation):
    def add_a_character():
        gm = Visitor(installation.port, dict(original[1]))
        assert gm.htmx("/c/demo/party/new/", {"name": "Latecomer"}).status == 200

    return add_a_character


def holds_the_play(path):
    return sql(path, "SELECT count(*) FROM core_character WHERE name = 'Latecomer'") == [(1,)]


def latest_daily(installation):
    return max(installation.folder.glob("backups/daily-*"), default=None)


def database_files(installation):
    return [path.name for path in installation.folder.glob("retinue.sqlite3*")]


def assert_safe(installation):
    assert database_files(installation) == ["retinue.sqlite3"]
    assert holds_the_play(installation.folder / "retinue.sqlite3")
    assert holds_the_play(latest_daily(installation))
    assert not (installation.folder / "errors.log").exists()


@pytest.mark.parametrize("whom", ["group", "process"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_stops_the_server_cleanly(installation, play, name, whom):
    send = os.killpg if whom == "group" else os.kill
    with installation.serving() as server:
        eventually(lambda: latest_daily(installation))
        play()
        send(server.pid, signal.Signals[name])
        assert server.wait(timeout=30) == 0
    assert_safe(installation)


def test_closing_the_terminal_stops_the_server_cleanly(installation, play):
    window, terminal = os.openpty()
    serve = [*installation.program, "--no-browser", f"--port={installation.port}"]
    command = [sys.executable, "-c", IN_A_TERMINAL, str(terminal), *serve]
    with subprocess.Popen(command, env=installation.environment, pass_fds=[terminal]) as server:
        try:
            os.close(terminal)
            await_server(lambda: Visitor(installation.port).send("/healthz"))
            play()
            os.close(window)
            assert server.wait(timeout=30) == 0
        finally:
            server.kill()
    assert_safe(installation)


def test_under_nohup_the_server_outlives_its_terminal(installation, play):
    installation.program.insert(0, "nohup")
    with installation.serving() as server:
        os.killpg(server.pid, signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.wait(timeout=1)
        play()
    assert_safe(installation)


@pytest.mark.parametrize("command", ["verify", "backup .", "loginlink nobody", "check"])
def test_any_command_folds_in_what_a_killed_server_left(installation, play, command, monkeypatch):
    monkeypatch.chdir(installation.folder.parent)
    with installation.serving() as server:
        play()
        os.killpg(server.pid, signal.SIGKILL)
    assert "retinue.sqlite3-wal" in database_files(installation)
    installation.run(*command.split())
    assert database_files(installation) == ["retinue.sqlite3"]
    assert holds_the_play(installation.folder / "retinue.sqlite3")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_command_that_is_stopped_leaves_one_file(tmp_path, name):
    installation = Installation(tmp_path)
    command = [*installation.program, "demo", "--weeks=500"]
    with subprocess.Popen(command, env=installation.environment, stderr=subprocess.DEVNULL) as demo:
        log = tmp_path / "retinue.sqlite3-wal"
        eventually(lambda: log.exists() and log.stat().st_size)
        demo.send_signal(signal.Signals[name])
    assert demo.returncode != 0
    assert database_files(installation) == ["retinue.sqlite3"]


def test_the_database_alone_can_be_restored_elsewhere(installation, play, tmp_path):
    with installation.serving():
        play()
    (stick := tmp_path / "stick").mkdir()
    copy = shutil.copy(installation.folder / "retinue.sqlite3", stick)
    elsewhere = Installation(tmp_path / "elsewhere")
    assert "Restored 1 campaign." in elsewhere.output("restore", copy)
    assert holds_the_play(elsewhere.folder / "retinue.sqlite3")
    assert [path.name for path in stick.iterdir()] == ["retinue.sqlite3"]


def test_the_days_backup_follows_the_play_and_rests_without_it(installation, play):
    installation.program = [sys.executable, "-c", IN_A_HURRY]
    with installation.serving():
        eventually(lambda: latest_daily(installation))
        play()
        eventually(lambda: holds_the_play(latest_daily(installation)))
        time.sleep(1)  # a copy that raced the play is followed by one more
        written = latest_daily(installation).stat().st_mtime_ns
        time.sleep(0.5)
        assert latest_daily(installation).stat().st_mtime_ns == written


def test_a_server_that_lost_its_database_keeps_the_days_backup(installation, play):
    with installation.serving():
        play()
    (database := installation.folder / "retinue.sqlite3").unlink()
    with installation.serving():
        pass
    assert holds_the_play(latest_daily(installation))
    assert "no account and no campaign" in one_line_of_error(installation.run("restore", database))

    installation.output("createsuperuser", "--no-input", "--username=maud", "--email=m@example.org")
    with installation.serving():
        pass
    [aside] = installation.folder.glob("backups/set-aside-*")
    assert holds_the_play(aside)
