"""A campaign to test on, played through its services and its pages."""

from copy import copy
from urllib.parse import urlencode

from django.apps import apps
from django.test import Client
from django.urls import reverse

from campaign.core.journal import open_entry
from campaign.core.models import CampaignRow, Entry, Purse, Subject
from campaign.core.undo import redo, traces_to_redo, traces_to_undo, undo
from loyalty.cast import Cast
from loyalty.downtime.reads.weeks import weeks_ahead
from loyalty.downtime.week import draft_choice, resolve_week
from loyalty.models import Contract, Event
from loyalty.rules.payroll import Choice
from loyalty.rules.treatment import Shift
from loyalty.services.treatment import record_treatment
from loyalty.standing import scores_of
from npcs.models import NPC

from .factories import (
    ISOLDE,
    ODA,
    CampaignFactory,
    CharacterFactory,
    ContractFactory,
    MemberFactory,
    NPCFactory,
    gm_of,
)
from .held import as_held
from .tabs import HTMX, Tab, words

__all__ = ["HTMX", "Table", "signed_in", "words"]


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


class Table:
    def __init__(self, preset="d20", campaign=None, **settings):
        self.campaign = campaign or CampaignFactory(preset=preset, **settings)
        self.gm = gm_of(self.campaign)
        self.client = signed_in(self.gm)

    def entry(self):
        return open_entry(self.campaign, actor=self.gm)

    def do(self, service, **arguments):
        with self.entry() as entry:
            return service(entry, **as_held(arguments))

    def url(self, name, *keys):
        return reverse(name, args=[self.campaign.slug, *keys])

    def get(self, name, *keys, **query):
        return self.client.get(self.url(name, *keys), query)

    def post(self, name, /, *keys, query="", press="", **data):
        headers = HTMX | {"X-Press": str(press)}
        response = self.client.post(self.url(name, *keys) + query, data, headers=headers)
        self.campaign.refresh_from_db()
        return response

    def open(self, name, /, *keys, client=None, **query):
        """A form in a tab of its own. A check's panel posts to the address after its own."""
        url = self.url(name, *keys)
        posts_to = f"{url}roll/" if name.endswith(":check") else ""
        return Tab(client or self.client, f"{url}?{urlencode(query)}".rstrip("?"), posts_to)

    def last_said(self):
        return self.campaign.worded(self.entries()[0].text)

    def add_player(self):
        return MemberFactory(campaign=self.campaign)

    def character(self, purse=None, **sheet):
        return CharacterFactory(campaign=self.campaign, purse=purse, **sheet or ISOLDE)

    def npc(self, name="Mara", **fields):
        return NPCFactory(campaign=self.campaign, name=name, **fields)

    def purse(self, owner=None):
        return Purse.objects.get(campaign=self.campaign, owner=owner)

    def hire(self, employer, npc=ODA, **terms):
        """`npc` is someone in the campaign, or the fields of a newcomer."""
        if not isinstance(npc, NPC):
            npc = NPCFactory.build(campaign=self.campaign, **npc)
        return ContractFactory(campaign=self.campaign, employer=employer, npc=npc, **terms)

    def fresh(self, contract):
        return Contract.objects.with_people().get(pk=contract.pk)

    def scores(self, contract):
        self.campaign.refresh_from_db()
        return scores_of(self.campaign, self.fresh(contract).bond)

    def treat(self, contract, *shift, **options):
        bonds = Cast(self.campaign, [contract.bond.npc_id]).pairs()
        self.do(record_treatment, bonds=bonds, shift=Shift(*shift), **options)

    def advance(self, days=7, choices=None):
        """`choices` maps a contract or a purse to an action, or to a part payment's amount.

        They are made on the desk of every week that passes.
        """
        for subject, choice in (choices or {}).items():
            choice = Choice("part", choice) if isinstance(choice, int) else Choice(choice)
            for week in weeks_ahead(self.campaign, days):
                then = copy(self.campaign)
                then.day = week.after
                draft_choice(then, subject=subject.pk, choice=choice)
        self.do(resolve_week, days=days)

    def roll(self, kind, contract, *faces, **inputs):
        """Roll a check through its page, with one typed face, or a tuple, for each side."""
        dice = {
            f"die-0-{side}-{die}": face
            for side, shown in enumerate(faces)
            for die, face in enumerate(shown if isinstance(shown, tuple) else [shown])
        }
        return self.post("loyalty:roll", kind, who=contract.bond.npc_id, **dice, **inputs)

    def events(self, contract, **filters):
        return list(Event.objects.filter(bond=contract.bond_id, **filters).order_by("sequence"))

    def entries(self):
        """Those that stand, newest first."""
        return list(Entry.objects.filter(campaign=self.campaign, undone=False).exclude(kind="undo"))

    def built_on(self, target):
        """The later entries that would be undone with it."""
        self.campaign.refresh_from_db()
        return [trace.entry for trace in traces_to_undo(self.campaign, target)[1:]]

    def undo(self, target=None, along_with=()):
        target = Entry.objects.get(pk=(target or self.entries()[0]).pk)
        assert self.built_on(target) == list(along_with)
        self.do(undo, traces=traces_to_undo(self.campaign, target))
        return target

    def redo(self, target):
        self.campaign.refresh_from_db()
        self.do(redo, traces=traces_to_redo(self.campaign, Entry.objects.get(pk=target.pk)))

    def snapshot(self):
        """Every row of the campaign but the journal's own."""
        self.campaign.refresh_from_db()
        fields = self.campaign._meta.fields
        state = {"campaign": {f.name: f.value_from_object(self.campaign) for f in fields}}
        del state["campaign"]["revision"], state["campaign"]["side_changes"]
        for model in apps.get_models():
            if issubclass(model, CampaignRow) and model not in (Entry, Subject):
                rows = model._base_manager.filter(campaign=self.campaign).order_by("pk")
                state[model._meta.label] = list(rows.values())
        return state
