"""Each step rewrites an exported document of one version as the next."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import Any

from combat.migrations._version_1 import causes_of, goes_by_side
from loyalty.migrations import _version_1 as version_1
from loyalty.migrations._bequests import bequests_from

Document = dict[str, Any]


def _rows(document: Document, label: str) -> list[Document]:
    rows: list[Document] = document["tables"].get(label, [])
    return rows


def _column(document: Document, label: str, name: str) -> dict[int, object]:
    return {row["id"]: row[name] for row in _rows(document, label)}


def _upgrade_histories(document: Document) -> None:
    events = sorted(_rows(document, "loyalty.Event"), key=itemgetter("bond", "sequence"))
    contracts = {row["bond"]: row for row in _rows(document, "loyalty.Contract")}
    transfers = {event["entry"] for event in events if event["title"] == version_1.PASSED_ON}
    for bond, history in groupby(events, itemgetter("bond")):
        version_1.upgrade_history(list(history), contracts.get(bond), transfers)


def _upgrade_fights(document: Document) -> None:
    for combatant in _rows(document, "combat.Combatant"):
        combatant |= {"creature": None, "last_rounds": {}, "to_hit": None, "weapon_damage": ""}
        combatant["removed_as"] = ""
        combatant["triggers"] = causes_of(combatant.pop("trigger"), combatant.pop("trigger_reason"))
    game, combatants = document["campaign"]["sheet"], _rows(document, "combat.Combatant")
    ordered = {each["encounter"] for each in combatants if each["initiative"] is not None}
    for encounter in _rows(document, "combat.Encounter"):
        by_side = goes_by_side(game, encounter["round"], has_initiative=encounter["id"] in ordered)
        encounter |= {"by_side": by_side, "side_rolls": {}, "acting_sides": [], "shown_sides": []}
        encounter |= {"resumes_after": None, "acted": [], "discarded": False}
    for line in _rows(document, "combat.Line"):
        line["aim"] = {}
    usual = {"initiative": "", "down_at": 0, "dead_at": None}
    usual |= {"gm_rules_death": False, "nameless_die": False}
    rulings = document["tables"].pop("combat.HordeRules", [])
    document["tables"]["combat.FightRules"] = [row | usual for row in rulings]


def _to_version_2(document: Document) -> None:
    document["campaign"] |= {"coin_worth": "1", "earlier_weeks": []}
    names = _column(document, "core.Character", "name")
    for note in _rows(document, "loyalty.Note"):
        note |= {"written_as": names[note.pop("character")], "given_by_gm": False}
    for row in _rows(document, "loyalty.Contract") + _rows(document, "loyalty.Request"):
        row["spell"] = 0
    for contract in _rows(document, "loyalty.Contract"):
        contract["shows_sheet"] = False
    today = document["campaign"]["day"]
    for request in _rows(document, "loyalty.Request"):
        request |= {"filed": today if request["week_end"] > today else 0, "superseded": None}
    for advert in _rows(document, "loyalty.Advert"):
        advert |= {"cost": 0, "placed_in": 0, "placed_by": None}
    for npc in _rows(document, "npcs.NPC"):
        npc["is_kind"] = False
        npc |= {"experience": 0, "experience_rate": None, "next_level_at": None}
        npc["parted"] = 0
    _upgrade_histories(document)
    _upgrade_fights(document)
    texts = _column(document, "core.Entry", "text")
    for movement in _rows(document, "core.Movement"):
        was_typed = "purse holds " in str(texts[movement["entry"]])
        movement["counted"] = was_typed and not movement["spent"]
    fights = {line["entry"]: line["encounter"] for line in _rows(document, "combat.Line")}
    for entry in _rows(document, "core.Entry"):
        entry["kind"] = "undo" if entry.pop("is_undo") else ""
        entry["fight"] = (
            f"combat.Encounter {fights[entry['id']]}" if entry["id"] in fights else None
        )
    openings = [
        {"bond": bond["id"], "event": None, **opening}
        for bond in _rows(document, "loyalty.Bond")
        for opening in version_1.opening_adjustments(bond["drift"], bond["modifiers"])
    ]
    bequests = bequests_from(lambda label: _rows(document, label))
    document["tables"] |= {
        "core.Receipt": [],
        "npcs.Award": [],
        "npcs.ExperienceRules": [],
        "loyalty.Bequest": [{"id": number, **row} for number, row in enumerate(bequests, 1)],
        "core.Subject": [],
        "npcs.GearRules": [],
        "npcs.Item": [],
        "loyalty.Adjustment": [{"id": number, **row} for number, row in enumerate(openings, 1)],
    }


# Add one whenever fields change.
UPGRADES: list[Callable[[Document], None]] = [_to_version_2]
