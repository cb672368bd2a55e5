import pytest
from playwright.sync_api import expect

from tests.npcs.helpers import GOBLIN, WOLF, picture

from .steps import click, fill_in, fits_the_screen


def enter(page, example, health):
    page.goto("/c/demo/npcs/new/hack100/")
    for name, value in example.items():
        page.locator(f".sheet [name={name}]").fill(str(value))
    expect(page.locator("#preview")).to_contain_text(f"Health: {health}")
    click(page, "Save")
    expect(page.locator("main h1")).to_have_text(example["name"])


@pytest.mark.parametrize("width", [1280, 360])
def test_a_goblin_commands_its_wolf_and_is_revealed(demo, width):
    gm, player = demo(width=width), demo("demo-player", width=width)
    player.goto("/c/demo/npcs/")
    enter(gm, WOLF, health=12)
    enter(gm, GOBLIN, health=10)
    click(gm, "Add a link")
    fill_in(gm, "Link", relation="Handles", other="Wolf")
    click(gm, "Command")
    expect(gm.locator("#forecast")).to_contain_text("Success 55%")
    click(gm, "Enter real dice")
    gm.get_by_label("d100").fill("44")
    click(gm.locator("dialog"), "Roll")
    expect(gm.locator(".result")).to_contain_text("Wolf obeys")
    gm.keyboard.press("Escape")
    click(gm, "Copy as text")
    expect(gm.get_by_role("button", name="Copied")).to_be_visible()

    click(gm, "Portrait")
    upload = {"name": "face.png", "mimeType": "image/png", "buffer": picture().read()}
    gm.locator("[name=picture]").set_input_files(upload)
    fill_in(gm, "Save")
    click(gm, "Reveal")
    card = player.locator(".card", has_text="short and green")
    expect(card.locator("img")).to_have_js_property("naturalWidth", 320)
    assert fits_the_screen(gm)
    assert fits_the_screen(player)


def test_generate_search_by_keyboard_and_archive(demo):
    gm = demo()
    click(gm, "NPCs")
    click(gm, "Generate")
    name, goal = (gm.get_by_label(label, exact=True) for label in ("Name", "Goal"))
    name.fill("Zoë Quince")
    first_goal = goal.input_value()
    click(gm, "Reroll goal")
    expect(goal).not_to_have_value(first_goal)
    click(gm, "Keep")
    expect(gm.locator("main h1")).to_have_text("Zoë Quince")

    gm.goto("/c/demo/week/")
    gm.keyboard.type("/zoe qui")
    expect(gm.locator("#found a")).to_have_text(["Zoë Quince"])
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("Enter")
    expect(gm.locator("main h1")).to_have_text("Zoë Quince")

    gm.goto("/c/demo/npcs/")
    gm.get_by_label("Filter by name").fill("zoe qui")
    rows = gm.locator("#live-list li")
    expect(rows).to_have_count(1)
    gm.get_by_label("All that match").check()
    click(gm, "Archive")
    expect(rows).to_have_text("Nobody fits that.")
    expect(gm.locator("#toasts")).to_contain_text("Archived: Zoë Quince.")
