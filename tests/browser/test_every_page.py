"""Every page and form that the routes list: accessible, in both colours, and fit for a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from campaign.harness.routes import FOR_GM, FOR_MEMBERS, FOR_SIGNED_IN
from campaign.harness.walk import addresses_in

from .steps import fits_the_screen

ROUTES = {"demo-player": FOR_MEMBERS, "demo-gm": FOR_MEMBERS + FOR_GM + FOR_SIGNED_IN}


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_no_page_has_an_axe_violation_or_scrolls_sideways(demo, installation, scheme, width):
    addresses = addresses_in(installation)
    faults, seen = [], 0
    for username, routes in ROUTES.items():
        page = demo(username, width=width, color_scheme=scheme)
        for url in [addresses[route] for route in routes]:
            # Fragments, files and addresses that only take a POST are not pages.
            answer = page.evaluate("url => fetch(url).then(r => r.ok ? r.text() : '')", url)
            if not answer.lstrip().startswith("<!doctype"):
                continue
            page.goto(url)
            seen += 1
            violations = Axe().run(page).response["violations"]
            faults += [(url, each["id"], each["nodes"][0]["html"][:150]) for each in violations]
            if not fits_the_screen(page):
                faults.append((url, "scrolls sideways", ""))
    assert seen > 60
    assert not faults, "\n".join(map(str, faults))


def test_the_top_bar_keeps_to_one_row_on_tablets_whatever_the_campaigns_name(demo):
    page = demo()
    name, menu = page.locator(".top .here"), page.get_by_label("Menu")
    name.evaluate("link => link.textContent = 'The Long and Winding Road to the Salt Mines'")
    for width in (861, 1024, 1180, 1201):
        page.set_viewport_size({"width": width, "height": 800})
        box = name.bounding_box()
        assert menu.bounding_box()["y"] < box["y"] + box["height"] / 2, width
        assert box["width"] > 44, width  # still wide enough for a finger
        assert fits_the_screen(page), width
