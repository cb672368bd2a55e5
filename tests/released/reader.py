"""What an installation holds and shows, as plain values. A release records its data through this
module, and the tests read the upgraded data through it, so only this follows a change of models."""

import csv
import json
import re
from collections import deque
from html import unescape
from urllib.parse import urldefrag, urljoin

from django.test import Client, override_settings

from campaign.core.journal import open_entry
from campaign.core.models import Campaign, Membership, Purse, Role, User
from campaign.core.services.characters import hand_over
from loyalty.downtime.models import Report
from loyalty.models import Bond, Contract, Event
from loyalty.standing import scores_of

LINK = re.compile(r'\b(href|hx-get)="([^"]+)"(?=([^>]*))')
KEY = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|\b\d+\b")
SEARCHES = ("a", "e", "o", "xyzzy")
UNCOLLECTED = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}


def print_installation(gm, players):
    """Every campaign, as JSON. Run inside a real installation."""
    with override_settings(STORAGES=UNCOLLECTED, ALLOWED_HOSTS=["testserver"]):
        campaigns = Campaign.objects.order_by("slug")
        print(json.dumps({each.slug: read_campaign(each, gm, players) for each in campaigns}))


def read_campaign(campaign, gm, players):
    home, client = campaign.get_absolute_url(), signed_in(gm)
    pages = crawl(client, home, [home], every_dialog=False)
    # A player may also type in the GM's addresses.
    typed = [*(f"{home}search/?q={word}" for word in SEARCHES), *filter(is_plain, pages)]
    found = {
        "books": read_books(campaign),
        "sheets": {name: read_sheet(client, home, name) for name in ("ledger", "journal")},
        "export": json.loads(client.get(f"{home}export/campaign.json").getvalue()),
        "statuses": {path: page.status_code for path, page in pages.items()},
        "shown": {gm: text_of(pages)}
        | {name: text_of(crawl(signed_in(name), home, typed)) for name in players},
    }
    return json.loads(json.dumps(found))


def read_books(campaign):
    """By name, since an import gives every row a new key."""
    ours = {"campaign": campaign}
    pair = ("bond__npc__name", "bond__character__name")
    purses = Purse.objects.filter(**ours).values_list("owner__name", "balance", "spent")
    debts = Contract.objects.filter(**ours).values_list(
        *pair, "owed", "deferred", "missed", "unbilled", "wage_amount", "wage_days", "ending"
    )
    events = Event.objects.filter(**ours).values_list(
        *pair, "day", "title", "detail", "shift", "scores", "corrected", "roll__label"
    )
    reports = Report.objects.filter(**ours).values_list(
        "character__name", "day", "title", "lines", "released"
    )
    return {
        "date": campaign.today,
        "purses": {owner or "The party": amounts for owner, *amounts in purses},
        "debts": {f"{npc} with {employer}": account for npc, employer, *account in debts},
        "standings": {
            f"{bond.npc} with {bond.character}": scores_of(campaign, bond)
            for bond in Bond.objects.filter(**ours)
        },
        "events": list(events.order_by("sequence")),
        "reports": list(reports.order_by("sequence")),
    }


def read_sheet(client, home, name):
    text = client.get(f"{home}export/{name}.csv").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines(keepends=True)))


def seat(campaign, username, characters):
    """What a GM does for each player after an import."""
    user, _ = User.objects.get_or_create(username=username)
    member = Membership.objects.create(campaign=campaign, user=user, role=Role.PLAYER)
    for character in campaign.character_set.filter(name__in=characters):
        with open_entry(campaign) as entry:
            hand_over(entry, character=character, player=member)


def signed_in(username):
    client = Client(raise_request_exception=False)
    client.force_login(User.objects.get(username=username))
    return client


def crawl(client, home, paths, *, every_dialog=True):
    """The campaign's pages that links lead to. Without `every_dialog`, only the first dialog or
    filter of each kind is opened, since a GM has thousands."""
    pages, waiting, known = {}, deque(paths), set(paths)
    while waiting:
        path = waiting.popleft()
        pages[path] = client.get(path, follow=True)
        for attribute, target, rest in LINK.findall(html_of(pages[path])):
            link = urldefrag(urljoin(path, unescape(target))).url
            is_page = attribute == "href" and "data-dialog" not in rest and is_plain(link)
            kind = link if is_page or every_dialog else KEY.sub("*", link.partition("=")[0])
            if link.startswith(home) and known.isdisjoint({link, kind}):
                known |= {link, kind}
                waiting.append(link)
    return pages


def is_plain(path):
    """A list or a row's own page, and not a filter of the one or an action on the other."""
    return "?" not in path and not KEY.search(path.rstrip("/").rpartition("/")[0])


def html_of(page):
    return page.text if page["Content-Type"].startswith("text/html") else ""


def text_of(pages):
    """Markup and all, since an attribute can give a thing away too."""
    bodies = (page.getvalue().decode(errors="replace") for page in pages.values())
    text = "\n".join(" ".join(unescape(body).split()) for body in bodies)
    # A random token can spell a short name.
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text)
