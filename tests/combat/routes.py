from combat.models import Encounter, Line
from combat.services import clocks, conflicts, roster, turns
from loyalty.cast import Cast, present
from tests.routes import Routes

from .scene import Scene

GM_ONLY = (
    "prepare horde-rules fighter line encounter edit add-party add-npcs add reveal initiative next "
    "dice check roll fight-on give-way conflict consequence take add-clock edit-clock tick untick "
    "begin-phase end card edit-combatant give-turn harm conditions volley onslaught blast break"
)
ROUTES = Routes(
    members=("combat:encounters",), gm=tuple(f"combat:{name}" for name in GM_ONLY.split())
)
NAME = "Trouble at the ford"


def running_scene(table):
    """A conflict that players follow, with one foe in sight and three hidden."""
    if encounter := Encounter.objects.filter(campaign=table.campaign, name=NAME).first():
        return Scene(table, encounter)
    scene = Scene(table, name=NAME)
    scene.do(roster.add_party, with_hirelings=False)
    # Hidden, since whom a player's pages may name is for the other apps' tests to say.
    hirelings = Cast(table.campaign, present(table.campaign)).npcs[:20]
    scene.do(roster.add_npcs, npcs=hirelings, side="party", visibility="hidden")
    scene.add("Ferryman", visibility="named", max_health=9)
    scene.add("Lurker", max_health=9)
    scene.add("Archers", "horde", size=20)
    scene.add("Mob", "swarm", size=9)
    scene.do(conflicts.set_conflict, difficulty="high")
    scene.do(clocks.save_clock, name="The rope frays", size=6, visibility="named")
    scene.do(clocks.save_clock, name="Reinforcements", size=4)
    fight = scene.fight
    first = {"Isolde": 99, "Archers": 98, "Mob": 97}
    typed = {each: first.get(each.name, 1) for each in fight.everyone}
    table.do(turns.set_initiative, fight=fight, typed=typed)
    scene.do(turns.next_turn)
    return scene


def keys(table):
    scene = running_scene(table)
    return {
        "encounter_id": scene.key,
        "line_id": Line.objects.filter(encounter=scene.key).earliest("sequence").pk,
        "combat:fighter.character_id": scene["Isolde"].character_id,
        "seat": scene.seat("Archers"),
        "combat:onslaught.seat": scene.seat("Isolde"),
        "combat:break.seat": scene.seat("Mob"),
        "seats": scene.seat("Mob"),
        "check": "morale",
        "group": "horde",
        "clock": 1,
        "consequence": 1,
    }


def secrets(table):
    scene = running_scene(table)
    scene.send("edit/", notes="XYZZY")
    scene.send("add/band/", name="XYZZY")
    scene.send("harm/", "Lurker", hits="20", wound="XYZZY")
    scene.send("harm/", "Ferryman", hits="5", wound="XYZZY")
    scene.send("conditions/", "Ferryman", other="XYZZY")
    scene.send("blast/", "Archers", caught=5, damage="9", save="")
    scene.send("break/", "Mob", cause="fear")
    scene.roll("morale", "Mob", reason="XYZZY")
    scene.press("next/")  # to a hidden horde's turn
    scene.press("dice/", dice="3d6")
    scene.send("clocks/new/", name="XYZZY")
    scene.send("clocks/new/", name="XYZZY", visibility="full", waiting="on")
    scene.press("clocks/1/tick/")
    scene.press("clocks/2/tick/")
    scene.send("conflict/", difficulty="low")
    Scene(table, name="XYZZY, only prepared").do(roster.add_party)
    unseen = Scene(table, name="XYZZY, behind their backs")
    unseen.send("edit/", secret="on")
    unseen.do(roster.add_party)
    unseen.press("next/")
