"""A working address for every route, in a sample campaign."""

import json
from collections.abc import Sequence
from io import BytesIO

from django.urls import URLPattern, URLResolver, get_resolver, reverse

from campaign.core.journal import open_entry
from campaign.core.models import Campaign, Character, Entry, EntryKind, Link, Purse, Role
from campaign.core.services.links import issue_link
from combat.models import Combatant, Line
from loyalty.downtime.models import Project, Report
from loyalty.models import Applicant, Bond, Contract, Event, EventKind
from loyalty.services.showing import show_sheets
from npcs.models import NPC, Faction, Item, Memory, Tie
from npcs.portraits import shrink
from npcs.rules.sheets.statline import D20Sheet
from npcs.services.gear import add_items
from npcs.services.people import add_npc, set_max_health, set_portrait
from npcs.services.ties import remember, save_faction, tie_npcs

from .encounter import prepared_encounter, running_encounter
from .routes import QUERIES
from .writes import PHOTOGRAPH

# What fills each parameter of an address. One named "ROUTE.PARAMETER" serves that route alone.
Keys = dict[str, object]
HIRELING = "Oda Brandt"
SHOWN_HIRELING = "Gudrun Ashpot"  # the party's, so that every member may mark her health


def addresses(campaign: Campaign, **overrides: object) -> dict[str, str]:
    """By route. Whatever an address needs and the sample lacks is added to the campaign."""
    keys = {
        **_combat_keys(campaign),
        **_core_keys(campaign),
        **_loyalty_keys(campaign),
        **_npc_keys(campaign),
        **overrides,
    }
    found = {}
    for route, parameters in url_parameters().items():
        filled = {name: keys.get(f"{route}.{name}") or keys[name] for name in parameters}
        found[route] = reverse(route, kwargs=filled) + QUERIES.get(route, "").format(**keys)
    return found


def print_addresses() -> None:
    """As JSON, for `walk.addresses_in`. The installation holds just the sample campaign."""
    print(json.dumps(addresses(Campaign.objects.get())))


def url_parameters() -> dict[str, tuple[str, ...]]:
    """The name of every route in the project, with the parameters that it takes."""
    return _parameters_under(get_resolver().url_patterns, prefix="", inherited=())


def _parameters_under(
    patterns: Sequence[URLPattern | URLResolver], prefix: str, inherited: tuple[str, ...]
) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for pattern in patterns:
        parameters = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            found |= _parameters_under(pattern.url_patterns, inner, parameters)
        else:
            found[f"{prefix}{pattern.name}"] = parameters
    return found


def _combat_keys(campaign: Campaign) -> Keys:
    encounter = running_encounter(campaign)
    seats = dict(Combatant.objects.filter(encounter=encounter).values_list("name", "seat"))
    return {
        "encounter_id": encounter.pk,
        "line_id": Line.objects.filter(encounter=encounter).earliest("sequence").pk,
        "seat": seats["Archers"],
        "combat:onslaught.seat": seats["Isolde"],
        "combat:break.seat": seats["Mob"],
        "seats": seats["Mob"],
        "combat:merge.seats": seats["Archers"],
        "combat:discard.encounter_id": prepared_encounter(campaign).pk,
        "check": "morale",
        "group": "horde",
        "combat:mark-health.npc_id": _shown_hireling(campaign).pk,
        "clock": 1,
        "consequence": 1,
    }


def _shown_hireling(campaign: Campaign) -> NPC:
    with open_entry(campaign) as entry:
        contract = Contract.objects.get(campaign=campaign, bond__npc__name=SHOWN_HIRELING)
        if not contract.shows_sheet:
            show_sheets(entry, contracts=[contract], shown=True)
        if not contract.bond.npc.max_health:
            set_max_health(entry, npc=contract.bond.npc, most=9)
    return contract.bond.npc


def _core_keys(campaign: Campaign) -> Keys:
    issue_link(purpose=Link.Purpose.INVITATION, campaign=campaign, role=Role.PLAYER)
    isolde = Character.objects.get(campaign=campaign, name="Isolde")
    standing = Entry.objects.filter(campaign=campaign, undone=False).exclude(kind=EntryKind.UNDO)
    return {
        "slug": campaign.slug,
        "token": "no-such-token",
        "link_id": campaign.invitations.earliest("expires").pk,
        "member_id": campaign.memberships.filter(role=Role.PLAYER)[0].pk,
        "entry_id": standing.latest("number").pk,
        "character_id": isolde.pk,
        "purse_id": Purse.objects.get(campaign=campaign, owner=None).pk,
        "game": "old-school",
        "export-spreadsheet.subject": "roster",
    }


def _loyalty_keys(campaign: Campaign) -> Keys:
    contract = Contract.objects.get(campaign=campaign, bond__npc__name=HIRELING)
    captive = Bond.objects.held().get(campaign=campaign)
    paydays = Event.objects.filter(bond=contract.bond, kind=EventKind.PAYDAY)
    reports = Report.objects.filter(character=contract.bond.character)
    return {
        "contract_id": contract.pk,
        "event_id": paydays.earliest("sequence").pk,
        "kind": "obedience",
        "loyalty:question.npc_id": captive.npc_id,
        "loyalty:captivity.npc_id": captive.npc_id,
        "fate": "ransomed",
        "applicant_id": Applicant.objects.filter(campaign=campaign)[0].pk,
        "project_id": Project.objects.filter(campaign=campaign)[0].pk,
        "report_id": reports.filter(released=True).earliest("day").pk,
        "downtime:release.report_id": reports.filter(released=False).earliest("day").pk,
    }


def _npc_keys(campaign: Campaign) -> Keys:
    with open_entry(campaign) as entry:
        npc = NPC.objects.get(campaign=campaign, name=HIRELING)
        if not npc.portrait_id:
            set_portrait(entry, npc=npc, picture=shrink(BytesIO(PHOTOGRAPH)))
        if not (faction := Faction.objects.filter(campaign=campaign).first()):
            faction = save_faction(entry, name="The Watch")
        if not (memory := Memory.objects.filter(campaign=campaign).first()):
            memory = remember(entry, holder=faction, what="Was robbed")
        if not (kind := NPC.kinds.filter(campaign=campaign).first()):
            kind = add_npc(entry, name="Bog lurcher", is_kind=True, stats=D20Sheet(hit_dice="2"))
        if not (tie := Tie.objects.filter(campaign=campaign).first()):
            pell = NPC.objects.get(campaign=campaign, name="Pell")
            tie = tie_npcs(entry, npc=npc, kind="kin", other=pell)
        if not (item := Item.objects.held().filter(carrier=npc, name="rations").first()):
            [item] = add_items(entry, items=[Item(name="rations", quantity=7, carrier=npc)])
    return {
        "npc_id": npc.pk,
        "kind_id": kind.pk,
        "faction_id": faction.pk,
        "memory_id": memory.pk,
        "item_id": item.pk,
        "act": "hand",
        "tie_id": tie.pk,
        "mark": "archive",
        "sheet": campaign.sheet,
        "npcs:sheet.sheet": "hack100",
        "npcs:check.kind": "task",
        "npcs:roll.kind": "task",
    }
