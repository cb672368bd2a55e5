"""What one address for each route leaves out: other checks, queries, and work for everyone."""

from collections.abc import Iterator
from functools import partial

from campaign.harness.answers import Answer, find
from campaign.harness.forms import untouched
from campaign.harness.patterns import DIGEST, HOME, PLAN, TICK_BOX
from campaign.harness.visitor import Visitor
from campaign.harness.walk import Walk

from .commands import spreadsheet
from .routes import undoing, with_redraw
from .timing import Case

ROSTER = f"{HOME}retinue/"
CHECKS = ("morale", "temptation", "desertion", "influence", "sense-motive")
GROUP_CHECKS = ("obedience", "morale", "desertion")


def key_of_oda(gm: Visitor) -> str:
    return find(TICK_BOX, gm.send(f"{ROSTER}?q=oda"))


def open_check(gm: Visitor, kind: str, who: str) -> Answer:
    """`who` is a hireling's key, or "" for everyone."""
    query = f"?who={who}" if who else ""
    return gm.htmx(f"{HOME}checks/{kind}/{query}", HX_Target="dialog-body")


def roll(gm: Visitor, kind: str, who: str) -> Answer:
    """From a panel that has just been opened over the hireling's page, or for everyone over the
    roster. Only the roll is timed, with the redraw that it carries."""
    url = f"{HOME}checks/{kind}/roll/"
    page = f"{ROSTER}{who}/" if who else ROSTER
    return gm.press(url, untouched(open_check(gm, kind, who).text, url), on=page)


def variant_cases(walk: Walk) -> Iterator[Case]:
    gm, player, search = walk.gm, walk.player, f"{HOME}search/?q="
    oda = key_of_oda(gm)
    digest = find(DIGEST, player.send(HOME))
    yield Case("Idle poll", 2.5, partial(player.htmx, HOME, HX_Target="poller", X_Digest=digest))
    yield Case("Roster, by risk", 20, partial(gm.send, f"{ROSTER}?sort=risk"))
    yield Case("NPCs, filtered", 10, partial(gm.htmx, f"{HOME}npcs/?q=guard", HX_Target="poller"))
    for name, query in (("by person", "person=oda"), ("for a word that is not there", "q=zzz")):
        yield Case(f"Journal, {name}", 10, partial(gm.send, f"{HOME}journal/?{query}"))
    for name, query in (("one letter", "e"), ("a name", "oda+brandt"), ("nobody", "zzz")):
        yield Case(f"Search for {name}", 6, partial(gm.htmx, search + query))
    yield Case("Search by a player", 6, partial(player.htmx, f"{search}o"))

    def check(kind: str, who: str, target: float | None) -> Iterator[Case]:
        url = f"{HOME}checks/{kind}/"
        opened = partial(open_check, gm, kind, who)
        inputs = untouched(opened().text, f"{url}roll/")
        name = kind.capitalize() if who else f"{kind.capitalize()} for everyone"
        yield Case(f"{name}: open", target, opened)
        yield Case(f"{name}: odds", target, partial(gm.htmx, url, inputs, HX_Target="forecast"))
        rolled = partial(undoing, walk, partial(roll, gm, kind, who))
        yield Case(f"{name}: roll", with_redraw(target, "loyalty:hireling"), rolled)

    for kind in CHECKS:
        yield from check(kind, oda, 7)
    for kind in GROUP_CHECKS:
        yield from check(kind, "", None)
    treat = f"{ROSTER}treat/"
    yield Case("Treatment for everyone: open", None, partial(gm.htmx, treat))
    record = partial(gm.press, treat, {"treatment": "good"}, on=ROSTER)
    yield Case("Treatment for everyone: record", None, partial(undoing, walk, record))

    pasted = {"pasted": spreadsheet(10, hired_every=2)}
    preview = partial(gm.htmx, walk.urls["preview-npcs"], pasted)
    plan = {"plan": find(PLAN, preview())}
    confirm = partial(gm.htmx, walk.urls["import-npcs"], pasted | plan)
    yield Case("`preview-npcs` write, ten rows", 10, preview)
    yield Case("`import-npcs` write, ten rows", None, partial(undoing, walk, confirm))
