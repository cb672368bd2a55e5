import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from campaign.harness.answers import find
from campaign.harness.patterns import KEY
from tests.needs import IN_CI

ROOT = Path(__file__).parents[2]


def test_requirements_pin_every_dependency_within_its_range():
    pins = (line.split("==") for line in (ROOT / "requirements.txt").read_text().splitlines())
    pinned = {canonicalize_name(name): version for name, version in pins}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier, wanted


@pytest.mark.skipif(not IN_CI, reason="It downloads packages. Set CI=true to run it.")
def test_the_wheel_runs_the_main_job_outside_the_checkout(installation, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pip = [tmp_path / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    subprocess.run([*pip, "wheel", "--no-deps", ROOT], check=True)
    [wheel] = tmp_path.glob("retinue-*.whl")
    subprocess.run(
        [*pip, "install", "-c", ROOT / "requirements.txt", f"{wheel}[postgres]"], check=True
    )
    installation.program = [str(tmp_path / "venv/bin/retinue")]

    installation.output("demo", "--weeks=3")
    with installation.serving():
        gm = installation.sign_in("demo-gm")
        roster = gm.send("/c/demo/retinue/?q=oda")
        assets = re.findall(r'"(/static/[^"]+)"', roster.text)
        assert len(assets) >= 4
        assert {gm.send(asset).status for asset in assets} == {200}
        order = {"who": find(rf'name="who" value="({KEY})"', roster), "ruling": "curt"}
        assert "Refuses curtly" in gm.htmx("/c/demo/checks/obedience/roll/", order).text
        plan = find(r'name="plan" value="(\w+)"', gm.send("/c/demo/week/"))
        gm.htmx("/c/demo/week/commit/", {"plan": plan})
        assert "week 5" in installation.sign_in("demo-player").send("/c/demo/").text
        assert "OPEN GAME LICENSE" in gm.send("/credits/").text
