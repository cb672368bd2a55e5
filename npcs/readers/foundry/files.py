"""Foundry VTT actors: one to a file, a list, a compendium, or a world's one to a line."""

import re
from collections.abc import Callable, Iterator

from campaign.core.rules.refusal import Refusal

from ...rules.sheets.statline import D20Sheet, OldSchoolSheet
from ..drafts import Found
from ..fields import FIELDS
from ..plain import MOST_ROWS, TOO_MANY_ROWS, load_json
from . import systems
from .actor import Node

KNOWN = "Retinue reads Old-School Essentials, D35E and dnd5e."
SYSTEMS: dict[str, tuple[Callable[[Node], systems.Values], str]] = {
    "ose": (systems.old_school_essentials, OldSchoolSheet.key),
    "d35e": (systems.d35e, D20Sheet.key),
    "dnd5e": (systems.dnd5e, D20Sheet.key),
}
SYSTEM_IDS = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")
PROSE = ("details.biography", "details.description", "details.notes")


def find_actors(text: str) -> list[Found]:
    found = []
    for line, actor in _actors(text):
        name = actor["name"].text
        try:
            found.append(_read(line, actor))
        except Refusal as refusal:
            found.append(Found(line, {"name": name}, [], fault=str(refusal)))
    return found


def _actors(text: str) -> Iterator[tuple[int, Node]]:
    if not re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):
        yield from ((0, Node(each)) for each in _listed(load_json(text)))
        return
    # A world's file only grows: a later line replaces an earlier one, or deletes it.
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    latest = {}
    for number, line in lines:
        try:
            actor = Node(load_json(line))
        except Refusal as refusal:
            raise Refusal(str(refusal).replace("line 1", f"line {number}")) from None
        latest[actor["_id"].text or number] = number, actor
    yield from ((line, actor) for line, actor in latest.values() if not actor["$$deleted"].value)


def _listed(document: object) -> list[object]:
    root = Node(document)
    if root["format"].text == "retinue-campaign":
        raise Refusal("This is a whole campaign. Import it from the list of your campaigns.")
    if not isinstance(root.payload.value, dict):
        lists = (root[key].value for key in ("actors", "entries", "documents", "items"))
        document = next((each for each in lists if isinstance(each, list)), document)
    actors = document if isinstance(document, list) else [document]
    if len(actors) > MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    return actors


def _read(line: int, actor: Node) -> Found:
    read, sheet = SYSTEMS[_system(actor)]
    if actor["type"].text in ("vehicle", "group", "trap", "object", "encounter"):
        raise Refusal(f"It is a Foundry {actor['type'].text}, not a person or a creature.")
    texts = {key: str(value) for key, value in read(actor).items() if value is not None}
    if texts.get("movement") == "0":
        del texts["movement"]
    # What no field will show goes to the notes.
    spare = [k for k in ("wage", "loyalty", "morale_score", "alignment") if texts.get(k)]
    long = [key for key, text in texts.items() if len(text) > FIELDS[key].longest]
    notes = [f"{FIELDS[key].label}: {texts[key]}" for key in dict.fromkeys(spare + long)]
    notes += [actor.payload[path].prose for path in PROSE]
    remarks = () if "armour_class" in texts else ("Its armour class is not in the file.",)
    return Found(line, texts | {"name": actor["name"].text}, notes, sheet, remarks)


def _system(actor: Node) -> str:
    """By shape, since the id is often missing. An id that is there must agree."""
    data = actor.payload
    named = next(filter(None, (actor[path].text for path in SYSTEM_IDS)), "")[:40]
    if "hp.bhr" in data or "retainer.category" in data:
        raise Refusal(f"It is an actor for ACKS, whose numbers mean other things. {KNOWN}")
    if named and named.casefold().removesuffix("-dev") not in SYSTEMS:
        raise Refusal(f"It is an actor for the system “{named}”. {KNOWN}")
    if "retainer" in data and "thac0" in data:
        return "ose"
    if "attributes.cmd" in data and "attributes.ac.normal" not in data:
        raise Refusal(f"It is an actor for Pathfinder. {KNOWN}")
    if "attributes.ac.normal" in data:
        return "d35e"
    # Before version 1.4, dnd5e stored the armour class itself.
    if "attributes.ac.calc" in data or ("abilities.cha.proficient" in data and "spells" in data):
        return "dnd5e"
    if "items" in actor and isinstance(data.value, dict):
        raise Refusal(f"It is an actor for a system that it does not name. {KNOWN}")
    raise Refusal("This JSON is not a Foundry actor.")
