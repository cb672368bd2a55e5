"""The encounters' cases, for `benchmarks.pages`. Each encounter has thirty rows."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaign.harness.answers import Answer, succeeded
from campaign.harness.forms import untouched
from campaign.harness.patterns import HOME
from campaign.harness.visitor import Visitor

from .timing import Case

ENCOUNTERS = f"{HOME}encounters/"
REDRAW = 10  # the target of the page, which the answer to each write carries
COMBATANTS = 30
UNKILLABLE = "1000000"  # so that no roll of the dice gets a later case refused


@dataclass
class Encounter:
    gm: Visitor
    url: str

    @classmethod
    def prepared(cls, gm: Visitor) -> "Encounter":
        return cls(gm, succeeded(gm.send(f"{ENCOUNTERS}new/", {"name": "Benchmark"})).location)

    def send(self, path: str, **typed: str) -> None:
        form = self.url + path
        succeeded(self.gm.htmx(form, {**untouched(self.gm.htmx(form).text, form), **typed}))

    def add(self, kind: str, **typed: str) -> None:
        self.send(f"add/{kind}/", **{"side": "foes", "visibility": "full", **typed})

    def press(self, path: str, **typed: str) -> Callable[[], Answer]:
        return lambda: self.gm.press(self.url + path, typed, on=self.url)

    def write_alone(self, path: str, **typed: str) -> Callable[[], Answer]:
        return lambda: self.gm.htmx(self.url + path, typed)


def encounter_cases(gm: Visitor, player: Visitor) -> Iterator[Case]:
    yield from _against_a_horde(Encounter.prepared(gm))
    yield Case("Encounter: a player’s view", 10, lambda: player.send(ENCOUNTERS))
    yield from _by_side(Encounter.prepared(gm))


def _against_a_horde(fight: Encounter) -> Iterator[Case]:
    fight.add("horde", name="Horde", size="1000")
    fight.add("individual", name="Hero", side="party", copies="4", max_health=UNKILLABLE)
    fight.add("individual", name="Thug", copies=str(COMBATANTS - 5), max_health=UNKILLABLE)
    volley = {f"at-{seat}": "250" for seat in range(2, 6)}
    press = fight.press

    yield Case("Encounter: next turn", 10 + REDRAW, press("next/"))
    yield Case("Encounter: damage", 10 + REDRAW, press("9/harm/", hits="1d6"))
    yield Case("Encounter: morale", 10 + REDRAW, press("checks/morale/9/roll/", ruling="holds"))
    # At a thug, so that the horde stays whole for its volley.
    yield Case("Encounter: Hack100 attack", 10 + REDRAW, press("checks/attack/2/roll/", at="9"))
    yield Case(
        "Encounter: volley of 1,000", 25 + REDRAW, press("1/volley/", weapon="ranged", **volley)
    )
    yield Case("Encounter: redraw", REDRAW, lambda: fight.gm.htmx(fight.url, HX_Target="poller"))
    yield Case("Encounter", 10, lambda: fight.gm.send(fight.url))


def _by_side(fight: Encounter) -> Iterator[Case]:
    """Sixteen gnolls, against four heroes and ten hirelings."""
    arms = {"armour_class": "14", "to_hit": "1", "weapon_damage": "2d4", "max_health": UNKILLABLE}
    fight.add("individual", name="Gnoll", copies="16", **arms)
    fight.add("individual", name="Hero", side="party", copies="4", **arms)
    roster = succeeded(fight.gm.send(f"{HOME}retinue/")).text
    for hireling in re.findall(r'data-tick="([^"]+)"', roster)[:10]:
        fight.send("npcs/", npcs=hireling)
    succeeded(fight.press("turn-order/", by="side")())
    gnolls, attack = "-".join(map(str, range(1, 11))), "checks/strike/17/"

    for name, path, typed in (
        ("Next side", "next/", {}),
        ("attack", f"{attack}roll/", {"at": "9"}),
    ):
        yield Case(f"Skirmish: {name}, without the redraw", 7, fight.write_alone(path, **typed))
        yield Case(f"Skirmish: {name}", 7 + REDRAW, fight.press(path, **typed))
    yield Case("Skirmish: the list of targets", 10, lambda: fight.gm.htmx(fight.url + attack))
    yield Case(
        "Skirmish: ten attack", 10 + REDRAW, fight.press(f"checks/strike/{gnolls}/roll/", at="20")
    )
    yield Case("Skirmish: damage to ten", 10 + REDRAW, fight.press(f"{gnolls}/harm/", hits="3d6"))
