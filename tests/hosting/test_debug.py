"""RETINUE_DEBUG reloads and shows tracebacks, and only to this computer."""

import os
import signal

import pytest

from campaign.harness.installation import Installation, Visitor

from .steps import eventually, sql

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It signals a process group.")


@pytest.mark.parametrize(
    ("arguments", "environment"), [(["--lan"], {}), ([], {"RETINUE_URL": "https://club.example"})]
)
def test_it_does_not_go_with_other_devices(tmp_path, arguments, environment):
    refused = Installation(tmp_path, RETINUE_DEBUG="1", **environment).run("serve", *arguments)
    assert refused.returncode == 1
    assert "RETINUE_DEBUG shows secrets" in refused.stderr


def test_it_shows_a_traceback_and_reloads(tmp_path):
    (code := tmp_path / "code").mkdir()
    settings = code / "my_settings.py"
    settings.write_text("from campaign.site.settings import *\n")
    installation = Installation(
        tmp_path / "data",
        RETINUE_DEBUG="1",
        PYTHONPATH=str(code),
        DJANGO_SETTINGS_MODULE="my_settings",
    )
    installation.output("demo", "--weeks=0")
    with installation.serving() as server:
        try:
            gm = installation.sign_in("demo-gm")
            assert gm.send("/static/core/retinue.css").status == 200
            sql(tmp_path / "data/retinue.sqlite3", "DROP TABLE loyalty_estate")
            assert "Traceback" in gm.send("/c/demo/").text

            def has_reloaded():
                settings.write_text("from campaign.site.settings import *\nLOGIN_URL = 'credits'\n")
                try:
                    return (
                        Visitor(installation.port).send("/c/demo/").location.startswith("/credits/")
                    )
                except OSError:
                    return False

            eventually(has_reloaded)
        finally:
            os.killpg(server.pid, signal.SIGTERM)
