from playwright.sync_api import expect

from .steps import click, fill_in, fits_the_screen


def test_a_players_order_goes_through_the_desk_to_their_report(demo):
    player, gm = demo("demo-player", width=360), demo()
    click(player, "Week")
    click(player, "Orders for Tam Ferrier")
    fill_in(player, "Save", task="carry a letter to Marlow", bonus="2 gp")
    expect(player.locator("main")).to_contain_text("To carry a letter to Marlow")

    click(gm, "Settle the week")
    expect(gm.locator("#plan")).to_contain_text("Tam Ferrier is to get a bonus of 2 gp")
    click(gm, "Show them")
    order = gm.get_by_role("listitem").filter(has_text="Oda Brandt is to drill")
    order.get_by_label("what to do").select_option(label="Roll")
    order.get_by_label("real dice").fill("1 20")
    order.get_by_label("real dice").press("Enter")
    expect(order.get_by_label("real dice")).to_have_attribute("value", "1 20")
    gm.reload()
    expect(order.get_by_label("real dice")).to_have_value("1 20")
    click(gm, "Resolve week 5")

    expect(gm.locator("main")).to_contain_text("Oda Brandt turned hostile")
    click(gm, "Review them")
    click(gm, "Release all to the players")
    click(player, "Week 5 for Isolde", exact=False)
    expect(player.locator("main")).to_contain_text(
        "Ordered to carry a letter to Marlow; Bonus: 2 gp"
    )
    expect(player.locator("main")).to_contain_text("Turns hostile")
    click(player, "Copy as Markdown")
    expect(player.get_by_role("button", name="Copied")).to_be_visible()
    assert fits_the_screen(player)


def test_an_ordinary_week_is_two_clicks_from_home(demo):
    gm = demo(width=360)
    click(gm, "Settle the week")
    click(gm, "Resolve week 5")
    expect(gm.locator("#live-today")).to_contain_text("week 6")
