"""Everything that a player can fetch, for holding against the secrets."""

import re

from campaign.harness.addresses import addresses
from campaign.harness.routes import FOR_GM, FOR_MEMBERS

from .combat.secret_acts import fight_in_secret
from .data.secret_acts import import_in_secret
from .loyalty.secret_acts import employ_in_secret
from .npcs.secret_acts import edit_npcs_in_secret
from .table import HTMX

CSRF = re.compile(rb'name="csrfmiddlewaretoken"( value="\w+")?')


def all_a_player_gets(table, urls, queries=("",)):
    """Each route's page, fragment and poll, with its status and headers, form tokens aside."""
    table.player.get("/")  # sets the cookie of the form token, which a first page carries itself
    fetched = {}
    for name, url in urls.items():
        for query in queries if name in FOR_MEMBERS else ("",):
            for headers in ({}, HTMX, HTMX | {"HX-Target": "poller"}):
                joint = "&" if "?" in url else "?"
                response = table.player.get(url + (query and joint + query), headers=headers)
                sent = {k: v for k, v in response.headers.items() if k != "Expires"}
                body = CSRF.sub(b"", response.getvalue())
                fetched[url, query, *headers] = (response.status_code, sent, body)
    return fetched


def player_addresses(table, **keys):
    campaign_routes = {*FOR_MEMBERS, *FOR_GM, "campaigns"}
    return {
        name: url
        for name, url in addresses(table.campaign, **keys).items()
        if name in campaign_routes
    }


def do_secret_things(table):
    """Each app acts in secret, with the word XYZZY in all that it types."""
    fight_in_secret(table)
    import_in_secret(table)
    employ_in_secret(table)
    edit_npcs_in_secret(table)
