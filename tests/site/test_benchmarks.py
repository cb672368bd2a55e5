"""The benchmark is not timed here, but it must still run, and leave out no address."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.harness.addresses import addresses, url_parameters
from campaign.harness.routes import FOR_GM, FOR_MEMBERS
from tests.sample import sample_table

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def cases_run():
    """Their names, one to a line. A name gives its route in backticks."""
    command = [sys.executable, "-m", "benchmarks.suite", "--check"]
    finished = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=900)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def test_every_route_has_a_case(cases_run):
    assert set(re.findall(r"`(.+?)`", cases_run)) == set(url_parameters())


def test_every_route_that_takes_a_post_is_timed_as_a_write(cases_run, db):
    table = sample_table()
    urls = addresses(table.campaign)
    for route in FOR_MEMBERS + FOR_GM:
        page = table.client.get(urls[route])
        has_a_form = f'<form hx-post="{urls[route]}"'.encode() in page.getvalue()
        if has_a_form or page.status_code == 405:
            assert f"`{route}` write" in cases_run
