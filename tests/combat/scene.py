"""An encounter to test on, played through its pages."""

from combat.fight import Fight
from combat.models import Encounter, Line
from combat.services.encounters import prepare_encounter
from combat.services.fighters import save_fighter
from combat.services.roster import add_nameless
from tests.table import HTMX


def script(*faces):
    """A roller that shows these faces, and fails if it is asked for more."""
    waiting = list(faces)

    def roll(sides):
        assert 1 <= waiting[0] <= sides
        return waiting.pop(0)

    roll.waiting = waiting
    return roll


def fill_in(table, url, **changes):
    """Send a dialog's form as it opens, but for `changes`. False unticks."""
    form = table.client.get(url, headers=HTMX).context["form"]
    values = {field.name: field.value() for field in form} | changes
    data = {
        name: value for name, value in values.items() if value is not None and value is not False
    }
    response = table.client.post(url, data, headers=HTMX)
    table.campaign.refresh_from_db()
    return response


class Scene:
    def __init__(self, table, encounter=None, name="The ford"):
        self.table = table
        self.key = (encounter or table.do(prepare_encounter, name=name)).pk
        self.url = table.url("combat:encounter", self.key)

    @property
    def fight(self):
        return Fight(self.table.campaign, Encounter.objects.get(pk=self.key))

    def __getitem__(self, name):
        fight = self.fight
        return next(each for each in fight.everyone + fight.seated if each.name == name)

    def seat(self, name):
        return self[name].seat

    def do(self, service, **arguments):
        return self.table.do(service, fight=self.fight, **arguments)

    def character(self, name, attack_bonus=0, **sheet):
        character = self.table.character(name=name, attack_bonus=attack_bonus)
        self.table.do(save_fighter, character=character, **sheet)
        return character

    def add(self, name, kind="individual", **fields):
        return self.do(add_nameless, kind=kind, name=name, **fields)[0]

    def add_npc(self, npc, **fields):
        self.send("npcs/", npcs=[npc.pk], **fields)

    def press(self, path, key="", **data):
        response = self.table.client.post(self.url + path, data, headers=HTMX | {"X-Press": key})
        self.table.campaign.refresh_from_db()
        return response

    def attempt(self, path, who=None, **changes):
        seat = f"{self.seat(who)}/" if who else ""
        return fill_in(self.table, self.url + seat + path, **changes)

    def send(self, path, who=None, **changes):
        response = self.attempt(path, who, **changes)
        assert response.status_code == 200, response.context["form"].errors
        return response

    def roll(self, kind, who, *faces, **inputs):
        """With one typed face, or a tuple, for each side."""
        dice = {
            f"die-0-{side}-{die}": face
            for side, shown in enumerate(faces)
            for die, face in enumerate(shown if isinstance(shown, tuple) else [shown])
        }
        return self.press(f"checks/{kind}/{self.seat(who)}/roll/", **dice, **inputs)

    def initiative(self, **typed):
        self.send("initiative/", **{f"seat-{self.seat(name)}": n for name, n in typed.items()})

    def get(self, path="", **query):
        return self.table.client.get(self.url + path, query)

    def proposals(self):
        """Each one's label, and whether it starts ticked."""
        form = self.get("end/").context["form"]
        return {each.label: each.suggested for each in form.proposals.values()}

    @property
    def last(self):
        return Line.objects.filter(encounter=self.key).latest("sequence")
