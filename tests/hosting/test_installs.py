import re
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from campaign.harness.answers import find, succeeded
from campaign.harness.patterns import PLAN, TICK_BOX
from tests.needs import IN_CI

ROOT = Path(__file__).parents[2]
QUIETLY = ["--quiet", "--disable-pip-version-check"]


def test_requirements_pin_every_dependency_within_its_range():
    pins = (line.split("==") for line in (ROOT / "requirements.txt").read_text().splitlines())
    pinned = {canonicalize_name(name): version for name, version in pins}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier, wanted


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    if not IN_CI:
        pytest.skip("It downloads packages. Set CI=true to run it.")
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "pip", *QUIETLY, "wheel", "--no-deps", ROOT]
    subprocess.run(build, cwd=folder, check=True)
    [built] = folder.glob("retinue-*.whl")
    return built


def test_the_wheel_holds_the_licence_and_every_asset_but_no_harness(wheel):
    with ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    assets = {
        f"campaign/{path.relative_to(ROOT).as_posix()}"
        for folder in ("templates", "static")
        for path in (ROOT / folder).rglob("*")
        if path.is_file()
    }
    assert assets - packed == set()
    assert "campaign/templates/retinue/field.html" in packed
    assert "campaign/house_rules/rulebook/OGL.txt" in packed
    assert [name for name in packed if name.startswith("campaign/harness/")] == []


def test_the_wheel_runs_the_main_job_outside_the_checkout(
    wheel, installation, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    install = [tmp_path / "venv/bin/pip", *QUIETLY, "install", "-c", ROOT / "requirements.txt"]
    subprocess.run([*install, f"{wheel}[postgres]"], check=True)
    installation.program = [str(tmp_path / "venv/bin/retinue")]

    installation.output("demo", "--weeks=3")
    with installation.serving():
        gm = installation.sign_in("demo-gm")
        roster = gm.send("/c/demo/retinue/?q=oda")
        assets = re.findall(r'"(/static/[^"]+)"', roster.text)
        assert len(assets) >= 4
        assert {gm.send(asset).status for asset in assets} == {200}
        order = {"who": find(TICK_BOX, roster), "ruling": "curt"}
        assert "Refuses curtly" in gm.htmx("/c/demo/checks/obedience/roll/", order).text
        plan = find(PLAN, gm.send("/c/demo/week/"))
        succeeded(gm.htmx("/c/demo/week/commit/", {"plan": plan}))
        assert "week 5" in installation.sign_in("demo-player").send("/c/demo/").text
        assert "OPEN GAME LICENSE" in gm.send("/credits/").text
