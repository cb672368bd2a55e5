"""The GM's view of gear: a person's card, loads, and what partings have left open."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import BigIntegerField, F, Sum
from django.db.models.functions import Cast

from campaign.core.models import Campaign
from npcs.models import NPC
from npcs.models.gear import GearRules, Item, gear_rules
from npcs.reads.gear import held_in
from npcs.rules.load import Load

from ..models import Contract
from ..rules.gear import order_inputs


@dataclass(frozen=True)
class GearLine:
    item: Item
    weight: str


@dataclass(frozen=True)
class GearCard:
    lines: list[GearLine]
    load: Load | None  # if anything has a weight
    is_in_question: bool

    @property
    def order_query(self) -> str:
        """Blank unless the load makes an order harder."""
        return urlencode(order_inputs(self.load)) if self.load else ""


def read_gear(campaign: Campaign, npc: NPC) -> GearCard | None:
    """None if they carry nothing."""
    if not (items := list(held_in(campaign).filter(carrier=npc))):
        return None
    rules = gear_rules(campaign)
    is_weighed = any(item.weight for item in items)
    return GearCard(
        lines=as_lines(items, rules),
        load=loads_of(rules, [npc.pk])[npc.pk] if is_weighed and not npc.dead else None,
        is_in_question=any(item.is_in_question for item in items),
    )


def as_lines(items: Iterable[Item], rules: GearRules) -> list[GearLine]:
    return [
        GearLine(item, "" if item.weight is None else rules.measure.format(item.weight))
        for item in items
    ]


def loads_of(rules: GearRules, npc_ids: Collection[UUID]) -> dict[UUID, Load]:
    """A band shares its load."""
    carried = Item.objects.held().filter(carrier__in=npc_ids).values_list("carrier")
    total = Sum(Cast("weight", BigIntegerField()) * F("quantity"), default=0)
    weights = dict(carried.annotate(total=total))
    serving = Contract.objects.serving().filter(bond__npc__in=npc_ids)
    heads = dict(serving.values_list("bond__npc", "headcount"))
    return {key: rules.load(weights.get(key, 0), heads.get(key, 1)) for key in npc_ids}


def open_questions(campaign: Campaign) -> list[tuple[UUID, str]]:
    """The key and name of each person whose gear is in question, the latest to part first."""
    asked = Item.objects.in_question().filter(campaign=campaign).values("carrier")
    people = NPC.objects.filter(pk__in=asked).order_by("-parted", "folded_name", "id")
    return list(people.values_list("pk", "name"))


def last_ended(npc: NPC) -> Contract | None:
    ended = Contract.objects.filter(bond__npc=npc, ended__isnull=False)
    return ended.select_related("bond").order_by("-ended", "-spell").first()
