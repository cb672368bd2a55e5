"""The encounter's cases, for `benchmarks.pages`: thirty combatants, one a horde of 1,000."""

import re
from collections.abc import Callable, Iterator

from .forms import untouched
from .installation import Answer, Visitor
from .timing import HOME, Case, succeeded

ENCOUNTERS = f"{HOME}encounters/"
COMBATANTS = 30


def encounter_cases(gm: Visitor, player: Visitor) -> Iterator[Case]:
    def add(kind: str, **typed: str) -> None:
        form = f"{url}add/{kind}/"
        foe = {"side": "foes", "visibility": "full"}
        succeeded(gm.htmx(form, {**untouched(gm.htmx(form).text, form), **foe, **typed}))

    def post(path: str, **typed: str) -> Callable[[], Answer]:
        return lambda: gm.htmx(url + path, typed)

    gm.send(f"{ENCOUNTERS}new/", {"name": "Benchmark"})
    url = re.findall(r'href="([^"]+)"><b>Benchmark', gm.send(ENCOUNTERS).text)[0]
    add("horde", name="Horde", size="1000")
    add("individual", name="Hero", side="party", copies="4", max_health="1000000")
    add("individual", name="Thug", copies=str(COMBATANTS - 5), max_health="1000000")
    volley = {f"at-{seat}": "250" for seat in range(2, 6)}

    yield "Encounter: next turn", 10, post("next/")
    yield "Encounter: damage", 10, post("9/harm/", hits="1d6")
    yield "Encounter: morale", 10, post("checks/morale/9/roll/", ruling="holds")
    yield "Encounter: Hack100 attack", 10, post("checks/attack/2/roll/")
    yield "Encounter: volley of 1,000", 25, post("1/volley/", weapon="ranged", **volley)
    yield "Encounter: redraw", 10, lambda: gm.htmx(url, HX_Target="poller")
    yield "Encounter", 10, lambda: gm.send(url)
    yield "Encounter: a player’s view", 10, lambda: player.send(ENCOUNTERS)
