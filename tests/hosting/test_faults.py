"""Real processes on loopback, under contention, sudden death and a full disk."""

import json
import os
import random
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from itertools import count
from pathlib import Path

import pytest

from campaign.harness.answers import find
from campaign.harness.patterns import HOME, KEY
from campaign.harness.visitor import Visitor
from tests.needs import IN_CI

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It signals process groups.")
CLIENTS, KILLS = 16, 50 if IN_CI else 3
# What a test asks of the database, through the product's own models.
FACTS = """
import json
from django.db.models import Count
from campaign.core.models import Campaign, Character, Entry
from loyalty.models import Contract, Event
campaign = Campaign.objects.get()
paydays = Event.objects.filter(kind="payday").values("day").annotate(number=Count("id"))
print(json.dumps({
    "day": campaign.day,
    "characters": list(Character.objects.values_list("name", flat=True)),
    "paydays": dict(paydays.values_list("day", "number")),
    "least_owed": min(Contract.objects.values_list("owed", flat=True)),
}))
"""


@pytest.fixture
def campaign(installation):
    installation.output("demo", "--weeks=3", "--hirelings=30", "--npcs=33")
    return installation


def assert_whole(installation):
    """The books verify, and every week so far paid everyone once. Returns what is stored."""
    installation.output("verify")
    stored = json.loads(installation.output("shell", "--no-imports", "-c", FACTS))
    assert stored["paydays"] == {str(day): 30 for day in range(7, stored["day"] + 1, 7)}
    assert len(stored["characters"]) == len(set(stored["characters"]))
    return stored


def week_form(gm):
    page = gm.send(f"{HOME}week/")
    return {"plan": find(r'name="plan" value="(\w+)"', page)}


def test_sixteen_clients_write_to_one_campaign(campaign):
    def together(action):
        requests = (partial(action, client, number) for number, client in enumerate(clients))
        statuses = [answer.status for answer in at_once(*requests)]
        assert max(statuses) < 500
        return statuses

    with campaign.serving():
        gm = campaign.sign_in("demo-gm")
        clients = [Visitor(campaign.port, dict(gm.cookies)) for _ in range(CLIENTS)]
        contract = find(rf"contracts/({KEY})/pay/", gm.send(HOME))
        for _ in range(3):
            pay = {"amount": "7 gp", "seen_debt": "700"}
            latest = find(rf"journal/({KEY})/undo/", gm.send(HOME))
            paths = [f"{HOME}contracts/{contract}/pay/", f"{HOME}journal/{latest}/undo/"]
            together(lambda client, n, p=paths, f=pay: client.htmx(p[n % 2], f))

        sheet = f"{HOME}party/{find(rf'party/({KEY})/', gm.send(f'{HOME}party/'))}/"
        seen = find(r'name="seen" value="([^"]+)"', gm.htmx(sheet))
        saved = together(lambda client, n: client.htmx(sheet, {"name": f"Name {n}", "seen": seen}))
        assert sorted(saved) == [200] + [422] * (CLIENTS - 1)

        for _ in range(3):
            form = week_form(gm)
            together(
                lambda client, n, f=form: client.htmx(
                    f"{HOME}week/commit/", f, X_Press=f"{f['plan']}{n % 4}"
                )
            )
    stored = assert_whole(campaign)
    assert (stored["day"], stored["least_owed"]) == (6 * 7, 0)


def test_kills_in_mid_write_lose_nothing_acknowledged_and_leave_no_half_week(campaign):
    chance, names, weeks, numbers, gm = random.Random(1), [], [], count(), None

    def write_until_cut_off():
        try:
            for _ in range(200):
                name = f"Name {next(numbers)}"
                assert gm.htmx(f"{HOME}party/new/", {"name": name}).status == 200
                names.append(name)
                assert gm.htmx(f"{HOME}week/commit/", week_form(gm)).status == 200
                weeks.append(name)
        except (OSError, HTTPException):
            return

    for _ in range(KILLS):
        with campaign.serving() as server, ThreadPoolExecutor(1) as pool:
            gm = gm or campaign.sign_in("demo-gm")
            gm.send(f"{HOME}week/")  # warm, so that the kill falls among the writes
            writer = pool.submit(write_until_cut_off)
            time.sleep(chance.uniform(0.1, 0.4))
            os.killpg(server.pid, signal.SIGKILL)
            writer.result()
    stored = assert_whole(campaign)
    assert names
    assert set(names) <= set(stored["characters"])
    assert len(weeks) <= stored["day"] // 7 - 3 <= len(weeks) + KILLS


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="It limits a running process.")
@pytest.mark.skipif(bool(os.environ.get("DATABASE_URL")), reason="PostgreSQL writes its own files.")
def test_a_disk_that_takes_no_more_fails_cleanly_and_recovers(campaign):
    import resource

    def limit_files_to(size):
        for task in Path(f"/proc/{server.pid}/task").iterdir():
            for worker in re.findall(r"\d+", (task / "children").read_text()):
                resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with campaign.serving() as server:
        gm = campaign.sign_in("demo-gm")
        form = week_form(gm)
        limit_files_to(1)
        assert gm.htmx(f"{HOME}week/commit/", form).status == 500
        assert "week 4" in gm.send(HOME).text
        limit_files_to(resource.RLIM_INFINITY)
        assert gm.htmx(f"{HOME}week/commit/", form).status == 200
    assert assert_whole(campaign)["day"] == 4 * 7


def at_once(*requests):
    gate = threading.Barrier(len(requests))
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda send: (gate.wait(timeout=60), send())[1], requests))


def test_names_that_are_taken_at_the_same_moment_go_to_one_each(campaign):
    with campaign.serving():
        gm = campaign.sign_in("demo-gm")
        joins = []
        for _ in range(4):
            invited = gm.htmx(f"{HOME}invitations/new/", {"role": "player"})
            newcomer, link = Visitor(campaign.port), find(r"(/join/[\w-]+/)", invited)
            newcomer.send(link)
            joins.append(
                partial(newcomer.send, link, {"username": "robin", "password": "a long road"})
            )
        assert sorted(answer.status for answer in at_once(*joins)) == [302, 422, 422, 422]

        new = {"name": "Twin", "preset": "bx", "week_length": "7", "month_length": "30"}
        starts = [partial(gm.htmx, "/new/", new, X_Press=key) for key in "aabb"]
        assert {answer.status for answer in at_once(*starts)} == {200}
        assert gm.send("/").text.count(">Twin<") == 2
