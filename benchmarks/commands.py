"""Whole commands, start-up included.

python -m benchmarks.commands
"""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from campaign.harness.installation import Installation

from .timing import Timing, print_table, running_floor

ROUNDS = 3
FLOORS_AN_IMPORTED_ROW = 3000 / 5000
# They run in the data folder, where `write_inputs` leaves the files that they read.
COMMANDS = (
    "loginlink demo-gm",
    "verify",
    "backup new.sqlite3",
    "restore old.sqlite3",
    "exportcampaign demo new.json",
    "importcampaign old.json --gm=demo-gm",
    "importnpcs npcs.csv --campaign=demo",
)


def spreadsheet(rows: int, *, hired_every: int) -> str:
    lines = ["Name,Role,Employer,Wage,Level,HP,AC,Morale,Description,GM notes"]
    for number in range(rows):
        service = f"Lord {number % 5},{1 + number % 9} sp/day" if number % hired_every == 0 else ","
        lines.append(f"Hand {number},Porter,{service},1,{3 + number % 9},12,7,Whistles,Owes money")
    return "\n".join(lines)


@contextmanager
def copy_of(original: Installation | None) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as name:
        if original:
            shutil.copytree(original.folder, name, dirs_exist_ok=True)
        yield Installation(Path(name))


def write_inputs(installation: Installation) -> None:
    installation.output("backup", installation.folder / "old.sqlite3")
    installation.output("exportcampaign", "demo", installation.folder / "old.json")
    (installation.folder / "npcs.csv").write_text(spreadsheet(100, hired_every=2))


def run_command(installation: Installation, command: str) -> float:
    """Its peak of memory, in megabytes."""
    process = subprocess.Popen(
        [*installation.program, *command.split()],
        cwd=installation.folder,
        env=installation.environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed.")
    return usage.ru_maxrss / 1024


def check_commands(installation: Installation) -> Iterator[str]:
    write_inputs(installation)
    for command in COMMANDS:
        with copy_of(installation) as copy:
            run_command(copy, command)
        yield f"retinue {command}"


def time_command(
    original: Installation | None,
    command: str,
    floor: Callable[[], float],
    target: float | None = None,
) -> list[object]:
    """Its floors and its peak of memory. Each round runs in a fresh copy of the data."""
    floors, peaks = [], []
    for _ in range(ROUNDS):
        with copy_of(original) as copy:
            start = time.perf_counter()
            peaks.append(run_command(copy, command))
            floors.append((time.perf_counter() - start) * 1000 / floor())
    return [Timing.of(floors, target), round(max(peaks))]


def time_commands(*originals: Installation) -> None:
    """Of a small and a large campaign."""
    rows: list[list[object]] = [[f"`{command.split()[0]}`"] for command in COMMANDS]
    with running_floor() as floor:
        for original in originals:
            with copy_of(original) as source:
                write_inputs(source)
                for row, command in zip(rows, COMMANDS, strict=True):
                    row += time_command(source, command, floor)
        rows.append(["`demo`", *time_command(None, "demo", floor), "", ""])
    print_table(["", "Small", "MB", "Large", "MB"], rows)


def time_imports() -> None:
    rows: list[list[object]] = []
    with copy_of(None) as source, running_floor() as floor:
        source.output("demo", "--weeks=0")
        for size in (5000, 50_000):
            for every, who in ((10, "a tenth"), (1, "all")):
                (source.folder / "npcs.csv").write_text(spreadsheet(size, hired_every=every))
                target = round(size * FLOORS_AN_IMPORTED_ROW)
                cost = time_command(source, "importnpcs npcs.csv --campaign=demo", floor, target)
                rows.append([f"{size:,} rows, {who} hired", f"{target:,}", *cost])
    print_table(["`importnpcs`", "Target", "Floors", "MB"], rows)


if __name__ == "__main__":
    time_imports()
