from crispy_forms.layout import Layout

from campaign.core.forms.layout import Step

from ...rules.sheets.statline import D20Sheet, OldSchoolSheet
from ..fields import Number, Words
from .base import SheetForm

WHO = Step("Who they are", "name", "occupation", "description")
REST = Step("The rest", "special", "gear", "notes")


class StatLineForm(SheetForm):
    hit_points = Number("Hit points", 1, 99_999)
    hit_dice = Words("Hit Dice")
    armour_class = Number("Armour class", -10, 99)
    attacks = Words("Attacks", wide=True)
    saves = Words("Saves")
    movement = Words("Movement")
    morale_score = Number("Morale", 2, 12, "2 to 12")
    special = Words("Skills and special abilities", wide=True)
    gear = Words("Gear", wide=True)


class D20Form(StatLineForm):
    kind = D20Sheet
    layout = Layout(
        WHO,
        Step("Numbers", "hit_points", "armour_class", "initiative", "morale_score"),
        Step("In a fight", "attacks", "saves", "hit_dice", "movement"),
        REST,
    )

    initiative = Number("Initiative", -99, 99)


class OldSchoolForm(StatLineForm):
    kind = OldSchoolSheet
    layout = Layout(
        WHO,
        Step("Numbers", "hit_points", "armour_class", "to_hit", "morale_score"),
        Step("In a fight", "attacks", "saves", "hit_dice", "movement"),
        REST,
    )

    armour_class = Number("Ascending AC", -10, 99, "19 less a descending one")
    to_hit = Number("Attack bonus", -99, 99, "19 less THAC0")
