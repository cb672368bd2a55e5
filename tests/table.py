"""A campaign to test on, played through its services and its pages."""

from urllib.parse import urlencode

from django.apps import apps
from django.test import Client
from django.urls import reverse

from campaign.core.journal import open_entry
from campaign.core.models import CampaignRow, Entry, JournalledRow, Membership, Purse, Role, Subject
from campaign.core.rules.money import Wage
from campaign.core.services.campaigns import start_campaign
from campaign.core.services.characters import add_character
from campaign.core.services.purses import set_purse
from campaign.core.undo import redo, traces_to_redo, traces_to_undo, undo
from campaign.house_rules.presets import PRESETS
from combat.fight import Fight
from loyalty.cast import Cast
from loyalty.downtime.week import draft_choice, resolve_week
from loyalty.models import Contract, Event
from loyalty.rules.payroll import Choice
from loyalty.rules.treatment import Shift
from loyalty.services.hiring import hire
from loyalty.services.terms import ContractTerms
from loyalty.services.treatment import record_treatment
from loyalty.standing import scores_of
from npcs.models import NPC

from .factories import ISOLDE, ODA, UserFactory
from .tabs import HTMX, Tab, words

__all__ = ["HTMX", "Table", "signed_in", "words"]


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def as_held(value):
    """An open entry's own copy of any stored row among a service's arguments."""
    if isinstance(value, JournalledRow) and not value._state.adding:
        return type(value).objects.get(pk=value.pk)
    if type(value) is list:
        return list(map(as_held, value))
    if type(value) is dict:
        return {as_held(key): as_held(each) for key, each in value.items()}
    if isinstance(value, Fight):
        return Fight(value.campaign, as_held(value.encounter))
    return value


class Table:
    def __init__(self, preset="d20", campaign=None, **settings):
        self.gm = campaign.memberships.get(role=Role.GM).user if campaign else UserFactory()
        self.campaign = campaign or start_campaign(
            gm=self.gm, name="Test", **PRESETS[preset].settings() | settings
        )
        self.client = signed_in(self.gm)

    def entry(self):
        return open_entry(self.campaign, actor=self.gm)

    def do(self, service, **arguments):
        with self.entry() as entry:
            held = {name: as_held(value) for name, value in arguments.items()}
            return service(entry, **held)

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
        return Membership.objects.create(
            campaign=self.campaign, user=UserFactory(), role=Role.PLAYER
        )

    def character(self, purse=None, **sheet):
        character = self.do(add_character, **sheet or ISOLDE)
        if purse is not None:
            self.do(set_purse, purse=self.purse(character), balance=purse)
        return character

    def purse(self, owner=None):
        return Purse.objects.get(campaign=self.campaign, owner=owner)

    def hire(self, employer, npc=ODA, *, party=False, opening=None, **terms):
        """By default Oda, at 5 sp a day against a normal 3."""
        terms = ContractTerms(**{"wage": Wage(50), "normal_wage": Wage(30)} | terms)
        npc = npc if isinstance(npc, NPC) else NPC(**npc)
        contract = self.do(
            hire, npc=npc, employer=employer, terms=terms, party=party, opening=opening
        )
        return self.fresh(contract)

    def fresh(self, contract):
        return Contract.objects.with_people().get(pk=contract.pk)

    def scores(self, contract):
        self.campaign.refresh_from_db()
        return scores_of(self.campaign, self.fresh(contract).bond)

    def treat(self, contract, *shift, **options):
        bonds = Cast(self.campaign, [contract.bond.npc_id]).pairs()
        self.do(record_treatment, bonds=bonds, shift=Shift(*shift), **options)

    def advance(self, days=7, choices=None):
        """`choices` maps a contract or a purse to an action, or to a part payment's amount."""
        for subject, choice in (choices or {}).items():
            choice = Choice("part", choice) if isinstance(choice, int) else Choice(choice)
            draft_choice(self.campaign, subject=subject.pk, choice=choice)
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
