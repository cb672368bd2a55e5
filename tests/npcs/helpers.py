from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from npcs.models import NPC

# The two worked examples of Hack100, as their form takes them.
GOBLIN = {
    "name": "Goblin", "description": "short and green", "goal": "Guards the lair", "base": "20",
    "hand_to_hand": "30", "toughness": "30%", "specialisms": "Wolf Handling 60%",
    "innate": "Night vision", "notes": "Raided the village",
    "equipment": "leather armour [-1], spear [+3], 1d5 coins, silver brooch (stolen)",
}  # fmt: skip
WOLF = {
    "name": "Wolf",
    "base": "30",
    "specialisms": "Bite 40% [+3 Damage Modifier]",
    "movement": 15,
}


def named(table, name):
    return NPC.objects.get(campaign=table.campaign, name=name)


def enter(table, sheet, **fields):
    """Add an NPC through a sheet's form."""
    response = table.post("npcs:add-with-sheet", sheet, **fields)
    assert response.status_code == 200, response.context["form"].errors
    return named(table, fields["name"])


def picture(kind="PNG", size=(600, 400), colour="red", mode="RGB", **options):
    Image.new(mode, size, colour).save(encoded := BytesIO(), kind, **options)
    return SimpleUploadedFile(f"face.{kind.lower()}", encoded.getvalue())
