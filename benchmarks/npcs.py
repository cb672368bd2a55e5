"""The NPC pages' cases, for `benchmarks.pages`."""

import re
from collections.abc import Iterator

from .installation import Visitor
from .timing import HOME, Case

NPCS, SEARCH = f"{HOME}npcs/", f"{HOME}search/?q="


def npc_pages(gm: Visitor, player: Visitor) -> Iterator[Case]:
    oda = re.findall(r'name="who" value="([^"]+)"', gm.send(f"{NPCS}?q=oda+brandt").text)[0]
    typed = {"name": "Goblin", "base": "20", "equipment": "spear [+3], 1d5 coins"}
    yield "NPCs", 10, lambda: gm.send(NPCS)
    yield "NPCs, filtered", 10, lambda: gm.htmx(f"{NPCS}?q=guard", HX_Target="poller")
    yield "NPC", 10, lambda: gm.send(f"{NPCS}{oda}/")
    yield "Search: one letter", 6, lambda: gm.htmx(f"{SEARCH}e")
    yield "Search: a name", 6, lambda: gm.htmx(f"{SEARCH}oda+brandt")
    yield "Search: nobody", 6, lambda: gm.htmx(f"{SEARCH}zzz")
    yield "Search: a player’s", 6, lambda: player.htmx(f"{SEARCH}o")
    yield "People we have met", 10, lambda: player.send(NPCS)
    yield "Generate an NPC", None, lambda: gm.htmx(f"{NPCS}generate/")
    yield "Sheet form", 10, lambda: gm.send(f"{NPCS}new/hack100/")
    yield (
        "Live stat block",
        None,
        lambda: gm.htmx(f"{NPCS}new/hack100/", typed, HX_Target="preview"),
    )
    yield (
        "Task roll: open",
        7,
        lambda: gm.htmx(f"{NPCS}{oda}/checks/task/", HX_Target="dialog-body"),
    )
