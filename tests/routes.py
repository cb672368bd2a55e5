"""Every address, with who may use it. Each app lists its own in tests/APP/routes.py."""

import json
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.urls import URLResolver, get_resolver, reverse

from campaign.core.models import Campaign

from .table import Table

AUDIENCES = ("anyone", "signed_in", "members", "gm")


@dataclass
class Routes:
    anyone: tuple = ()
    signed_in: tuple = ()
    members: tuple = ()
    gm: tuple = ()
    # The query string that a route needs, with {name} for a key.
    queries: dict = field(default_factory=dict)


def app_routes():
    """Each app's module: ROUTES, and `keys(table)` to fill its addresses from a sample campaign."""
    found = sorted(Path(__file__).parent.glob("*/routes.py"))
    return [import_module(f"tests.{path.parent.name}.routes") for path in found]


def listed(audience):
    return [name for module in app_routes() for name in getattr(module.ROUTES, audience)]


def url_parameters(patterns=None, prefix="", inherited=()):
    """The name of every route in the project, with the parameters that it takes."""
    found = {}
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            found |= url_parameters(pattern.url_patterns, inner, parameters)
        else:
            found[f"{prefix}{pattern.name}"] = parameters
    return found


def addresses(table, **overrides):
    """A working address for every route. A key named "ROUTE.PARAMETER" serves that route alone."""
    keys, queries = {"slug": table.campaign.slug}, {}
    for module in app_routes():
        keys |= module.keys(table)
        queries |= module.ROUTES.queries
    keys |= overrides
    return {
        name: reverse(name, kwargs={p: keys.get(f"{name}.{p}") or keys[p] for p in parameters})
        + queries.get(name, "").format(**keys)
        for name, parameters in url_parameters().items()
    }


def print_addresses():
    """As JSON, by audience. Run inside an installation that holds just the sample campaign."""
    settings.ALLOWED_HOSTS += ["testserver"]
    table = Table(campaign=Campaign.objects.get())
    table.member = table.campaign.memberships.get(role="player")
    urls = addresses(table)
    print(json.dumps({who: {name: urls[name] for name in listed(who)} for who in AUDIENCES}))
