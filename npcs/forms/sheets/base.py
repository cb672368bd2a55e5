from collections.abc import Mapping
from typing import ClassVar

from django.http import QueryDict

from campaign.core.forms.base import EditForm
from campaign.core.forms.fields import as_validation
from campaign.core.forms.layout import names_in
from campaign.core.forms.values import offered, refill
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal

from ...models import NPC
from ...rules.sheets.base import Sheet, StatBlock, Who, stat_block
from ...services.people import add_npc, edit_npc
from ..people import NOTES_HINT, WIDGETS


class SheetForm(EditForm[NPC]):
    """Who an NPC is and one game's numbers for them, in that game's order.

    A subclass declares a field for each of its sheet's, and lays all of them out in steps.
    """

    kind: ClassVar[type[Sheet]]
    # A form for what all of a campaign's sheets of this kind share.
    settings_route: ClassVar[str] = ""
    settings_label: ClassVar[str] = ""

    class Meta:
        model = NPC
        fields = list(Who._fields)
        widgets = WIDGETS
        help_texts = {"notes": NOTES_HINT}

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC) -> None:
        super().__init__(data, campaign, npc)
        self.npc = npc
        self.keep_fields(*names_in(self.layout))
        self.helper.form_show_errors = False  # they stand above the stat block
        self.initial = {**self.initial, **self.to_fields(npc)}

    def to_fields(self, npc: NPC) -> dict[str, object]:
        return dict(vars(npc.stats_as(self.kind)))

    def from_fields(self, values: Mapping[str, object]) -> dict[str, object]:
        return dict(values)

    def start_over_with(self, carried: QueryDict) -> None:
        """As it opens, but for what was typed on another game's sheet."""
        self.data = QueryDict()
        refill(self, {field.name: offered(field) for field in self} | dict(carried.lists()))
        if not self["name"].data:
            del self.errors["name"]  # it is still to come

    def clean(self) -> None:
        super().clean()
        with as_validation():
            self.stats = self._stats(self.cleaned_data)
            if self.npc.is_kind and self.stats != self.stats.unhurt():
                raise Refusal("A kind of creature is never hurt. Leave its wounds blank.")

    def save_to(self, entry: OpenEntry) -> NPC:
        who = {name: value for name, value in self.cleaned_data.items() if name in Who._fields}
        if self.npc._state.adding:
            return add_npc(entry, stats=self.stats, is_kind=self.npc.is_kind, **who)
        edit_npc(entry, npc=self.npc, stats=self.stats, **who)
        return self.npc

    @property
    def block(self) -> StatBlock | None:
        """What has been typed so far. A field that is not valid yet counts as blank."""
        values = self.cleaned_data if self.is_bound else self.initial
        who = self.instance.who._replace(**{n: values[n] for n in Who._fields if n in values})
        try:
            return stat_block(who._replace(name=who.name or "Unnamed"), self._stats(values))
        except Refusal:
            return None

    def problems(self, *, except_in: str = "name") -> list[str]:
        """For the live stat block, which does not nag about a name that is still to come."""
        return super().problems(except_in=except_in)

    def _stats(self, values: Mapping[str, object]) -> Sheet:
        given, known = self.from_fields(values), vars(self.kind())
        return self.kind(
            **{name: given[name] for name in known if given.get(name) not in (None, "")}
        )
