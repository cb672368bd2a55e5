"""What a restore takes back, through a real server: by the command, and by the manual's recipe."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import psycopg
import pytest

from campaign.harness.answers import find
from campaign.harness.installation import Installation
from campaign.harness.patterns import HOME, KEY
from campaign.harness.visitor import Visitor
from tests.needs import program

from .test_faults import week_form

MANUAL = Path(__file__).parents[2] / "docs" / "backups.md"
PASSWORD = "a mule called Patience"


class Evening(NamedTuple):
    gm: Visitor
    removed: Visitor
    spent_invitation: str


def play_on_after(back_up, installation):
    """After the backup, a player is removed, another joins, a password is set and a week ends."""
    installation.output("demo", "--weeks=1")
    with installation.serving():
        gm, player = installation.sign_in("demo-gm"), installation.sign_in("demo-player")
        invited = gm.send(f"{HOME}invitations/new/", {"role": "player"})
        invitation = find(r"(/join/[\w-]+/)", invited)
        back_up()

        member = find(rf"\?as=({KEY})", gm.send(f"{HOME}party/"))
        gm.htmx(f"{HOME}members/{member}/remove/", {})
        assert player.send(HOME).status == 404
        newcomer = Visitor(installation.port)
        newcomer.send(invitation)
        assert newcomer.send(invitation, {"username": "nell", "password": PASSWORD}).status == 302
        assert gm.htmx(f"{HOME}week/commit/", week_form(gm)).status == 200
        link = re.search(r"/enter/.*/", installation.output("loginlink", "demo-gm"))[0]
        assert gm.send(link, {"password": PASSWORD}).status == 302
    return Evening(gm, player, invitation)


def assert_everyone_is_shut_out(installation, evening):
    with installation.serving():
        for visitor in (evening.gm, evening.removed):
            assert visitor.send(HOME).location.startswith("/sign-in/")
        assert Visitor(installation.port).send(evening.spent_invitation).status == 404
        assert "week 2" in installation.sign_in("demo-gm").send(HOME).text


def test_a_restore_shuts_everyone_out_and_says_what_went_back(tmp_path):
    installation, saved = Installation(tmp_path / "data"), tmp_path / "saved.sqlite3"
    evening = play_on_after(lambda: installation.output("backup", saved), installation)
    assert installation.output("restore", saved).splitlines()[1:] == [
        "Restored 1 campaign.",
        "Everyone is signed out. Invitations and sign-in links are withdrawn.",
        "The Salt Road (demo) is at 21 Deepwinter 412, and was at 28 Deepwinter 412.",
        "  demo-player is a member again: Player.",
        "  nell is no longer a member.",
        "The password of demo-gm is back to what it was then.",
        "The account nell is gone.",
    ]
    assert_everyone_is_shut_out(installation, evening)


def test_a_restore_names_campaigns_that_go_and_come_back(tmp_path):
    installation, saved = Installation(tmp_path / "data"), tmp_path / "saved.sqlite3"
    installation.output("demo", "--weeks=0")
    installation.output("backup", saved)
    installation.output("exportcampaign", "demo", tmp_path / "demo.json")
    installation.output("importcampaign", tmp_path / "demo.json", "--gm=demo-gm")
    (tmp_path / "npcs.csv").write_text("Name,Role\nUlric,Porter")
    installation.output("importnpcs", tmp_path / "npcs.csv", "--campaign=demo")

    said = installation.output("restore", saved)
    assert "as before, less 1 journal entry." in said
    assert "(demo-2) is not in the backup, so it is gone." in said
    [aside] = installation.folder.glob("backups/set-aside-*")
    assert "(demo-2) is back, at 14 Deepwinter 412." in installation.output("restore", aside)


def run_recipe(installation, holding, *, folder):
    """The manual's own lines, so that they cannot go stale."""
    program("psql")
    blocks = re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    [recipe] = (block for block in blocks if holding in block)
    return subprocess.run(["sh", "-c", recipe], cwd=folder, env=installation.environment).returncode


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="It needs PostgreSQL.")
def test_the_postgresql_recipe_is_as_safe(installation, tmp_path):
    def dump():
        assert run_recipe(installation, '--file="retinue-', folder=tmp_path) == 0
        [dated] = tmp_path.glob("retinue-*.dump")
        return dated.rename(tmp_path / "retinue.dump")

    installation.output("migrate")
    empty = dump().read_bytes()
    evening = play_on_after(dump, installation)
    with psycopg.connect(installation.environment["DATABASE_URL"]) as database:
        database.execute("CREATE TABLE of_a_later_release (writer uuid REFERENCES core_user)")
    assert run_recipe(installation, "pg_restore", folder=tmp_path) == 0
    assert len(list(tmp_path.glob("set-aside-*.dump"))) == 1

    (tmp_path / "retinue.dump").write_bytes(empty)
    assert run_recipe(installation, "pg_restore", folder=tmp_path) != 0
    assert_everyone_is_shut_out(installation, evening)
