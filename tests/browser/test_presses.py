"""A slow or broken network, a quick finger, and a change of mind."""

import time

import pytest
from playwright.sync_api import expect

from .conftest import HOST
from .steps import click, fill_in, slow_down


def cut_after_sending(page, pattern):
    """The server gets the next such request, and the browser never gets its answer."""

    def cut(route):
        def direct(text):
            return text.replace(HOST, "127.0.0.1")

        cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
        headers = {name: direct(value) for name, value in route.request.headers.items()}
        route.fetch(url=direct(route.request.url), headers=headers | {"cookie": cookies})
        route.abort()

    page.route(pattern, cut, times=1)


def to_the_fight(gm):
    click(gm, "Encounters")
    click(gm, "Ambush at the dry well")
    click(gm, "Begin")
    expect(gm.locator("#next")).to_have_text("Next turn")


def test_six_quick_presses_are_six_turns(demo):
    gm = demo()
    to_the_fight(gm)
    order = gm.locator(".order li b").all_inner_texts()
    slow_down(gm)
    box = gm.locator("#next").bounding_box()
    gm.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in range(1, 7):
        gm.mouse.down(click_count=count)
        gm.mouse.up(click_count=count)
        time.sleep(0.1)
    expect(gm.locator(".order .current b")).to_have_text(order[6])


@pytest.mark.parametrize("demo", ["shinobi"], indirect=True)
def test_a_tick_that_is_tried_again_after_a_cut_counts_once(demo):
    gm = demo()
    to_the_fight(gm)
    clock = gm.locator(".clocks li").filter(has_text="The chief’s strength")
    cut_after_sending(gm, "**/tick/")
    click(gm, "Tick The chief’s strength")
    expect(gm.get_by_role("alert")).to_contain_text("it will not count twice")
    click(gm, "Tick The chief’s strength")
    expect(gm.locator("#toasts")).to_contain_text("counted once")
    expect(clock).to_contain_text("1 of 9")
    click(gm, "Tick The chief’s strength")
    expect(clock).to_contain_text("2 of 9")


def test_enter_held_down_on_a_slow_network_starts_one_campaign(demo):
    gm = demo()
    gm.goto("/new/")
    gm.get_by_label("Name").fill("Only once")
    slow_down(gm)
    for _ in range(5):
        gm.keyboard.press("Enter")
        time.sleep(0.06)
    gm.wait_for_url("**/c/only-once/")
    gm.goto("/")
    expect(gm.get_by_role("link", name="Only once")).to_have_count(1)


@pytest.mark.parametrize("is_slow", [False, True])
def test_an_amount_typed_on_the_desk_goes_with_the_click_on_resolve(demo, is_slow):
    gm = demo()
    click(gm, "Settle the week")
    before = gm.get_by_label("Pay for Oda Brandt").element_handle()
    before.select_option("part")
    before.wait_for_element_state("hidden")  # the redraw has replaced it
    gm.get_by_label("Amount for Oda Brandt").fill("1 gp")
    if is_slow:
        slow_down(gm)
    gm.get_by_role("button", name="Resolve week 5").click(delay=120)
    expect(gm.locator("#live-today")).to_contain_text("week 6")
    # 7 gp were owed, and 3 gp 5 sp fell due.
    expect(gm.locator("main")).to_contain_text("Owed 9 gp 5 sp")


def test_a_bad_amount_on_the_desk_stops_the_click_on_resolve(demo):
    gm = demo()
    click(gm, "Settle the week")
    gm.get_by_label("Pay for Oda Brandt").select_option("part")
    gm.get_by_label("Amount for Oda Brandt").fill("7")
    click(gm, "Resolve week 5")
    expect(gm.get_by_role("alert")).to_contain_text("Say which coin")
    gm.reload()
    expect(gm.locator("#live-today")).to_contain_text("week 5")


def test_a_fold_that_holds_something_set_stays_open(demo):
    gm = demo()
    click(gm, "Check")
    more, secret = gm.get_by_text("More…"), gm.get_by_label("Keep this from the players")
    more.click()
    secret.check()
    more.click()
    expect(secret).to_be_visible()
    click(gm, "Morale")
    expect(gm.get_by_label("Trigger", exact=False).first).to_be_visible()
    expect(secret).to_be_checked()
    expect(secret).to_be_visible()


@pytest.mark.parametrize("listing", ["Hirelings", "NPCs"])
def test_ticks_outlast_filtering_and_are_named(demo, listing):
    gm = demo(width=360)
    click(gm, listing)
    gm.get_by_label("Tick Pell").check()
    gm.get_by_label("Filter by name").fill("Yeva")
    expect(gm.get_by_label("Tick Pell")).to_have_count(0)
    gm.get_by_label("Tick Yeva Saltfoot").check()
    expect(gm.locator("#ticked")).to_contain_text("2 ticked: Pell, Yeva Saltfoot")
    gm.get_by_label("Filter by name").fill("")
    expect(gm.get_by_label("Tick Pell")).to_be_checked()
    if listing == "NPCs":
        click(gm, "Reveal")
    else:
        click(gm, "Treatment")
        fill_in(gm, "Record")
    expect(gm.locator("#toasts")).to_contain_text("Pell and Yeva Saltfoot")


def test_a_desk_choice_that_was_not_sent_is_not_left_on_show(demo):
    gm = demo()
    click(gm, "Settle the week")
    gm.route("**/choose/**", lambda route: route.abort(), times=1)
    gm.get_by_label("Pay for Maren").select_option("skip")
    expect(gm.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(gm.get_by_label("Pay for Maren")).to_have_value("")


def test_a_form_that_is_corrected_after_a_cut_still_counts_once(demo):
    gm = demo()
    click(gm, "Oda Brandt")
    click(gm, "Bonus or gift")
    cut_after_sending(gm, "**/bonus/")
    for amount in ("5 gp", "6 gp"):
        gm.get_by_label("Coin").fill(amount)
        gm.keyboard.press("Enter")
        expect(gm.locator(".failure, .toast-line").first).to_be_visible()
    expect(gm.locator("#toasts")).to_contain_text("stands: Oda Brandt was given 5 gp")
    expect(gm.locator("#live-history")).not_to_contain_text("6 gp")


def test_waiting_rolls_throw_the_dice_that_were_typed_for_each(demo):
    gm = demo()
    to_the_fight(gm)
    slow_down(gm, 400)
    for dice in ("1d4", "1d4", "1d20"):
        gm.get_by_label("Dice", exact=True).fill(dice)
        gm.keyboard.press("Enter")
    expect(gm.locator(".log")).to_contain_text("1d20 comes to")
    expect(gm.locator(".log li").filter(has_text="1d4 comes to")).to_have_count(2)


def test_after_back_the_odds_are_those_of_the_controls(demo):
    gm = demo()
    click(gm, "Oda Brandt")
    plain = gm.locator(".forecast summary").inner_text()
    gm.get_by_label("Deadly").check()
    expect(gm.locator(".forecast summary")).not_to_have_text(plain)
    gm.get_by_text("More…").click()
    gm.get_by_label("Keep this from the players").check()
    click(gm, "Edit the stats")
    gm.wait_for_url("**/npcs/**")
    gm.go_back()
    expect(gm.get_by_label("Deadly")).to_be_checked()
    expect(gm.locator(".forecast")).to_contain_text("Deadly+5")
    expect(gm.get_by_label("Keep this from the players")).to_be_visible()


def test_quick_rerolls_each_count_and_spare_the_typing(demo):
    gm = demo()
    gm.goto("/c/demo/npcs/generate/")
    fields = [gm.get_by_label(label, exact=True) for label in ("Look", "Manner")]
    before = [field.input_value() for field in fields]
    slow_down(gm, 400)
    click(gm, "Reroll look")
    click(gm, "Reroll manner")
    gm.get_by_label("Name", exact=True).fill("Zoë Quince")
    for field, old in zip(fields, before, strict=True):
        expect(field).not_to_have_value(old)
    expect(gm.get_by_label("Name", exact=True)).to_have_value("Zoë Quince")


@pytest.mark.parametrize("filters_first", [True, False])
def test_a_press_beside_a_change_of_filter_keeps_the_new_view(demo, filters_first):
    gm = demo()
    click(gm, "Oda Brandt")
    slow_down(gm)
    steps = [
        lambda: gm.locator("[name=topic]").select_option("pay"),
        lambda: click(gm.locator(".panel"), "Roll"),
    ]
    for step in steps if filters_first else reversed(steps):
        step()
    expect(gm.locator(".results")).to_be_visible()
    gm.wait_for_timeout(4000)  # for a poll, which must not bring the old view back either
    expect(gm.locator("#live-history")).to_contain_text("Not paid")
    expect(gm.locator("#live-history")).not_to_contain_text("Isolde’s order")


def test_a_choice_beside_a_change_of_days_keeps_the_new_span(demo):
    gm = demo()
    click(gm, "Settle the week")
    slow_down(gm)
    with gm.expect_request("**/week/?days=14"):
        gm.locator(".days").fill("14")
    with gm.expect_response("**/choose/**"):
        gm.get_by_label("Pay for Oda Brandt").select_option("skip")
    gm.wait_for_timeout(1000)
    expect(gm.locator("#plan h2").first).to_contain_text("To 26 Thaw")


@pytest.mark.parametrize(
    ("amount", "place", "answer"),
    [("3 sp", "#toasts", "3 sp"), ("many", "dialog[open] .invalid-feedback", "Write an amount")],
)
def test_a_dialog_closed_too_soon_still_gets_its_answer(demo, amount, place, answer):
    gm = demo()
    click(gm, "Oda Brandt")
    click(gm, "Bonus or gift")
    gm.locator("dialog [name=amount]").fill(amount)
    slow_down(gm)
    gm.keyboard.press("Enter")
    gm.keyboard.press("Escape")
    expect(gm.locator(place)).to_contain_text(answer)
