import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from .steps import click, fill_in, fits_the_screen


def give_account(page, username, button):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill("a salt road to nowhere")
    click(page, button)


def test_from_an_empty_folder_to_a_players_retinue(installation, new_page):
    with installation.serving() as server:
        server.stdout.readline()
        setup_link = server.stdout.readline().split()[-1]
        gm = new_page()
        gm.goto(urlsplit(setup_link).path)
        give_account(gm, "morgan", "Make my account")
        click(gm, "Start a campaign")
        fill_in(gm, "Start", name="The Long Road", today="3 March 1312")
        expect(gm.locator("main h1")).to_have_text("3 March 1312")

        click(gm, "Add a character")
        fill_in(gm, "Save", name="Isolde", charisma=16, diplomacy=9)
        click(gm, "Hire someone")
        fill_in(gm, "Hire", name="Oda", wage="5 sp a day")
        standing = gm.locator("#live-standing")
        expect(standing).to_contain_text("Respect save +6")  # 10, Charisma −3, good pay −1

        click(gm, "Record treatment")
        gm.get_by_label("What happened").select_option(label="Life saved")
        expect(gm.locator("#preview")).to_contain_text("+6 → +2")
        fill_in(gm, "Record", what="pulled from the millrace")
        expect(standing).to_contain_text("Respect save +2")

        expect(gm.locator(".forecast")).to_contain_text("Obeys 74%")  # +9 against +4
        gm.get_by_label("Trivial").check()  # against −3 it loses 28 ways in 400
        expect(gm.locator(".forecast")).to_contain_text("Obeys 93%")
        click(gm, "Enter real dice")
        gm.get_by_label("Isolde’s d20").fill("13")
        gm.get_by_label("Oda’s d20").fill("8")
        gm.get_by_role("button", name="Roll", exact=True).dblclick()
        expect(gm.locator(".result .big")).to_have_text("Obeys")
        expect(gm.locator("#live-history .die")).to_have_text(["13", "8"])
        hireling = gm.url

        click(gm, "Week")
        gm.get_by_label("Pay for Oda").select_option("skip")
        expect(gm.locator("#plan")).to_contain_text("Oda will miss a payday")
        gm.get_by_role("button", name="Resolve week 1").dblclick()
        expect(gm.locator("main h1")).to_have_text("10 March 1312")
        gm.goto(hireling)
        expect(standing).to_contain_text("Respect save +3")
        expect(gm.locator("#live-heading")).to_contain_text("Owed 3 gp 5 sp")

        click(gm, "Journal")
        click(gm, "Undo")
        expect(gm.locator("#live-today")).to_contain_text("3 March 1312")
        gm.goto(hireling)
        expect(standing).to_contain_text("Respect save +2")

        click(gm, "Party")
        click(gm, "Invite their player")
        click(gm, "Make a link")
        expect(gm.get_by_alt_text("The link as a QR code")).to_be_visible()
        player = new_page(width=360)
        player.goto(gm.get_by_label("Invitation link").input_value())
        give_account(player, "robin", "Join")
        click(player, "Oda")
        expect(player.locator("main")).to_contain_text("pulled from the millrace")
        assert not re.search("Respect|Fear|%", player.locator("main").inner_text())
        assert fits_the_screen(player)

        gm.goto(hireling)
        click(gm, "Bonus or gift")
        fill_in(gm, "Give", gift="a silver ring")
        expect(player.locator("main")).to_contain_text("Gift: a silver ring")

        player.get_by_label("Menu").click()
        click(player, "Sign out robin")
        expect(player.locator("main h1")).to_have_text("Sign in")
        give_account(player, "Robin", "Sign in")
        expect(player.locator("main")).to_contain_text("The Long Road")


def test_a_refused_order_is_retried_from_the_roster_and_ends_in_desertion(demo):
    gm = demo(width=360)
    click(gm, "Hirelings")
    gm.get_by_label("Tick Pell").check()
    gm.get_by_label("Tick Yeva Saltfoot").check()
    click(gm, "Obedience")
    click(gm, "Just decide")
    click(gm, "Declines")
    click(gm, "Threaten instead")
    expect(gm.locator("#forecast")).to_contain_text("tries to threaten instead")
    click(gm, "Just decide")
    click(gm, "Turns hostile")
    click(gm, "They flee")
    click(gm, "End service")
    expect(gm.locator("dialog .results")).to_contain_text(
        "Yeva Saltfoot: Declines"
    )  # still to settle
    click(gm, "Threaten instead")
    expect(gm.locator("dialog .results")).to_be_hidden()
    gm.keyboard.press("Escape")
    expect(gm.locator("dialog .seen")).to_be_visible()
    gm.keyboard.press("Escape")
    expect(gm.locator("#live-roster")).not_to_contain_text("Pell")
    click(gm.locator("#toasts"), "Undo")
    expect(gm.locator("#live-roster")).to_contain_text("Pell")
    assert fits_the_screen(gm)


def test_a_dropped_connection_or_an_expired_login_keeps_the_typing(demo):
    gm = demo()
    click(gm, "Hire")
    gm.locator("[name=name]").fill("Wren")
    gm.context.set_offline(True)
    click(gm.locator("dialog"), "Hire")
    expect(gm.get_by_role("alert")).to_contain_text("cannot be reached")
    gm.context.set_offline(False)

    cookies = gm.context.cookies()
    gm.context.clear_cookies(name="sessionid")
    click(gm.locator("dialog"), "Hire")
    expect(gm.get_by_role("alert")).to_contain_text("signed out")
    gm.context.add_cookies(cookies)

    click(gm.locator("dialog"), "Hire")
    expect(gm.locator("main h1")).to_have_text("Wren")

    click(gm.locator("#toasts"), "Undo")
    expect(gm.locator("main s")).to_contain_text("Wren was hired")


def test_a_redraw_keeps_open_what_is_open_and_reopens_nothing(demo):
    """The redraw comes at once, before the browser has told anyone that something closed."""
    gm = demo()
    click(gm, "Hirelings")
    click(gm, "Oda Brandt")
    gm.locator("#service-menu > summary").click()
    gm.locator("#service-menu a[data-dialog]").first.click()
    expect(gm.locator("dialog form .fields").first).to_be_visible()
    redraw = """document.querySelectorAll(".live").forEach((region) => htmx.swap(
        "#toasts",
        `<div id="${region.id}" hx-swap-oob="innerHTML">${
            region.innerHTML.replaceAll(' open=""', "")}</div>`,
        {swapStyle: "none"},
    ))"""
    gm.evaluate("document.getElementById('standing-menu').open = true")
    gm.evaluate(f"document.getElementById('dialog').close(); {redraw}")
    assert gm.evaluate("[...document.querySelectorAll('[open]')].map(each => each.id)") == [
        "standing-menu"
    ]


def test_the_answer_to_a_press_brings_the_page_up_to_date(demo):
    gm, other, held = demo(), demo(), []
    click(gm, "Journal")
    gm.route("**/undo/", lambda route: held.append(route))
    click(gm, "Undo")
    click(other, "Hire")
    fill_in(other, "Hire", name="Wren")
    expect(other.locator("#toasts")).to_contain_text("Wren")
    gm.route("**/journal/", lambda route: route.abort())  # so that no poll can bring the news
    held[0].continue_()
    expect(gm.locator("#toasts")).to_contain_text("Undone")
    expect(gm.locator("main")).to_contain_text("Wren")
