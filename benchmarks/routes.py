"""Every address that the tests list: as a page, as a fragment, and as a write."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from .forms import Fields, untouched
from .installation import Answer, Form, Installation, Visitor
from .timing import HOME, UNDO, Case, find, succeeded
from .writes import WRITES

# In floors. A write has a page's, and work that is done for everyone at once has none.
TARGETS = {
    **dict.fromkeys(["home", "loyalty:roster"], 20),
    **{f"{app}:{name}": 7 for app in ("loyalty", "npcs") for name in ("check", "roll")},
    "people:search": 6,
    "downtime:commit": 400,
    **dict.fromkeys(["export-campaign", "export-spreadsheet"]),
}


def addresses_in(installation: Installation) -> dict[str, dict[str, str]]:
    """By audience and route, for the sample campaign."""
    script = "from tests.routes import print_addresses; print_addresses()"
    found: dict[str, dict[str, str]] = json.loads(installation.output("shell", "-v0", "-c", script))
    return found


@dataclass
class Walk:
    audiences: dict[str, dict[str, str]]
    gm: Visitor
    player: Visitor

    @property
    def urls(self) -> dict[str, str]:
        return {name: url for each in self.audiences.values() for name, url in each.items()}

    def cases(self) -> Iterator[Case]:
        for route in self.audiences["members"]:
            yield from self.reads(route, self.player, "a player’s ")
        for route in self.urls:
            yield from self.reads(route, self.gm)
        for route, write in WRITES.items():
            entries = 0 if write.outside_journal else 1 + len(write.after)
            request = partial(self.undoing, partial(self.write, route), entries=entries)
            yield f"`{route}` write", TARGETS.get(route, 10), request
        yield "`undo` write", 10, self.undo_a_payment
        yield "`redo` write", 10, partial(self.undoing, self.redo_a_payment)

    def reads(self, route: str, visitor: Visitor, whose: str = "") -> Iterator[Case]:
        url, target = self.urls[route], TARGETS.get(route, 10)
        if (page := visitor.send(url)).status != 200:
            return
        yield f"`{route}` {whose}page", target, partial(visitor.send, url)
        if 'id="poller"' in page.text:
            yield f"`{route}` {whose}redraw", target, partial(visitor.htmx, url, HX_Target="poller")
        elif "<!doctype" in page.text and "<!doctype" not in visitor.htmx(url).text:
            yield f"`{route}` {whose}fragment", target, partial(visitor.htmx, url)
        if 'id="preview"' in page.text:
            typed = {**untouched(page.text, url), **WRITES[route].typed}
            yield (
                f"`{route}` preview",
                target,
                partial(visitor.htmx, url, typed, HX_Target="preview"),
            )

    def sender_of(self, route: str) -> Visitor:
        return self.player if route == "loyalty:note" else self.gm

    def fields_of(self, route: str) -> Fields:
        """Of its form, as that opens now."""
        fields = untouched(self.sender_of(route).htmx(self.urls[route]).text, self.urls[route])
        return {name: values for name, values in fields.items() if name != "previewed"}

    def is_a_form(self, route: str) -> bool:
        return self.sender_of(route).htmx(self.urls[route]).status == 200

    def advance_a_day(self) -> None:
        desk = self.gm.htmx(f"{HOME}week/?days=1")
        url = f"{HOME}week/commit/?days=1"
        succeeded(self.gm.htmx(url, untouched(desk.text, url)))

    def write(self, route: str, typed: Form | None = None) -> Answer:
        for earlier in WRITES[route].after.items():
            succeeded(self.write(*earlier))
        return self.send_form(route, typed)

    def send_form(self, route: str, typed: Form | None = None) -> Answer:
        write, url, visitor = WRITES[route], self.urls[route], self.sender_of(route)
        page = visitor.htmx(self.urls[write.form_at or route])
        picked = {name: find(rf'name="{name}" value="([^"]+)', page) for name in write.picks}
        return visitor.htmx(
            url, {**untouched(page.text, url), **picked, **write.typed, **(typed or {})}
        )

    def undoing(self, request: Callable[[], Answer], *, entries: int = 1) -> Answer:
        """So that every round finds the campaign as the first did."""
        standing = self.undoable()
        succeeded(answer := request())
        added = [url for url in self.undoable() if url not in standing]
        if len(added) != entries:
            raise RuntimeError(f"{len(added)} entries, not {entries}: {answer.text[:400]}")
        for url in added:
            succeeded(self.gm.htmx(url, {}))
        return answer

    def undo_a_payment(self) -> Answer:
        succeeded(self.write("loyalty:pay"))
        return self.gm.htmx(self.undoable()[0], {})

    def redo_a_payment(self) -> Answer:
        return self.gm.htmx(find(r'"([^"]+/redo/)"', self.undo_a_payment()), {})

    def undoable(self) -> list[str]:
        """The latest first."""
        return list(dict.fromkeys(re.findall(UNDO, self.gm.send(f"{HOME}journal/?kind=all").text)))
