"""The encounter's cases, for `benchmarks.pages`: thirty combatants, one a horde of 1,000."""

from collections.abc import Callable, Iterator

from campaign.harness.answers import Answer, succeeded
from campaign.harness.forms import untouched
from campaign.harness.patterns import HOME
from campaign.harness.visitor import Visitor

from .timing import Case

ENCOUNTERS = f"{HOME}encounters/"
REDRAW = 10  # the target of the page, which the answer to each write carries
COMBATANTS = 30


def encounter_cases(gm: Visitor, player: Visitor) -> Iterator[Case]:
    def add(kind: str, **typed: str) -> None:
        form = f"{url}add/{kind}/"
        foe = {"side": "foes", "visibility": "full"}
        succeeded(gm.htmx(form, {**untouched(gm.htmx(form).text, form), **foe, **typed}))

    def post(path: str, **typed: str) -> Callable[[], Answer]:
        return lambda: gm.press(url + path, typed, on=url)

    url = succeeded(gm.send(f"{ENCOUNTERS}new/", {"name": "Benchmark"})).location
    add("horde", name="Horde", size="1000")
    add("individual", name="Hero", side="party", copies="4", max_health="1000000")
    add("individual", name="Thug", copies=str(COMBATANTS - 5), max_health="1000000")
    volley = {f"at-{seat}": "250" for seat in range(2, 6)}

    yield Case("Encounter: next turn", 10 + REDRAW, post("next/"))
    yield Case("Encounter: damage", 10 + REDRAW, post("9/harm/", hits="1d6"))
    yield Case("Encounter: morale", 10 + REDRAW, post("checks/morale/9/roll/", ruling="holds"))
    # At a thug, so that the horde stays whole for its volley.
    yield Case("Encounter: Hack100 attack", 10 + REDRAW, post("checks/attack/2/roll/", target="9"))
    yield Case(
        "Encounter: volley of 1,000", 25 + REDRAW, post("1/volley/", weapon="ranged", **volley)
    )
    yield Case("Encounter: redraw", REDRAW, lambda: gm.htmx(url, HX_Target="poller"))
    yield Case("Encounter", 10, lambda: gm.send(url))
    yield Case("Encounter: a player’s view", 10, lambda: player.send(ENCOUNTERS))
