"""The sample campaign of each preset, and on top of it all that an upgrade could get wrong.
It runs on the code of the release that is being recorded."""

from datetime import UTC, datetime

from django.test.utils import override_settings, setup_test_environment

from campaign.core.chance import seeded
from campaign.core.models import Link, Role, User
from campaign.core.services.campaigns import remove_member
from campaign.core.services.characters import hand_over
from campaign.core.services.links import issue_link
from campaign.harness.encounter import running_encounter
from campaign.house_rules.presets import PRESETS
from campaign.sample.play import play_sample
from combat.services.roster import add_party
from loyalty.downtime.models import Project, Report
from loyalty.downtime.services.reports import release_reports
from loyalty.models import Bond, Contract, EventKind
from loyalty.services.notes import keep_note
from tests.combat.scene import Scene
from tests.factories import MemberFactory
from tests.npcs.helpers import named, picture
from tests.table import HTMX, Table, signed_in

from .make import GM, MARKER, NOTES, PASSWORD, PLAYERS, TASKS
from .reader import UNCOLLECTED


def play_every_preset():
    """Prints the path of an open invitation to each."""
    setup_test_environment()
    users = {name: User.objects.create_user(name, password=PASSWORD) for name in (GM, *PLAYERS)}
    users["cleo"] = User.objects.create_user("cleo")
    for preset in PRESETS:
        campaign = play_sample(
            gm=users[GM], player=users["ann"], preset=preset, slug=preset, weeks=3
        )
        with seeded(1), override_settings(STORAGES=UNCOLLECTED):
            Story(campaign, users).play()
        invitation = {"campaign": campaign, "user": users[GM], "role": Role.PLAYER}
        print(issue_link(purpose=Link.Purpose.INVITATION, **invitation))
    Link.objects.update(expires=datetime(2200, 1, 1, tzinfo=UTC))  # so that they stay open


class Story(Table):
    def __init__(self, campaign, users):
        super().__init__(campaign=campaign)
        self.users = users

    def play(self):
        self.seat_players_and_keep_notes()
        self.give_orders()
        self.advance()
        reports = Report.objects.filter(campaign=self.campaign, released=False)
        self.do(release_reports, reports=list(reports.exclude(character=None)))
        self.mend_and_move()
        self.settle_an_estate()
        self.fight()
        self.advance()
        self.give_orders()
        self.keep_secrets()

    def seat_players_and_keep_notes(self):
        self.character(name="Wren", level=2)
        for username, names in (("bob", PLAYERS["bob"]), ("cleo", ["Wren"])):
            member = MemberFactory(campaign=self.campaign, user=self.users[username])
            for name in names:
                self.do(hand_over, character=self.pc(name), player=member)
        for text, (character, npc) in NOTES.items():
            writer = self.pc(character).played_by
            self.do(keep_note, npc=named(self, npc), member=writer, text=text)
        self.do(remove_member, member=member)  # which leaves Wren's note with no player

    def give_orders(self):
        private = Project.objects.filter(character=self.pc("Corvin"))
        if not private.exists():
            tunnel = {"name": "A tunnel under the toll house", "size": 8}
            self.act("downtime:add-project", character=self.pc("Corvin").pk, **tunnel)
        self.order("bob", "Gudrun Ashpot", duty=private.get().pk, standing="on")
        self.order("bob", "Pell", task=TASKS["standing"], standing="on")
        self.order("ann", "Tam Ferrier", task=TASKS["weekly"], bonus=self.campaign.format_money(5))

    def mend_and_move(self):
        oda, pell, yeva = map(self.contract, ("Oda Brandt", "Pell", "Yeva Saltfoot"))
        self.act("loyalty:correct", self.events(pell, kind=EventKind.PAYDAY)[0].pk, paid="0")
        self.act("loyalty:bonus", oda.pk, gift="a horn given by mistake")
        self.undo()
        self.act("loyalty:transfer", yeva.pk, employer=self.pc("Isolde").pk)
        self.act("npcs:portrait", oda.bond.npc_id, picture=picture(size=(40, 40)))
        self.roll("obedience", pell, ruling="hostile", what="climb down the dry well")
        if self.campaign.loyalty_rules == "fear-respect":
            assert Bond.objects.get(pk=pell.bond_id).drift

    def settle_an_estate(self):
        osric = self.character(purse=5000, name="Osric", level=4)
        self.hire(osric, {"name": "Dunstan Reed"})
        self.act("loyalty:heir", osric.pk, relative="Edwy the younger")
        self.act("loyalty:settle-estate", osric.pk)

    def fight(self):
        scene = Scene(self, name="A brawl at the toll house")
        scene.do(add_party)
        scene.add("Toll-house bully", visibility="full", max_health=9)
        scene.press("next/")
        scene.send("harm/", "Toll-house bully", hits="12")
        scene.send("end/")
        assert scene.fight.encounter.closed

    def keep_secrets(self):
        oda = self.contract("Oda Brandt")
        npc, isolde = oda.bond.npc_id, oda.bond.character_id
        modifiers = dict.fromkeys(("respect", "loyalty", "retainer"), f"+2 {MARKER} modifier")
        self.act("loyalty:modifiers", npc, isolde, **modifiers)
        self.treat(oda, "poor", what=f"{MARKER} slight", secret=True)
        self.roll("obedience", oda, what=f"{MARKER} order", secret="on")
        self.act("npcs:add", name=f"{MARKER} the spy", description=f"{MARKER} in a grey hood")
        self.act("npcs:remember", npc, what=f"{MARKER} grudge", feeling="grudge")
        scene = Scene(self, running_encounter(self.campaign))
        scene.send("edit/", notes=f"{MARKER} plan")
        scene.add(f"{MARKER} ambusher", max_health=9)

    def pc(self, name):
        return self.campaign.character_set.get(name=name)

    def contract(self, name):
        serving = Contract.objects.serving().with_people()
        return serving.get(campaign=self.campaign, bond__npc__name=name)

    def act(self, route, /, *keys, **data):
        self.campaign.refresh_from_db()
        revision = self.campaign.revision
        self.post(route, *keys, **data)
        assert self.campaign.revision > revision, route

    def order(self, username, name, **data):
        url = self.url("downtime:order", self.contract(name).pk)
        assert signed_in(self.users[username]).post(url, data, headers=HTMX).status_code == 200
