from playwright.sync_api import expect

from .steps import click, fill_in


def test_a_strangers_page_gains_their_standing_and_keeps_its_undo(demo):
    gm = demo()
    click(gm, "NPCs")
    click(gm, "New NPC")
    fill_in(gm, "Save", name="The ferryman")
    click(gm, "Take captive")
    expect(gm.locator("dialog")).to_be_visible()
    gm.locator("dialog .go").click()
    expect(gm.locator("main")).to_contain_text("Where they stand")
    click(gm.locator("#toasts"), "Undo")
    expect(gm.locator("main")).not_to_contain_text("Where they stand")
