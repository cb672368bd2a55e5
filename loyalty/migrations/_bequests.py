"""Version 0.1 did not note what passed with an estate. Both the migration and the upgrade of an
export work it out here, from rows as dictionaries."""

from collections.abc import Callable, Iterator
from typing import Any

Row = dict[str, Any]
NOTHING = {"applicant": None, "advert": None, "captive": None, "account": None}


def bequests_from(rows: Callable[[str], list[Row]]) -> list[Row]:
    """`rows` gives a table by its label."""
    estates = rows("loyalty.Estate")
    settled = {each["character"]: each for each in estates if each["fate"] in ("presumed", "dead")}
    turns: dict[tuple[Any, str, Any], int] = {}
    for first in settled.values():
        line = [first]
        while (later := settled.get(line[-1]["heir"])) and later not in line:
            line.append(later)
        for thing in _passed(rows, first, holder=line[-1]["heir"] or line[-1]["character"]):
            for turn, estate in enumerate(line):
                key = (estate["id"], *thing)
                turns[key] = max(turn, turns.get(key, 0))
    return [
        NOTHING | {"estate": estate, "turn": turn, "stands": True, field: key}
        for (estate, field, key), turn in turns.items()
    ]


def _passed(rows: Callable[[str], list[Row]], estate: Row, holder: Any) -> Iterator[tuple[str, Any]]:
    """Of what the holder has, all that can be traced to the estate. So is all of a relative's
    recruiting, as all of their purse is."""
    bonds = {b["id"]: b["npc"] for b in rows("loyalty.Bond") if b["character"] == estate["character"]}
    contracts = [each for each in rows("loyalty.Contract") if each["bond"] in bonds]
    known, served = set(bonds.values()), {bonds[each["bond"]] for each in contracts}
    purses = {each["id"] for each in rows("core.Purse") if each["owner"] == holder}
    is_kin = estate["relative"] and estate["heir"] == holder
    for contract in contracts:
        if contract["purse"] in purses:
            yield "account", contract["id"]
    for bond in rows("loyalty.Bond"):
        was_held = bond["held_since"] is not None and bond["held_since"] <= estate["since"]
        if was_held and bond["character"] == holder and bond["npc"] in known:
            yield "captive", bond["npc"]
    for each in rows("loyalty.Applicant"):
        if each["waiting"] and each["character"] == holder and (is_kin or each["npc"] in served):
            yield "applicant", each["id"]
    for advert in rows("loyalty.Advert"):
        if is_kin and advert["character"] == holder and not advert["answered"]:
            yield "advert", advert["id"]
