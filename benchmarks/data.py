"""Time imports, exports, backups and verify, as whole commands, in floors.

python -m benchmarks.data --rows 5000 50000
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .installation import MANAGE, Installation
from .timing import measure_floor

TARGET_FLOORS_A_ROW = 3000 / 5000


def spreadsheet(rows: int, *, hired_every: int) -> str:
    lines = ["Name,Role,Employer,Wage,Level,HP,AC,Morale,Description,GM notes"]
    for number in range(rows):
        service = f"Lord {number % 5},{1 + number % 9} sp/day" if number % hired_every == 0 else ","
        lines.append(f"Hand {number},Porter,{service},1,{3 + number % 9},12,7,Whistles,Owes money")
    return "\n".join(lines)


def timed(installation: Installation, *arguments: object) -> tuple[float, float]:
    """Milliseconds, and the peak of memory in MB."""
    command = [sys.executable, str(MANAGE), *map(str, arguments)]
    start = time.perf_counter()
    process = subprocess.Popen(
        command, env=installation.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{arguments} failed.")
    return (time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="*", default=[5000, 50_000])
    parser.add_argument("--weeks", type=int, default=520, help="of the campaign that is exported")
    options = parser.parse_args()
    floor = measure_floor()
    print(f"Floor {floor:.2f} ms\n")
    print("| | Seconds | Floors | Peak, MB | Target |\n|---|--:|--:|--:|--:|")

    def report(name: str, cost: tuple[float, float], target: float = 0) -> None:
        floors = cost[0] / floor
        verdict = f"{target:,.0f}{' **missed**' * (floors > target)}" if target else ""
        print(f"| {name} | {cost[0] / 1000:.1f} | {floors:,.0f} | {cost[1]:.0f} | {verdict} |")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for rows in options.rows:
            for every, who in ((10, "a tenth hired"), (1, "all hired")):
                installation = Installation(folder / f"{rows}-{every}")
                installation.output("demo", "--weeks=0")
                (file := folder / "npcs.csv").write_text(spreadsheet(rows, hired_every=every))
                cost = timed(installation, "importnpcs", file, "--campaign=demo")
                report(f"Import {rows:,} rows, {who}", cost, rows * TARGET_FLOORS_A_ROW)
        if options.weeks:
            installation = Installation(folder / "old")
            installation.output(
                "demo", "--npcs=2000", "--hirelings=200", f"--weeks={options.weeks}"
            )
            export, backup = folder / "campaign.json", folder / "backup.sqlite3"
            for command in (
                ("verify",),
                ("backup", backup),
                ("restore", backup),
                ("exportcampaign", "demo", export),
                ("importcampaign", export, "--gm=demo-gm"),
            ):
                report(f"`{command[0]}`", timed(installation, *command))
            print(f"\nThe export is {export.stat().st_size / 10**6:.0f} MB.")


if __name__ == "__main__":
    main()
