"""Sending each route's form to a served `demo` campaign, and taking it back."""

import json
import re
from dataclasses import dataclass
from http import HTTPStatus

from .answers import Answer, find, succeeded
from .forms import Fields, untouched
from .installation import Installation
from .patterns import HOME, UNDO
from .visitor import Form, Visitor
from .writes import WRITES

PRINT_ADDRESSES = "from campaign.harness.addresses import print_addresses; print_addresses()"


def addresses_in(installation: Installation) -> dict[str, str]:
    """By route. Only the installation's own process can read the keys in its database."""
    found: dict[str, str] = json.loads(installation.output("shell", "-v0", "-c", PRINT_ADDRESSES))
    return found


@dataclass
class Walk:
    urls: dict[str, str]
    gm: Visitor
    player: Visitor

    def sender_of(self, route: str) -> Visitor:
        return self.player if route == "loyalty:note" else self.gm

    def fields_of(self, route: str) -> Fields:
        """Of its form, as that opens now."""
        fields = untouched(self.sender_of(route).htmx(self.urls[route]).text, self.urls[route])
        return {name: values for name, values in fields.items() if name != "previewed"}

    def is_a_form(self, route: str) -> bool:
        return self.sender_of(route).htmx(self.urls[route]).status == HTTPStatus.OK

    def advance_a_day(self) -> None:
        desk = self.gm.htmx(f"{HOME}week/?days=1")
        url = f"{HOME}week/commit/?days=1"
        succeeded(self.gm.htmx(url, untouched(desk.text, url)))

    def write(self, route: str, typed: Form | None = None, *, on: str = "") -> Answer:
        """Send the route's form, after the writes that make it possible."""
        for earlier in WRITES[route].after.items():
            succeeded(self.write(*earlier))
        return self.send_form(route, typed, on=on)

    def send_form(self, route: str, typed: Form | None = None, *, on: str = "") -> Answer:
        """`on` is the route of a live page to send it from."""
        write, url, visitor = WRITES[route], self.urls[route], self.sender_of(route)
        page = visitor.htmx(self.urls[write.form_at or route])
        picked = {name: find(rf'name="{name}" value="([^"]+)', page) for name in write.picks}
        form = {**untouched(page.text, url), **picked, **write.typed, **(typed or {})}
        if on:
            return visitor.press(url, form, on=self.urls[on])
        return visitor.htmx(url, form)

    def undoable(self) -> list[str]:
        """The address of each Undo in the journal, the latest first."""
        journal = self.gm.send(f"{HOME}journal/?kind=all")
        return list(dict.fromkeys(re.findall(UNDO, journal.text)))
