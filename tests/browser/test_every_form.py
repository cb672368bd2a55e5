"""Every form that the routes lead to: under the Enter key, and sent after the world has moved."""

import re

import pytest
from playwright.sync_api import expect

from campaign.harness.answers import succeeded
from campaign.harness.routes import FOR_GM, FOR_MEMBERS, FOR_SIGNED_IN
from campaign.harness.walk import Walk, addresses_in
from campaign.harness.writes import WRITES

from .steps import click

FIELDS = "form input:visible:not([type=file], [disabled], [readonly])"
# Nothing is sent: each request is noted in its place.
NOTE_REQUESTS = """() => {
  window.noted = [];
  if (window.isNoting !== undefined) return;
  document.addEventListener("htmx:configRequest", (event) => {
    const { elt, path, formData, triggeringEvent } = event.detail;
    if (!window.isNoting) return;
    event.preventDefault();
    if (["submit", "click"].includes(triggeringEvent?.type)) {
      noted.push(`${path} ${new URLSearchParams(formData)}`);
    }
  });
  document.addEventListener("submit", (event) => {
    if (!event.defaultPrevented) noted.push(`plain ${event.target.action}`);
    event.preventDefault();
  }, false);
}"""
LAY_OPEN = """(place) => {
  for (const fold of place.querySelectorAll(".fold")) fold.open = true;
  place.querySelector("[data-reveal=dice]")?.click();
  for (const field of place.querySelectorAll("[required]:not([type=file])")) field.value ||= "1";
}"""
# What the form's main button sends or, where it has none, what the form itself does.
MAIN_ACTION = """(field) => {
  const main = field.form.querySelector(".go, [type=submit]:not([hidden])");
  noted.length = 0;
  delete field.form.sentAt;
  if (main) main.click(); else field.form.requestSubmit();
  delete field.form.sentAt;
  return [noted.splice(0), Boolean(main)];
}"""
LINKS = """(place) => [...place.querySelectorAll("a[data-dialog], [hx-target='#dialog-body']")]
  .map((each) => each.getAttribute("href") ?? each.getAttribute("hx-get")).filter(Boolean)"""


def kind_of(url):
    return re.sub(r"[0-9a-f-]{36}|\d+(-\d+)*|\?.*", "", url)


def open_in_dialog(page, url):
    page.evaluate("url => htmx.ajax('GET', url, { target: '#dialog-body' })", url)
    expect(page.locator("dialog")).to_be_visible()


def enter_faults(page, place):
    """Yields for each field: None, or what Enter sent in place of the main action."""
    page.evaluate(NOTE_REQUESTS)
    page.evaluate("window.isNoting = true")
    place.evaluate(LAY_OPEN)
    tried = set()
    for field in place.locator(FIELDS).element_handles():
        name = field.get_attribute("name")
        if kind_of(name or "") in tried:
            continue
        tried.add(kind_of(name or ""))
        main, has_button = field.evaluate(MAIN_ACTION)
        field.press("Enter")
        sent = page.evaluate("noted.splice(0)")
        is_a_tick = field.get_attribute("type") in ("radio", "checkbox")
        is_right = len(main) == 1 and (sent == main or (is_a_tick and not has_button and not sent))
        yield None if is_right else (page.url, name, sent, main)
    page.evaluate("window.isNoting = false")


@pytest.mark.parametrize(
    ("demo", "part", "fields"),
    [("d20", "/", 300), ("shinobi", "/encounters/", 100)],
    indirect=["demo"],
)
def test_enter_in_any_field_does_its_forms_main_action(demo, installation, part, fields):
    addresses, page = addresses_in(installation), demo()
    dialog, results, linked, tried = page.locator("dialog"), [], {}, set()
    urls = [addresses[route] for route in FOR_MEMBERS + FOR_GM + FOR_SIGNED_IN]
    if part != "/":  # the sample's own encounter has the rolls of its game
        click(page, "Encounters")
        urls.append(page.get_by_role("link", name="Ambush at the dry well").get_attribute("href"))
    for url in [url for url in urls if part in url]:
        answer = page.evaluate("url => fetch(url).then(r => r.ok ? r.text() : '')", url)
        if answer.lstrip().startswith("<!doctype"):
            tried.add(kind_of(url))
            page.goto(url)
            results += enter_faults(page, page.locator("main"))
            linked |= {kind_of(each): each for each in page.locator("main").evaluate(LINKS)}
        elif "<form" in answer:
            linked[kind_of(url)] = url
    page.goto("/c/demo/")
    for url in [url for kind, url in linked.items() if kind not in tried]:
        open_in_dialog(page, url)
        results += enter_faults(page, dialog)
        for tab in dialog.locator(".tabs button:not([aria-current])").all_inner_texts():
            dialog.get_by_role("button", name=tab, exact=True).click()
            expect(dialog.locator("[aria-current]")).to_have_text(tab)
            results += enter_faults(page, dialog)
        page.keyboard.press("Escape")
    assert len(results) > fields
    assert [fault for fault in results if fault] == []


def fill(form, write):
    form.evaluate(LAY_OPEN)
    for name in write.picks:
        form.locator(f"[name={name}]").first.check()
    for name, value in write.typed.items():
        field = form.locator(f"[name={name}]").first
        if isinstance(value, bytes):
            field.set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": value})
        elif field.get_attribute("type") == "checkbox":
            field.check()
        elif field.get_attribute("type") == "radio":
            form.locator(f"[name={name}][value={value}]").check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)


def send(page, form):
    """Returns the status of the answer."""
    with page.expect_response(lambda got: "x-press" in got.request.headers) as answer:
        form.locator(".go").click()
    return answer.value.status


@pytest.fixture
def forms(demo, installation):
    """Opens each route's form in turn, with another tab in which to change the world."""
    visitors = (installation.sign_in(name) for name in ("demo-gm", "demo-player"))
    walk, gm, player = Walk(addresses_in(installation), *visitors), demo(), demo("demo-player")

    def each():
        for route, write in WRITES.items():
            if write.form_at or not walk.is_a_form(route):
                continue
            standing = walk.undoable()
            for earlier in write.after.items():
                succeeded(walk.write(*earlier))
            page = player if route == "loyalty:note" else gm
            page.goto(walk.urls[route])
            yield route, page, page.locator(f'main form[hx-post="{walk.urls[route]}"]')
            for url in [url for url in walk.undoable() if url not in standing]:
                succeeded(walk.gm.htmx(url, {}))

    return walk, each()


def test_every_form_shows_that_a_day_has_passed_and_keeps_the_typing(forms):
    walk, each = forms
    values = "form => [...new FormData(form)].filter(([name]) => !/seen|previewed|kept/.test(name))"
    checked = 0
    for route, page, form in each:
        if route == "npcs:generate":  # it shows nothing of the campaign
            continue
        fill(form, WRITES[route])
        typed = [pair for pair in form.evaluate(values) if pair[0] in WRITES[route].typed]
        walk.advance_a_day()
        latest = walk.undoable()[0]
        assert send(page, form) == 422, route
        expect(form).to_contain_text("Something changed while this was open")
        assert walk.undoable()[0] == latest, route
        assert [pair for pair in form.evaluate(values) if pair in typed] == typed, route
        checked += 1
    assert checked > 60


def test_no_untouched_form_takes_back_what_another_tab_saved(forms):
    walk, each = forms
    checked = 0
    for route, page, form in each:
        opened = walk.fields_of(route)
        succeeded(walk.send_form(route))
        saved = walk.fields_of(route)
        if not saved or saved.keys() != opened.keys() or saved == opened or "generate" in route:
            continue  # it edits nothing, or what it was about has gone
        assert send(page, form) == 422, route
        expect(form).to_contain_text("Something changed while this was open")
        assert walk.fields_of(route) == saved, route
        drawn = form.evaluate("form => new FormData(form).getAll('seen')")
        assert drawn == saved["seen"], route
        checked += 1
    assert checked > 20
