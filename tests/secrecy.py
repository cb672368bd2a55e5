"""Everything that a player can fetch, for holding against the secrets."""

import re

from .routes import addresses, app_routes, listed
from .table import HTMX

CSRF = re.compile(rb'name="csrfmiddlewaretoken"( value="\w+")?')


def all_a_player_gets(table, urls, queries=("",)):
    """Each route's page, fragment and poll, with its status and headers, form tokens aside."""
    table.player.get("/")  # sets the cookie of the form token, which a first page carries itself
    fetched, shared = {}, listed("members")
    for name, url in urls.items():
        for query in queries if name in shared else ("",):
            for headers in ({}, HTMX, HTMX | {"HX-Target": "poller"}):
                joint = "&" if "?" in url else "?"
                response = table.player.get(url + (query and joint + query), headers=headers)
                sent = {k: v for k, v in response.headers.items() if k != "Expires"}
                body = CSRF.sub(b"", response.getvalue())
                fetched[url, query, *headers] = (response.status_code, sent, body)
    return fetched


def player_addresses(table, **keys):
    campaign_routes = {*listed("members"), *listed("gm"), "campaigns"}
    return {name: url for name, url in addresses(table, **keys).items() if name in campaign_routes}


def do_secret_things(table):
    """Each app's `secrets(table)` acts in secret, with the word XYZZY in all that it types."""
    for module in app_routes():
        if hasattr(module, "secrets"):
            module.secrets(table)
