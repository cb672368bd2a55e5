import pytest
from playwright.sync_api import expect

from .steps import click, fill_in, fits_the_screen


def roll_real_dice(page, *faces):
    panel = page.locator(".panel").last
    click(panel, "Enter real dice")
    for box, face in zip(panel.locator(".typed input").all(), faces, strict=True):
        box.fill(str(face))
    click(panel, "Roll")


@pytest.mark.parametrize("demo", ["bx"], indirect=True)
def test_advertise_offer_hire_fail_morale_and_surrender(demo):
    gm = demo(width=360)
    gm.goto("/c/demo/retinue/recruiting/")
    click(gm, "Advertise")
    fill_in(gm, "Put the word out", employer="Isolde", role="archer", days=7, applicants=1)
    click(gm, "Week")
    click(gm, "Resolve week 5")
    click(gm, "See them")
    applicant = gm.get_by_role("listitem").filter(has_text="Archer to Isolde")
    name = applicant.get_by_role("link").first.inner_text()

    click(applicant, "Make an offer")
    expect(gm.locator("#forecast")).to_contain_text("The greater the peril")
    roll_real_dice(gm, 3, 3)
    click(gm, "Haggle")
    gm.get_by_label("Wage", exact=True).fill("2 gp a day")
    expect(gm.locator("#forecast")).to_contain_text("Accepts eagerly 28%")  # 9 or more on 2d6
    roll_real_dice(gm, 3, 3)
    expect(gm.locator(".result")).to_contain_text(f"{name} now serves Isolde")

    click(gm, "Morale")
    roll_real_dice(gm, 6, 6)
    click(gm, "They surrender")
    fill_in(gm, "Record", captor="Corvin")
    expect(gm.get_by_role("listitem").filter(has_text=name)).to_contain_text("held by Corvin")
    assert fits_the_screen(gm)


def test_a_triggering_condition_opens_the_morale_check(demo):
    gm = demo()
    click(gm, "Oda Brandt")
    gm.get_by_label("More on their standing").click()
    click(gm, "Conditions")
    gm.get_by_label("Leaderless").check()
    click(gm, "Save")
    expect(gm.locator("dialog [name=trigger]")).to_have_value("leader")
    gm.locator("dialog").get_by_label("Help in sight").check()
    expect(gm.locator("dialog #forecast")).to_contain_text("3d12, best 2")


@pytest.mark.parametrize("demo", ["oldschool"], indirect=True)
def test_death_inheritance_and_return(demo):
    gm = demo()
    click(gm, "Party")
    isolde = (
        gm.get_by_role("listitem")
        .filter(has_text="played by demo-player")
        .filter(has_text="Isolde")
    )
    click(isolde, "Keep a purse")
    fill_in(gm, "Save", balance="£1,000")

    expect(isolde).to_contain_text("£1,000")
    isolde.get_by_label("More on Isolde").click()
    click(isolde, "Dies")
    expect(gm.locator("#preview")).to_contain_text("Aldith of Marlow joins the party at level 1")
    fill_in(gm, "Settle the estate")
    expect(isolde).to_contain_text("Dead since")
    # Oda's two weeks at 7s 9d come first, which leaves 239,814d before the tax.
    expect(gm.locator("main")).to_contain_text("£899 6s 1d")

    isolde.get_by_label("More on Isolde").click()
    click(isolde, "Comes back")
    fill_in(gm, "Record the return", heir_choice="Gives it back, and stays on as a hireling")
    expect(isolde).to_contain_text("£809 7s 6d")
    expect(demo("demo-player", width=360).locator("main")).to_contain_text("Aldith of Marlow")
