from collections.abc import Sequence
from functools import cached_property

from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.journal import OpenEntry
from campaign.core.rules.words import listed

from ..fight import Fight
from ..models import Combatant, CombatantKind
from .given import Given


class FightForm(CampaignForm):
    """A dialog over an encounter. `asked` is the query of the link that opened it."""

    title = ""
    intro = ""
    button = "Save"
    preview = ""  # a template

    def __init__(self, data: QueryDict | None, fight: Fight, asked: QueryDict) -> None:
        super().__init__(data, fight.campaign)
        self.fight, self.asked = fight, asked
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the fight."""

    def save(self, entry: OpenEntry) -> None:
        raise NotImplementedError

    def next_dialog(self) -> str:
        """The address of the dialog to open once this one is saved, if any."""
        return ""

    def start_from(self, row: object) -> None:
        self.initial.update(
            {name: getattr(row, name) for name in self.fields if hasattr(row, name)}
        )

    def drop(self, *names: str) -> None:
        self.keep_fields(*(name for name in self.fields if name not in names))

    @cached_property
    def given(self) -> Given:
        """A form that works out a preview from these saves from them too, so the two agree."""
        return Given(self)


class SeatForm(FightForm):
    """A dialog about the combatant whose seat its address names. Its title may hold {combatant}."""

    kinds: tuple[str, ...] = tuple(CombatantKind)  # of combatant that it suits

    def __init__(
        self, data: QueryDict | None, fight: Fight, asked: QueryDict, combatant: Combatant
    ) -> None:
        self.combatant = combatant
        self.title = self.title.format(combatant=combatant)
        super().__init__(data, fight, asked)


class SeatsForm(FightForm):
    """A dialog about one row or several, as its address says. Its title may hold {names}."""

    def __init__(
        self,
        data: QueryDict | None,
        fight: Fight,
        asked: QueryDict,
        combatants: Sequence[Combatant],
    ) -> None:
        self.combatants = combatants
        self.title = self.title.format(names=listed([each.name for each in combatants]))
        super().__init__(data, fight, asked)
