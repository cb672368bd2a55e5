"""Files that commands read and write."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from campaign.core.rules.refusal import Refusal

Progress = Callable[[str], None]  # is told each step of a long job


def silently(step: str) -> None:
    pass


@contextmanager
def explained(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot {action}: {error.strerror or error}.") from None


@contextmanager
def replacing(target: Path, *, opening: bytes = b"") -> Iterator[Path]:
    """A private file to fill, which takes the target's place only once it is whole and on disk.
    A file that is there already must be of the same kind: it must start with `opening`."""
    with explained(f"write {target}"):
        if target.exists() and not target.is_file():
            raise Refusal(f"{target} is not a file. Give a file’s name.")
        if opening and target.exists() and first_bytes(target, len(opening)) not in (b"", opening):
            raise Refusal(f"{target} is another kind of file, so it is left alone.")
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=target.parent) as folder:
            partial = Path(folder, target.name)
            partial.touch(mode=0o600)
            yield partial
            with partial.open("r+b") as file:
                os.fsync(file)
            partial.replace(target)


def first_bytes(path: Path, count: int) -> bytes:
    with explained(f"read {path}"), path.open("rb") as file:
        return file.read(count)
