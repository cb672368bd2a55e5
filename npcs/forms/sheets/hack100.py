from collections.abc import Mapping

from crispy_forms.layout import Layout

from campaign.core.forms.layout import Step

from ...models import NPC
from ...rules.sheets.hack100 import ABILITIES, HIGHEST, Hack100Sheet, Item, Rating
from ..fields import Entries, Number, Words
from .base import SheetForm

FIELD_NAMES = {ability: ability.lower().replace("-", "_") for ability in ABILITIES}


class Hack100Form(SheetForm):
    kind = Hack100Sheet
    layout = Layout(
        Step("1. Description", "name", "description", hint="One sentence: what strikes you first?"),
        Step(
            "2. Background and motivation", "goal", hint="Why are they here, and what do they want?"
        ),
        Step("3. Base ability", "base", hint="It serves for every ability. 20% is a weak foe."),
        Step("4. Modified abilities", *FIELD_NAMES.values(), hint="Only the few that stand out."),
        Step("5. Specialisms and powers", "specialisms"),
        Step("6. Innate characteristics", "innate"),
        Step("7. Health", hint="Worked out for you, from Toughness and Willpower."),
        Step("8. Movement", "movement"),
        Step("9. Equipment", "equipment"),
        Step("10. Notes", "notes"),
    )

    base = Number("Base, %", 1, HIGHEST)
    specialisms = Entries("Each with its value", Rating.parse, "Tracking 55%, Bite 40% [+3]")
    innate = Words("What they do without a roll", "Flight, venom, seeing in the dark", wide=True)
    movement = Number("Metres a round", 0, 9999)
    equipment = Entries("What they carry", Item.parse, "mail [-2], axe [+2], 2d6 coins")

    def to_fields(self, npc: NPC) -> dict[str, object]:
        stats = npc.stats_as(Hack100Sheet)
        modified = {FIELD_NAMES[rating.name]: rating.value for rating in stats.abilities}
        return super().to_fields(npc) | modified

    def from_fields(self, values: Mapping[str, object]) -> dict[str, object]:
        abilities = tuple(
            Rating(ability, value)
            for ability, name in sorted(FIELD_NAMES.items())
            if isinstance(value := values.get(name), int)
        )
        return {**values, "abilities": abilities}


Hack100Form.base_fields.update(
    {name: Number(ability, 0, HIGHEST) for ability, name in FIELD_NAMES.items()}
)
