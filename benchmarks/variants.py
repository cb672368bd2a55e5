"""What one address for each route leaves out: other checks, queries, and work for everyone."""

from collections.abc import Iterator
from functools import partial

from .commands import spreadsheet
from .forms import untouched
from .installation import Answer, Visitor
from .routes import Walk
from .timing import DIGEST, HOME, KEY, PLAN, Case, find

CHECKS = ("morale", "temptation", "desertion", "influence", "sense-motive")
GROUP_CHECKS = ("obedience", "morale", "desertion")


def key_of_oda(gm: Visitor) -> str:
    return find(rf'data-tick="({KEY})"', gm.send(f"{HOME}retinue/?q=oda"))


def open_check(gm: Visitor, kind: str, query: str) -> Answer:
    return gm.htmx(f"{HOME}checks/{kind}/{query}", HX_Target="dialog-body")


def roll(gm: Visitor, kind: str, query: str) -> Answer:
    """From a panel that has just been opened, as at the table. Only the roll is timed."""
    url = f"{HOME}checks/{kind}/roll/"
    return gm.htmx(url, untouched(open_check(gm, kind, query).text, url))


def variant_cases(walk: Walk) -> Iterator[Case]:
    gm, player, search = walk.gm, walk.player, f"{HOME}search/?q="
    oda = key_of_oda(gm)
    digest = find(DIGEST, player.send(HOME))
    yield "Idle poll", 2.5, partial(player.htmx, HOME, HX_Target="poller", X_Digest=digest)
    yield "Roster, by risk", 20, partial(gm.send, f"{HOME}retinue/?sort=risk")
    yield "NPCs, filtered", 10, partial(gm.htmx, f"{HOME}npcs/?q=guard", HX_Target="poller")
    for name, query in (("one letter", "e"), ("a name", "oda+brandt"), ("nobody", "zzz")):
        yield f"Search for {name}", 6, partial(gm.htmx, search + query)
    yield "Search by a player", 6, partial(player.htmx, f"{search}o")

    def check(kind: str, whom: str, query: str, target: float | None) -> Iterator[Case]:
        url = f"{HOME}checks/{kind}/"
        opened = partial(open_check, gm, kind, query)
        inputs = untouched(opened().text, f"{url}roll/")
        name = f"{kind.capitalize()}{whom}"
        yield f"{name}: open", target, opened
        yield f"{name}: odds", target, partial(gm.htmx, url, inputs, HX_Target="forecast")
        yield f"{name}: roll", target, partial(walk.undoing, partial(roll, gm, kind, query))

    for kind in CHECKS:
        yield from check(kind, "", f"?who={oda}", 7)
    for kind in GROUP_CHECKS:
        yield from check(kind, " for everyone", "", None)
    treat = f"{HOME}retinue/treat/"
    yield "Treatment for everyone: open", None, partial(gm.htmx, treat)
    record = partial(gm.htmx, treat, {"treatment": "good"})
    yield "Treatment for everyone: record", None, partial(walk.undoing, record)

    pasted = {"pasted": spreadsheet(10, hired_every=2)}
    preview = partial(gm.htmx, walk.urls["preview-npcs"], pasted)
    plan = {"plan": find(PLAN, preview())}
    confirm = partial(gm.htmx, walk.urls["import-npcs"], pasted | plan)
    yield "`preview-npcs` write, ten rows", 10, preview
    yield "`import-npcs` write, ten rows", None, partial(walk.undoing, confirm)
