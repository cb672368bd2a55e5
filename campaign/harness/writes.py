"""What to send to each address that takes a POST, beyond what its form already holds."""

from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from .visitor import Form


class Write(NamedTuple):
    typed: Form = {}
    picks: tuple[str, ...] = ()  # the fields whose first box is ticked
    after: Mapping[str, Form] = {}  # the writes that make this one possible
    form_at: str = ""  # the route whose page holds the form, if that is another
    outside_journal: bool = False


def _photograph() -> bytes:
    Image.effect_mandelbrot((1200, 900), (-2, -1, 1, 1), 50).save(file := BytesIO(), "JPEG")
    return file.getvalue()


PHOTOGRAPH = _photograph()
NAMED = Write({"name": "Benchmark"})
MEMORY = Write({"what": "Was robbed", "feeling": "grudge"})
WRITES = {
    "add-character": NAMED,
    "edit-character": Write({"level": "12"}),
    "edit-purse": Write({"balance": "900 gp"}),
    "calendar": NAMED,
    "coins": Write({"trained_wage": "7 sp"}),
    "rules": Write({"loyalty_rules": "score"}),
    "experience-rules": Write({"rate": "75"}),
    "loyalty:award": Write({"amount": "900", "how": "full"}),
    "loyalty:experience": Write({"total": "900"}),
    "loyalty:level": Write({"health": "4"}),
    "loyalty:hire": NAMED,
    "loyalty:treat": Write(),
    "loyalty:station": Write({"whereabouts": "stationed"}),
    "loyalty:show-sheets": Write(),
    "loyalty:hide-sheets": Write(),
    "loyalty:pay-all": Write(after={"loyalty:end": {"settle": []}}),
    "loyalty:traits": Write({"level": "12"}),
    "loyalty:modifiers": Write({"charisma_cows": "on"}),
    "loyalty:death": Write(),
    "loyalty:revive": Write(after={"loyalty:death": {}}),
    "loyalty:conditions": Write({"conditions": "Shaken"}),
    "loyalty:falter": Write(),
    "loyalty:surrender": Write(),
    "loyalty:question": Write({"learned": "The way in"}),
    "loyalty:captivity": Write({"amount": "5 gp"}),
    "loyalty:advertise": Write({"role": "porter"}),
    "loyalty:accept": Write(),
    "loyalty:discard": Write(),
    "loyalty:heir": Write({"relative": "Benchmark", "heir": ""}),
    "loyalty:missing": Write(),
    "loyalty:settle-estate": Write(),
    "loyalty:return": Write(after={"loyalty:missing": {}}),
    "loyalty:roll": Write(form_at="loyalty:check"),
    "loyalty:terms": Write({"wage": "9 sp a day"}),
    "loyalty:terms-all": Write({"wage": "9 sp a day"}),
    "loyalty:transfer": Write({"party": "on"}),
    "loyalty:end": Write(),
    "loyalty:pay": Write({"amount": "1 sp"}),
    "loyalty:bonus": Write({"amount": "1 sp"}),
    "loyalty:write-off": Write(after={"loyalty:end": {"settle": []}}),
    "loyalty:correct": Write({"paid": "1 sp"}),
    "loyalty:stay": Write(after={"loyalty:terms": {"until": "tomorrow"}, "downtime:commit": {}}),
    "loyalty:note": Write({"text": "Sings"}, outside_journal=True),
    "loyalty:claim-notes": Write(outside_journal=True),
    "downtime:order": Write({"task": "stand guard"}, outside_journal=True),
    "downtime:wanted": Write({"role": "porter"}, outside_journal=True),
    "downtime:treasure": Write({"haul": "100 gp"}),
    "downtime:add-project": NAMED,
    "downtime:project": NAMED,
    "downtime:revise": Write({"lines": "All was quiet."}),
    "downtime:release": Write(),
    "downtime:rule": Write(form_at="downtime:week", outside_journal=True),
    "downtime:choose": Write(form_at="downtime:week", outside_journal=True),
    "downtime:commit": Write(form_at="downtime:week"),
    "loyalty:house-rules": Write({"fade_weeks": "9"}),
    "npcs:mark": Write(),
    "npcs:add": NAMED,
    "npcs:add-with-sheet": NAMED,
    "npcs:keep-as-kind": Write(),
    "npcs:add-kind": NAMED,
    "npcs:archive-kind": Write(),
    "npcs:turn-back": Write(),
    "npcs:generate": Write(),
    "npcs:skill-sets": Write({"set_1": "Benchmark"}),
    "npcs:edit": NAMED,
    "npcs:copy": Write(),
    "npcs:health": Write({"health": "1"}),
    "npcs:portrait": Write({"picture": PHOTOGRAPH}),
    "npcs:sheet": NAMED,
    "npcs:quantities": Write(after={"npcs:sheet": {"equipment": "1d5 coins"}}),
    "npcs:roll": Write(form_at="npcs:check"),
    "npcs:tie": Write({"other": "Captain Roake"}),
    "npcs:remember": MEMORY,
    "npcs:cut": Write(),
    "npcs:memory": MEMORY,
    "npcs:play-out": Write(),
    "npcs:add-faction": NAMED,
    "npcs:edit-faction": NAMED,
    "npcs:faction-remember": MEMORY,
    "combat:mark-health": Write({"damage": "1"}),
    "combat:prepare": NAMED,
    "combat:rules": Write(),
    "combat:fighter": Write({"armour_class": "21"}),
    "combat:edit": NAMED,
    "combat:add-party": Write(after={"add-character": {}}),
    "combat:add-npcs": Write({"q": "6 bog lurchers"}),
    "combat:add": NAMED,
    "combat:reveal": Write(),
    "combat:initiative": Write(),
    "combat:next": Write(),
    "combat:dice": Write({"dice": "3d6"}),
    "combat:roll": Write(form_at="combat:check"),
    "combat:fight-on": Write(),
    "combat:give-way": Write(picks=("how", "troops")),
    "combat:conflict": Write({"difficulty": "low"}),
    "combat:count-again": Write(outside_journal=True),
    "combat:consequence": Write({"at_random": "on"}),
    "combat:take": Write(after={"combat:consequence": {}}),
    "combat:add-clock": NAMED,
    "combat:edit-clock": NAMED,
    "combat:tick": Write(),
    "combat:untick": Write(after={"combat:tick": {}}),
    "combat:begin-phase": Write(),
    "combat:end": Write(),
    "combat:edit-combatant": NAMED,
    "combat:give-turn": Write(),
    "combat:turn-order": Write({"by": "side"}),
    "combat:remove": Write(),
    "combat:harm": Write({"hits": "5"}),
    "combat:conditions": Write({"other": "Prone"}),
    "combat:volley": Write({"spread": "20"}),
    "combat:onslaught": Write({"damage": "5"}),
    "combat:blast": Write({"caught": "5", "damage": "9", "save": ""}),
    "combat:break": Write(),
    "combat:split": Write(),
    "combat:merge": Write(after={"combat:split": {}}),
    "combat:make-person": NAMED,
    "combat:copy": Write(),
    "combat:discard": Write(),
}
