from campaign.harness.addresses import HIRELING, SHOWN_HIRELING
from campaign.harness.encounter import running_encounter
from combat.services import roster
from npcs.models import NPC
from npcs.services.people import edit_npc

from .scene import Scene


def fight_in_secret(table):
    scene = Scene(table, running_encounter(table.campaign))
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
    scene.send("conflict/", difficulty="medium")  # timed, as it was
    Scene(table, name="XYZZY, only prepared").do(roster.add_party)
    unseen = Scene(table, name="XYZZY, behind their backs")
    unseen.send("edit/", secret="on")
    unseen.do(roster.add_party)
    unseen.press("next/")
    for fight in (scene, unseen):
        fight.send("harm/", SHOWN_HIRELING, hits="2", wound="XYZZY")
    edit_sheets_in_secret(table)


def edit_sheets_in_secret(table):
    """All of a hidden sheet, and the GM's part of a shown one."""
    hidden, shown = (
        NPC.objects.get(campaign=table.campaign, name=name) for name in (HIRELING, SHOWN_HIRELING)
    )
    table.do(edit_npc, npc=hidden, calling="XYZZY", level=17, health=1, max_health=77)
    words = dict.fromkeys(["notes", "goal", "manner", "occupation", "gods"], "XYZZY")
    morale = {"morale_score": 3, "morale_against_authority": 17, "morale_against_fear": 17}
    table.do(edit_npc, npc=shown, alignment="CE", **words, **morale)
