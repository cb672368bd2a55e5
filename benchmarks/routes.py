"""Every route that the harness lists: as a page, as a fragment, and as a write."""

from collections.abc import Callable, Iterator
from functools import partial
from http import HTTPStatus

from campaign.harness.answers import Answer, Unsuccessful, find, succeeded
from campaign.harness.forms import untouched
from campaign.harness.routes import FOR_MEMBERS
from campaign.harness.visitor import Visitor
from campaign.harness.walk import Walk
from campaign.harness.writes import WRITES

from .live_pages import page_of
from .timing import Case

# In floors. A write has a page's, and work that is done for everyone at once has none.
USUAL_TARGET = 10
TARGETS = {
    "home": 20,
    "loyalty:roster": 20,
    "loyalty:check": 7,
    "loyalty:roll": 7,
    "npcs:check": 7,
    "npcs:roll": 7,
    "people:search": 6,
    "downtime:commit": 400,
    "export-campaign": None,
    "export-spreadsheet": None,
}


def with_redraw(target: float | None, page: str) -> float | None:
    """A write whose answer redraws a page has that page's time as well as its own."""
    redraw = TARGETS.get(page, USUAL_TARGET)
    return target + redraw if target and page and redraw else target


def route_cases(walk: Walk) -> Iterator[Case]:
    for route in FOR_MEMBERS:
        yield from read_cases(walk, route, walk.player, whose="a player’s ")
    for route in walk.urls:
        yield from read_cases(walk, route, walk.gm)
    for route, write in WRITES.items():
        entries = 0 if write.outside_journal else 1 + len(write.after)
        send = partial(walk.write, route, on=page_of(route))
        target = with_redraw(TARGETS.get(route, USUAL_TARGET), page_of(route))
        yield Case(f"`{route}` write", target, partial(undoing, walk, send, entries=entries))
    target = with_redraw(USUAL_TARGET, page_of("loyalty:pay"))
    yield Case("`undo` write", target, partial(undo_a_payment, walk))
    yield Case("`redo` write", target, partial(undoing, walk, partial(redo_a_payment, walk)))


def read_cases(walk: Walk, route: str, visitor: Visitor, whose: str = "") -> Iterator[Case]:
    url, target = walk.urls[route], TARGETS.get(route, USUAL_TARGET)
    page = visitor.send(url)
    if page.status != HTTPStatus.OK:  # it only takes a POST, or is not for this visitor
        return
    yield Case(f"`{route}` {whose}page", target, partial(visitor.send, url))
    if 'id="poller"' in page.text:
        poll = partial(visitor.htmx, url, HX_Target="poller")
        yield Case(f"`{route}` {whose}redraw", target, poll)
    elif "<!doctype" in page.text and "<!doctype" not in visitor.htmx(url).text:
        yield Case(f"`{route}` {whose}fragment", target, partial(visitor.htmx, url))
    if 'id="preview"' in page.text:
        typed = {**untouched(page.text, url), **WRITES[route].typed}
        preview = partial(visitor.htmx, url, typed, HX_Target="preview")
        yield Case(f"`{route}` preview", target, preview)


def undoing(walk: Walk, request: Callable[[], Answer], *, entries: int = 1) -> Answer:
    """Make a write and undo it, so that every round finds the campaign as the first did."""
    standing = walk.undoable()
    answer = succeeded(request())
    added = [url for url in walk.undoable() if url not in standing]
    if len(added) != entries:
        raise Unsuccessful(f"{len(added)} entries, not {entries}: {answer.text[:400]}")
    for url in added:
        succeeded(walk.gm.htmx(url, {}))
    return answer


def undo_a_payment(walk: Walk) -> Answer:
    succeeded(walk.write("loyalty:pay"))
    return walk.gm.press(walk.undoable()[0], {}, on=walk.urls[page_of("loyalty:pay")])


def redo_a_payment(walk: Walk) -> Answer:
    redo = find(r'"([^"]+/redo/)"', succeeded(undo_a_payment(walk)))
    return walk.gm.press(redo, {}, on=walk.urls[page_of("loyalty:pay")])
