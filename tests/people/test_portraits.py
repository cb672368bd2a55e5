from contextlib import suppress
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from campaign.core.rules.refusal import Refusal
from npcs.models import Portrait
from npcs.portraits import FORMATS, shrink
from tests.npcs.helpers import picture
from tests.table import words


def served(table, npc):
    return Image.open(BytesIO(table.get("people:portrait", npc.pk).content))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("PNG", "RGBA"),
        ("GIF", "P"),
        ("WEBP", "RGB"),
        ("PNG", "1"),
    ],
)
def test_a_picture_becomes_a_small_square(table, kind, mode):
    npc = table.npc()
    table.post("npcs:portrait", npc.pk, picture=picture(kind, (2000, 900), mode=mode))
    image = served(table, npc)
    assert (image.format, image.size) == ("WEBP", (320, 320))


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata(table):
    photo, exif = Image.new("L", (400, 400), "black"), Image.Exif()
    photo.paste(255, (0, 0, 200, 400))  # the left half, which is the top once turned
    exif.update({0x0112: 6, 0x010E: "where I live"})
    photo.save(encoded := BytesIO(), "JPEG", exif=exif)
    npc = table.npc()
    table.post("npcs:portrait", npc.pk, picture=SimpleUploadedFile("a.jpg", encoded.getvalue()))
    image = served(table, npc).convert("L")
    assert image.getpixel((300, 20)) > 200 > 50 > image.getpixel((20, 300))
    assert b"where I live" not in bytes(Portrait.objects.get().webp)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"<svg></svg>", "not a whole"),
        (lambda: picture().read()[:200], "not a whole"),
        (lambda: picture(size=(8000, 8000), mode="1").read(), "million pixels"),
        (lambda: bytes(25_000_001), "at most 25 MB"),
    ],
)
def test_a_bad_file_is_refused_by_cause(table, content, cause):
    upload = SimpleUploadedFile("face.png", content())
    assert cause in words(table.post("npcs:portrait", table.npc().pk, picture=upload))
    assert not Portrait.objects.exists()


def test_sixteen_bit_grey_stays_grey():
    shrunk = shrink(picture(mode="I;16", colour=2**15))
    assert Image.open(BytesIO(shrunk)).convert("L").getpixel((9, 9)) == pytest.approx(128, abs=3)


@pytest.mark.parametrize("kind", FORMATS)
@settings(max_examples=40)
@given(place=st.integers(0, 300), byte=st.integers(0, 255))
def test_a_damaged_file_is_read_or_refused(kind, place, byte):
    content = bytearray(picture(kind, (40, 30)).read())
    content[place % len(content)] = byte
    with suppress(Refusal):
        assert shrink(BytesIO(content)).startswith(b"RIFF")


def test_undo_brings_back_a_replaced_or_removed_portrait(table):
    npc = table.npc()
    table.post("npcs:portrait", npc.pk, picture=picture())
    first = table.get("people:portrait", npc.pk).content
    for change in ({"picture": picture(colour="blue")}, {"removed": "on"}):
        table.post("npcs:portrait", npc.pk, **change)
        assert table.get("people:portrait", npc.pk).content != first
        table.undo()
        assert table.get("people:portrait", npc.pk).content == first


def test_a_player_gets_those_of_their_own_hirelings_and_of_the_revealed(table):
    npcs = [table.npc("Own"), table.npc("Met", revealed=True), table.npc("His"), table.npc()]
    table.hire(table.isolde, npcs[0])
    table.hire(table.corvin, npcs[2])
    for npc in npcs:
        table.post("npcs:portrait", npc.pk, picture=picture())
    answers = [table.player.get(table.url("people:portrait", npc.pk)) for npc in npcs]
    assert [answer.status_code for answer in answers] == [200, 200, 404, 404]
    assert "private" in answers[0]["Cache-Control"]
