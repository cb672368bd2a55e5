"""Every page and form that the routes list: accessible, in both colours, and fit for a phone."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe

from .steps import fits_the_screen

# The routes' addresses, worked out inside the installation that is being served.
ADDRESSES = """
import json
from campaign.core.models import Campaign
from tests.routes import addresses, listed
from tests.table import Table
table = Table(campaign=Campaign.objects.get())
table.member = table.campaign.memberships.get(role="player")
urls = addresses(table)
audiences = {"demo-player": ["members"], "demo-gm": ["members", "gm", "signed_in"]}
print(json.dumps({
    who: [urls[name] for audience in named for name in listed(audience)]
    for who, named in audiences.items()
}))
"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_no_page_has_an_axe_violation_or_scrolls_sideways(demo, installation, scheme, width):
    script = (
        f"from django.conf import settings; settings.ALLOWED_HOSTS += ['testserver']\n{ADDRESSES}"
    )
    addresses = json.loads(installation.output("shell", "--no-imports", "-c", script))
    faults, seen = [], 0
    for username, urls in addresses.items():
        page = demo(username, width=width, color_scheme=scheme)
        for url in urls:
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
