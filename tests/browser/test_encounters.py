"""One fight of each kind, from an empty encounter to its aftermath, without a page load."""

import pytest
from playwright.sync_api import expect

from .steps import click, fill_in, fits_the_screen


def prepare(page):
    click(page, "Encounters")
    click(page, "New encounter")
    page.locator("dialog [name=name]").fill("The ford")
    click(page.locator("dialog"), "Prepare")
    click(page, "Add the party")
    expect(row(page, "Isolde")).to_be_visible()


def row(page, name):
    return page.locator(".order > li").filter(has=page.get_by_text(name, exact=True))


def from_menu(page, menu, item):
    page.get_by_text(f"{menu} ▾").click()
    click(page.locator("main .menu[open]"), item)
    expect(page.locator("dialog form .fields").first).to_be_visible()


def from_card(page, name, action):
    click(row(page, name), name)
    click(page.locator("dialog"), action)


def begin(page):
    click(page, "Begin")
    expect(page.locator(".turn")).to_contain_text("Round 1")
    page.evaluate("window.unbroken = true")


def roll(page, *faces):
    dialog = page.locator("dialog")
    click(dialog, "Enter real dice")
    expect(dialog.locator(".typed input")).to_have_count(len(faces))
    for box, face in zip(dialog.locator(".typed input").all(), faces, strict=True):
        box.fill(str(face))
    click(dialog, "Roll")
    return dialog


def finish(page):
    fill_in(page, "End the encounter")
    expect(page.locator(".turn")).to_contain_text("Over")
    assert page.evaluate("window.unbroken")
    assert fits_the_screen(page)


def test_a_horde_on_a_phone_with_a_player_following(demo):
    gm, player = demo(width=360), demo("demo-player")
    click(player, "Encounters")
    prepare(gm)
    from_menu(gm, "Add", "A faceless horde")
    fill_in(gm, "Add", name="Cutthroats", size=40)
    begin(gm)
    expect(player.locator("main")).to_contain_text("The ford")
    expect(player.locator("main")).not_to_contain_text("Cutthroats")
    click(gm, "Reveal everyone")
    expect(row(player, "Cutthroats")).to_contain_text("At full strength")

    dialog = gm.locator("dialog")
    from_card(gm, "Cutthroats", "Volley")
    dialog.get_by_role("spinbutton", name="Isolde").fill("1")
    expect(dialog).to_contain_text("Expected damage: Isolde")
    dialog.get_by_text("Enter real dice").click()
    fill_in(gm, "Roll", faces="19 1 6 6 2")
    expect(gm.locator(".log")).to_contain_text("Isolde takes 14")
    from_card(gm, "Isolde", "Fight horde")
    expect(dialog).to_contain_text("2 attacks at")
    dialog.get_by_text("Enter real dice").click()
    fill_in(gm, "Roll", damage="5", faces="20 1")
    expect(row(player, "Cutthroats")).to_contain_text("Thinned")

    turn = gm.locator(".turn").inner_text()
    gm.reload()
    expect(gm.locator(".turn")).to_have_text(turn, use_inner_text=True)
    gm.evaluate("window.unbroken = true")
    from_card(gm, "The Tolliver crew", "Hurt or heal")
    fill_in(gm, "Apply", fallen=1)
    from_menu(gm, "More", "End the encounter")
    expect(dialog.get_by_label("the payroll drops to 3")).to_be_checked()
    finish(gm)
    expect(player.locator("main")).to_contain_text("All is quiet")


@pytest.mark.parametrize("demo", ["kaernest"], indirect=True)
def test_a_swarm_loses_its_leader_and_surrenders(demo):
    gm = demo()
    dialog = gm.locator("dialog")
    prepare(gm)
    from_menu(gm, "Add", "Foes or NPCs")
    dialog.get_by_label("Who, and how many").fill("roake")
    expect(dialog).not_to_contain_text("Abbess")
    dialog.get_by_label("Captain Roake").check()
    fill_in(gm, "Add")
    from_menu(gm, "Add", "A swarm")
    fill_in(gm, "Add", name="Riders", leader="Captain Roake")
    begin(gm)
    from_card(gm, "Captain Roake", "Change")
    fill_in(gm, "Save", status="Down")
    click(gm, "Check morale")
    expect(dialog.get_by_label("Trigger", exact=False).first).to_have_value("leader")
    expect(roll(gm, 1, 2)).to_contain_text("The swarm fractures")
    click(dialog, "Surrender")
    expect(dialog.get_by_label("the scene ends")).to_be_checked()
    click(dialog, "Record")
    dialog.get_by_label("Captain Roake: taken captive").check()
    finish(gm)
    gm.goto("/c/demo/retinue/recruiting/")
    expect(gm.locator("main")).to_contain_text("Captain Roake")


@pytest.mark.parametrize("demo", ["shinobi"], indirect=True)
def test_a_conflict_with_its_timer_a_consequence_and_a_clock(demo):
    gm = demo()
    dialog = gm.locator("dialog")
    prepare(gm)
    from_menu(gm, "Add", "Someone by name")
    dialog.get_by_text("More", exact=True).click()
    fill_in(gm, "Add", name="Rival", shinobi_rank="Genin")
    click(gm, "Set the difficulty")
    fill_in(gm, "Save", difficulty="Medium")
    click(gm, "Add a clock")
    fill_in(gm, "Save", name="Stamina", size="2", owner="Rival")
    begin(gm)
    expect(gm.locator(".timer")).to_be_visible()

    click(row(gm, "Corvin"), "Roll")
    click(roll(gm, 4, 2), "Spend an action on a consequence")
    dialog.get_by_text("Level 2 harm").click()
    expect(dialog).to_contain_text("Corvin: 2 of 2 Effect spent")
    fill_in(gm, "Spend it")
    click(gm, "Take it")
    expect(row(gm, "Corvin")).to_contain_text("Level 2 harm")
    expect(gm.locator("main")).to_contain_text("2 of 3 actions left")
    click(gm, "Tick Stamina")
    click(gm, "The aftermath")
    expect(dialog.get_by_label("Corvin: Level 2 harm")).to_be_checked()
    finish(gm)


@pytest.mark.parametrize("demo", ["hack100"], indirect=True)
def test_a_hack100_blow_is_struck_and_undone(demo):
    gm = demo()
    dialog = gm.locator("dialog")
    prepare(gm)
    from_menu(gm, "Add", "Someone by name")
    fill_in(gm, "Add", name="Goblin")
    begin(gm)
    for undone in (True, False):
        click(row(gm, "Goblin"), "Attack")
        dialog.get_by_role("radio", name="Oda Brandt").check()
        expect(dialog).to_contain_text("Oda Brandt (")
        dialog.get_by_text("More…").click()
        dialog.get_by_label("Damage, if not by the roll").fill("40")
        expect(roll(gm, 5, 98)).to_be_hidden()
        expect(row(gm, "Oda Brandt")).to_contain_text("Dead")
        if undone:
            click(gm.locator(".log"), "Undo")
            expect(row(gm, "Oda Brandt")).not_to_contain_text("Dead")
    from_menu(gm, "More", "End the encounter")
    expect(dialog.get_by_label("Oda Brandt died")).to_be_checked()
    finish(gm)
