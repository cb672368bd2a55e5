"""An uploaded picture becomes a small square of pixels: nothing else in the file is kept."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from campaign.core.rules.refusal import Refusal

SIDE = 320
MOST_MEGABYTES, MOST_MEGAPIXELS = 25, 52
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
TOO_MANY_PIXELS = f"A picture has at most {MOST_MEGAPIXELS} million pixels. Scale it down first."


def shrink(upload: IO[bytes]) -> bytes:
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise Refusal(TOO_MANY_PIXELS)
            image.draft("RGB", (2 * SIDE, 2 * SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):  # Pillow's ways of saying that a file is broken
        raise Refusal("That is not a whole JPEG, PNG, WebP, GIF or AVIF picture.") from None
    # Faces sit above the middle of a tall picture.
    square = ImageOps.fit(upright, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    square.info.clear()
    square.save(encoded := BytesIO(), "WEBP", quality=80)
    return encoded.getvalue()
