import re
from functools import cache
from pathlib import PurePath
from typing import Any

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage

OURS = ("combat", "core", "npcs")
COMMENT_LINE = re.compile(rb"^ *(//.*|/\*.*\*/)\r?\n", re.MULTILINE)


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # No static file refers to another, but Bootstrap names a source map that is not shipped.
    patterns = ()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.url = cache(self.url)  # type: ignore[has-type]  # every page asks for the same few

    def _save(self, name: str, content: "File[bytes]") -> Any:
        """Comments are for maintainers, and would be a kilobyte of each first visit."""
        if PurePath(name).parts[0] in OURS:
            content = ContentFile(COMMENT_LINE.sub(b"", b"".join(content.chunks())))
        return super()._save(name, content)

    def create_compressor(self, **options: Any) -> Any:
        """Where Brotli is installed, it would add half a second to every start."""
        return super().create_compressor(**options, use_brotli=False)
