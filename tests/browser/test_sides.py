"""An old-school fight at the speed of the table: by side, with ticks and with keys."""

import re

import pytest
from playwright.sync_api import expect

from .steps import click, fill_in, fits_the_screen, slow_down
from .test_encounters import prepare, row

pytestmark = pytest.mark.parametrize("demo", ["bx"], indirect=True)
COUNT_CLICKS = """() => {
  window.clicks = 0;
  document.addEventListener("pointerdown", () => window.clicks++, true);
}"""


def against_gnolls(gm, gnolls):
    """Begun, with the party first."""
    dialog = gm.locator("dialog")
    prepare(gm)
    gm.get_by_text("Add ▾").click()
    click(gm.locator("main .menu[open]"), "Someone by name")
    fill_in(gm, "Add", name="Gnoll", copies=gnolls, max_health=90, armour_class=14)
    click(gm, "Reveal everyone")
    expect(gm.locator(".order .gm-only")).to_have_count(0)
    click(gm, "Type their die")
    fill_in(gm, "Save", party=6, foes=1)
    click(gm, "Begin")
    expect(gm.locator(".turn")).to_contain_text("The party’s turn")
    return dialog


def test_a_round_of_17_with_four_attacks_takes_ten_clicks(demo):
    gm, player = demo(), demo("demo-player", width=360)
    click(player, "Encounters")
    dialog = against_gnolls(gm, 7)
    expect(gm.locator(".order > li")).to_have_count(17)
    gm.evaluate(COUNT_CLICKS)
    for number, name in enumerate(("Isolde", "Corvin", "Maren", "Oda Brandt"), 2):
        click(row(gm, name), "Attack")
        click(dialog, f"Roll at Gnoll {number}", exact=False)
        expect(gm.locator(".log")).to_contain_text(re.compile(f"{name} .+ Gnoll {number}"))
    click(gm, "Next side")
    expect(player.locator("main")).to_contain_text("The foes’ turn")
    click(gm, "Next side")
    expect(gm.locator(".turn")).to_contain_text("Round 2")
    assert gm.evaluate("window.clicks") == 10
    assert fits_the_screen(player)


def test_keys_hurt_those_ticked_undo_it_attack_and_pass_the_turn(demo):
    gm = demo()
    dialog = against_gnolls(gm, 2)
    gm.get_by_label("Tick foes").check()
    gm.keyboard.press("d")
    expect(dialog).to_contain_text("Hurt or heal Gnoll 1 and Gnoll 2")
    gm.keyboard.type("1d1 + 4\n")  # no key counts while typing
    expect(row(gm, "Gnoll 2")).to_contain_text("85 of 90")
    expect(gm.locator("#bar")).to_be_hidden()
    gm.keyboard.press("u")
    expect(row(gm, "Gnoll 2")).to_contain_text("90 of 90")
    expect(gm.locator(".log s")).to_contain_text("Gnoll 1 takes 5")

    gm.get_by_label("Tick Corvin").focus()
    gm.keyboard.press("j")
    gm.keyboard.press("a")
    expect(dialog).to_contain_text("Attack: Isolde")
    gm.keyboard.press("Enter")
    expect(gm.locator(".log")).to_contain_text(re.compile("Isolde .+ Gnoll 1"))
    expect(dialog).to_be_hidden()
    gm.keyboard.press("n")
    expect(gm.locator(".turn")).to_contain_text("The foes’ turn")


def test_those_ticked_on_a_phone_are_removed_together(demo):
    gm = demo(width=360)
    against_gnolls(gm, 3)
    for name in ("Gnoll 1", "Gnoll 3"):
        gm.get_by_label(f"Tick {name}").check()
    assert fits_the_screen(gm)
    click(gm.locator("#bar"), "Remove")
    expect(gm.locator(".order > .foes")).to_have_text([re.compile("Gnoll 2")])
    expect(gm.locator("#bar")).to_be_hidden()


def test_on_a_slow_line_every_key_lands_where_it_was_meant(demo):
    gm = demo()
    dialog = against_gnolls(gm, 1)
    slow_down(gm, 300)
    for keys, expected in (("d12\n", "78 of 90"), ("cunconscious\n", "unconscious")):
        gm.get_by_label("Tick Gnoll").focus()
        gm.keyboard.type(keys)
        expect(row(gm, "Gnoll")).to_contain_text(expected)
        expect(dialog).to_be_hidden()
    gm.keyboard.type("uu")
    expect(row(gm, "Gnoll")).to_contain_text("90 of 90")
    gm.get_by_label("Tick Isolde").focus()
    gm.keyboard.type("a20\n")
    expect(gm.locator(".log")).to_contain_text("Isolde hits Gnoll, with a natural 20")
    expect(dialog).to_be_hidden()
    gm.keyboard.type("nn")
    expect(gm.locator(".turn")).to_contain_text("Round 2")


def test_a_double_click_skips_no_side(demo):
    gm = demo()
    against_gnolls(gm, 1)
    gm.get_by_role("button", name="Next side").dblclick()
    gm.get_by_label("Dice", exact=True).fill("7")
    gm.keyboard.press("Enter")  # which waits behind any second press
    expect(gm.locator(".log")).to_contain_text("7 comes to 7")
    expect(gm.locator(".turn")).to_contain_text("Round 1")
