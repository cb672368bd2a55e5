"""An uploaded picture becomes a small square of pixels: nothing else in the file is kept."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from campaign.core.rules.refusal import Refusal

SIDE = 320
MOST_MEGABYTES, MOST_MEGAPIXELS = 25, 52
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def shrink(upload: IO[bytes]) -> bytes:
    try:
        upright = _decode(upload)
    except Image.DecompressionBombError:
        raise Refusal(
            f"A picture has at most {MOST_MEGAPIXELS} million pixels. Scale it down first."
        ) from None
    except Exception:  # each of Pillow's decoders fails on a damaged file in its own way
        raise Refusal("That is not a whole JPEG, PNG, WebP, GIF or AVIF picture.") from None
    # Faces sit above the middle of a tall picture.
    square = ImageOps.fit(upright, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    square.info.clear()
    square.save(encoded := BytesIO(), "WEBP", quality=80)
    return encoded.getvalue()


def _decode(upload: IO[bytes]) -> Image.Image:
    with Image.open(upload, formats=FORMATS) as image:
        if image.width * image.height > MOST_MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        image.draft("RGB", (2 * SIDE, 2 * SIDE))
        upright = ImageOps.exif_transpose(image)
    if upright.mode == "I;16":  # a scanner's greys, which `convert` would clip to white
        upright = upright.point(lambda grey: grey / 256)
    return upright.convert("RGBA")
