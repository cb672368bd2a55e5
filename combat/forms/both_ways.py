"""Old-school numbers, typed as they count down and stored as they count up."""

import re

from django import forms

from campaign.core.rules.notation import DASHES
from npcs.rules.sheets.statline import BOTH_WAYS

PAIR = re.compile(r"(?P<down>[+-]?\d{1,3})? *(?:[\[(] *(?P<up>[+-]?\d{1,3}) *[\])])?")


class BothWays(forms.Field):
    """Shown as '5 [14]'. It takes that, or either half."""

    shown = "{down} [{up}]"

    def __init__(self, label: str, help_text: str, stored: int | None) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)
        self.stored = stored

    def read_bare(self, typed: str) -> int:
        """A number with no other beside it."""
        raise NotImplementedError

    def prepare_value(self, value: object) -> object:
        return self.shown.format(down=BOTH_WAYS - value, up=value) if type(value) is int else value

    def to_python(self, value: object) -> int | None:
        if not (typed := str(value or "").translate(DASHES).strip()):
            return None
        if not (found := PAIR.fullmatch(typed)):
            raise forms.ValidationError(f"“{typed[:30]}” is not a number, or one in brackets.")
        if not (found["down"] and found["up"]):
            return int(found["up"]) if found["up"] else self.read_bare(found["down"])
        halves = {BOTH_WAYS - int(found["down"]), int(found["up"])}
        if len(halves) > 1:  # the half that was left as it stood gives way
            halves -= {self.stored}
        if len(halves) > 1:
            raise forms.ValidationError(f"The two do not add up to {BOTH_WAYS}. Type just one.")
        return halves.pop()


class DescendingArmour(BothWays):
    def __init__(self, stored: int | None) -> None:
        super().__init__("Armour class", "Descending, like 5. Ascending is [14].", stored)

    def read_bare(self, typed: str) -> int:
        """No descending armour class is over 10."""
        return int(typed) if int(typed) > 10 else BOTH_WAYS - int(typed)


class Thac0(BothWays):
    shown = "{down} [{up:+}]"

    def __init__(self, stored: int | None) -> None:
        super().__init__("THAC0", "Like 19. An attack bonus has its sign: +1.", stored)

    def read_bare(self, typed: str) -> int:
        number = int(typed)
        if typed[0] in "+-" or not number:
            return number
        if number < 5:  # likelier a bonus than a THAC0, but not for certain
            as_thac0 = self.prepare_value(BOTH_WAYS - number)
            raise forms.ValidationError(f"Type +{number} for a bonus, or {as_thac0} for THAC0.")
        return BOTH_WAYS - number
