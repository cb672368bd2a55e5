import re
from collections.abc import Iterable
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

    def compress_files(self, paths: Iterable[str]) -> Any:
        """Every start collects the files, and only the first need compress them."""
        return super().compress_files(path for path in paths if not self._is_compressed(path))

    def _is_compressed(self, name: str) -> bool:
        """WhiteNoise gives a finished copy the time of its source."""
        copy = f"{name}.gz"
        return bool(
            self.exists(copy) and self.get_modified_time(copy) == self.get_modified_time(name)
        )
