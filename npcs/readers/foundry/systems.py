"""What each game system keeps where. A function gives an actor's values by field."""

import re

from .actor import Node

Values = dict[str, str | int | None]
# The lowest score for each old-school modifier, from −2 up to +3.
MODIFIER_STEPS = (4, 6, 9, 13, 16, 18)
D35E_SKILLS = {"diplomacy": "dip", "intimidate": "int", "sense_motive": "sen", "bluff": "blf"}
# Unarmoured 5e defences: a base, and the abilities that add to it.
UNARMOURED = {
    "mage": (13, "dex"), "draconic": (13, "dex"), "unarmoredMonk": (10, "dex wis"),
    "unarmoredBarb": (10, "dex con"), "unarmoredBard": (10, "dex cha"),
}  # fmt: skip


def old_school_essentials(actor: Node) -> Values:
    data = actor.payload
    saves = ("death", "wand", "paralysis", "breath", "spell")
    throws = {save[0].upper(): data[f"saves.{save}"].number for save in saves}
    speed, is_retainer = data["movement.base"].number, data["retainer.enabled"].value
    return {
        "hit_points": data["hp.max"].number or None,
        "hit_dice": data["hp.hd"].text,
        "armour_class": _old_school_armour(actor),
        "to_hit": data["thac0"].number,
        "morale_score": data["details.morale"].text.lstrip("0"),
        "calling": data["details.class"].text,
        "level": data["details.level"].number,
        "alignment": data["details.alignment"].text,
        "charisma": data["scores.cha"].number or None,
        "wage": data["retainer.wage"].text,
        "loyalty": data["retainer.loyalty"].number if is_retainer else None,
        "saves": " ".join(f"{letter}{throw}" for letter, throw in throws.items() if throw),
        "movement": speed and f"{speed}'",
        "attacks": actor.names("weapon"),
        "special": actor.names("ability", "spell"),
        "gear": actor.names("armor", "item", "container"),
    }


def _old_school_armour(actor: Node) -> int | None:
    data = actor.payload
    if actor["type"].text != "character":
        up, down = data["aac"].number, data["ac"].number
        # A world keeps only the one that it plays with, and leaves the other at 0 or unarmoured.
        return 19 - down if down and up in (None, 0, 10) and down < 10 else up or None
    worn = [
        (each["type"].text == "shield", each["aac"].number or 0) for each in actor.worn("armor")
    ]
    suit = max((value for is_shield, value in worn if not is_shield), default=0) or 10
    shield = max((value for is_shield, value in worn if is_shield), default=0)
    dexterity = data["scores.dex"].number or 10
    modifier = sum(dexterity >= step for step in MODIFIER_STEPS) - 3
    return suit + shield + modifier + (data["aac.mod"].number or 0)


def d35e(actor: Node) -> Values:
    data = actor.payload
    throws = {
        save.title(): data[f"attributes.savingThrows.{save}.total"].number
        for save in ("fort", "ref", "will")
    }
    speed = data["attributes.speed.land.total"].number
    return {
        "hit_points": data["attributes.hp.max"].number or None,
        "armour_class": data["attributes.ac.normal.total"].number or None,
        "charisma": data["abilities.cha.total"].number or data["abilities.cha"].number or None,
        "level": data["details.level"].number,
        "alignment": data["details.alignment"].text,
        "race": actor.names("race"),
        "calling": actor.names("class").replace(", ", "/"),
        "attack_bonus": data["attributes.bab.total"].number,
        "initiative": data["attributes.init.total"].number,
        "saves": ", ".join(f"{save} {to:+}" for save, to in throws.items() if to is not None),
        "movement": speed and f"{speed} ft.",
        "attacks": actor.names("attack") or actor.names("weapon"),
        "special": actor.names("feat"),
        "gear": actor.names("weapon", "equipment", "consumable", "loot"),
    } | {field: data[f"skills.{key}.mod"].number for field, key in D35E_SKILLS.items()}


def dnd5e(actor: Node) -> Values:
    data = actor.payload
    classes = [item.payload for item in actor.items("class")]
    level = sum(each["levels"].number or 0 for each in classes)
    speed, race = data["attributes.movement.walk"].number, data["details.race"].text
    is_key = re.fullmatch(r"[A-Za-z0-9]{16}", race)  # of the race's item, in later versions
    return {
        "hit_points": data["attributes.hp.max"].number or _rolled_points(data, classes, level),
        "hit_dice": data["attributes.hp.formula"].text,
        "armour_class": _fifth_armour(actor),
        "charisma": data["abilities.cha"].number or None,
        "level": level or None,
        "alignment": data["details.alignment"].text,
        "race": actor.names("race") or ("" if is_key else race),
        "calling": actor.names("class").replace(", ", "/"),
        "initiative": _modifier(data, "dex") + (data["attributes.init.bonus"].number or 0),
        "movement": speed and f"{speed} {data['attributes.movement.units'].text or 'ft'}.",
        "attacks": actor.names("weapon"),
        "special": actor.names("feat", "spell"),
        "gear": actor.names("equipment", "consumable", "tool", "loot"),
    }


def _modifier(data: Node, ability: str) -> int:
    return (data[f"abilities.{ability}"].number or 10) // 2 - 5


def _rolled_points(data: Node, classes: list[Node], level: int) -> int | None:
    """A character's maximum is not stored, but what each level gave is."""
    gains = []
    for each in classes:
        die = each["hd.denomination"].text or each["hitDice"].text
        sides, steps = Node(die.removeprefix("d")).number or 0, each["advancement"].value
        steps = list(steps.values()) if isinstance(steps, dict) else steps
        for step in map(Node, steps if isinstance(steps, list) else []):
            if step["type"].text == "HitPoints" and isinstance(step["value"].value, dict):
                named = {"max": sides, "avg": sides // 2 + 1}
                taken = map(Node, step["value"].value.values())
                gains += [named.get(gain.text, gain.number or 0) for gain in taken]
    if not gains:
        return None
    per_level = _modifier(data, "con") + (data["attributes.hp.bonuses.level"].number or 0)
    return sum(gains) + level * per_level + (data["attributes.hp.bonuses.overall"].number or 0)


def _fifth_armour(actor: Node) -> int | None:
    data = actor.payload
    how, flat = data["attributes.ac.calc"].text, data["attributes.ac.flat"].number
    if how in ("flat", "natural", ""):
        return data["attributes.ac"].number if flat is None else flat
    worn = {
        each["armor.type"].text or each["type"].text: each["armor"]
        for each in actor.worn("equipment")
    }
    shield = worn["shield"].number or 0 if "shield" in worn else 0
    if how in UNARMOURED:
        base, abilities = UNARMOURED[how]
        return base + sum(_modifier(data, each) for each in abilities.split()) + shield
    if how != "default":
        return None  # a formula of the GM's own
    dexterity = _modifier(data, "dex")
    kind = next((kind for kind in ("heavy", "medium", "light", "natural") if kind in worn), None)
    if not kind:
        return 10 + dexterity + shield
    cap, magic = worn[kind]["dex"].number, worn[kind]["magicalBonus"].number or 0
    dexterity = 0 if kind == "heavy" else dexterity if cap is None else min(dexterity, cap)
    return (worn[kind].number or 10) + magic + dexterity + shield
