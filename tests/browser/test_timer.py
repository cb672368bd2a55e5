import re

import pytest
from playwright.sync_api import expect

from .steps import click, fill_in, fits_the_screen
from .test_encounters import begin, prepare

RUNNING, NEARLY_OUT = re.compile(r"^([5-9]|10) s$"), re.compile(r"^[1-4] s$")
AN_HOUR_FAST = "{ const now = Date.now; Date.now = () => now() + 3_600_000; }"


@pytest.mark.parametrize("demo", ["shinobi"], indirect=True)
def test_a_phone_with_a_wrong_clock_counts_along_with_the_gm(demo):
    gm, player = demo(), demo("demo-player", width=360)
    player.add_init_script(AN_HOUR_FAST)
    click(player, "Encounters")
    prepare(gm)
    click(gm, "Set the difficulty")
    fill_in(gm, "Save", difficulty="Medium")
    begin(gm)
    theirs = player.locator(".timer").first
    expect(gm.locator(".timer")).to_have_text(NEARLY_OUT, timeout=12_000)
    player.reload()
    expect(theirs).to_have_text("Time", timeout=6_000)
    expect(gm.locator(".timer")).to_have_text("Time")
    click(gm, "Count again")
    expect(gm.locator(".timer")).to_have_text(RUNNING)
    player.reload()
    expect(theirs).to_have_text(RUNNING)
    fits_the_screen(player)
