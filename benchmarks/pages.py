"""Time the pages, fragments and commands of a demo campaign over HTTP, in floors.

python -m benchmarks.pages --npcs 2000 --hirelings 200 --weeks 520
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from .installation import Answer, Installation, Visitor
from .npcs import npc_pages

HOME = "/c/demo/"
KEY = r"[0-9a-f-]{36}"
# A name, its target in floors, and one request.
Case = tuple[str, float | None, Callable[[], Answer]]


def find(pattern: str, answer: Answer) -> str:
    found = re.search(pattern, answer.text, re.DOTALL)
    if not found:
        raise RuntimeError(
            f"{pattern} is not in this answer ({answer.status}): {answer.text[:400]}"
        )
    return found[1]


def pages(gm: Visitor, player: Visitor) -> Iterator[Case]:
    oda = find(rf'name="who" value="({KEY})"', gm.send(f"{HOME}retinue/?q=oda"))
    yield "Home", 20, lambda: gm.send(HOME)
    yield "Roster", 20, lambda: gm.send(f"{HOME}retinue/")
    yield "Roster, least loyal first", 20, lambda: gm.send(f"{HOME}retinue/?sort=loyalty")
    yield "Hireling", 10, lambda: gm.send(f"{HOME}retinue/{oda}/")
    yield from npc_pages(gm, player)
    yield "Week preview", 10, lambda: gm.send(f"{HOME}week/")
    yield "Journal", 10, lambda: gm.send(f"{HOME}journal/")
    yield "Party", 10, lambda: gm.send(f"{HOME}party/")
    yield "Hire form", None, lambda: gm.htmx(f"{HOME}retinue/hire/")
    yield "Player’s retinue", 10, lambda: player.send(HOME)
    yield "Player’s hireling", 10, lambda: player.send(f"{HOME}retinue/{oda}/")
    digest = find(r'"X-Digest": "(\w+)"', player.send(HOME))
    yield "Idle poll", 2.5, lambda: player.htmx(HOME, HX_Target="poller", X_Digest=digest)

    order = f"{HOME}checks/obedience/"
    yield "Check: open", 7, lambda: gm.htmx(f"{order}?who={oda}", HX_Target="dialog-body")
    yield (
        "Check: odds",
        7,
        lambda: gm.htmx(order, {"who": oda, "task": "hard"}, HX_Target="forecast"),
    )
    yield (
        "Check: roll",
        7,
        lambda: gm.htmx(f"{order}roll/", {"who": oda, "token": str(time.time_ns())}),
    )


def time_weeks(gm: Visitor, rounds: int) -> tuple[list[float], list[float]]:
    commits, undos = [], []
    for _ in range(rounds):
        plan = find(r'name="plan" value="(\w+)"', gm.send(f"{HOME}week/"))
        commits.append(succeeded(gm.htmx(f"{HOME}week/commit/", {"plan": plan})))
        entry = find(rf"journal/({KEY})/undo/", gm.send(HOME))
        undos.append(succeeded(gm.htmx(f"{HOME}journal/{entry}/undo/", {})))
    return commits, undos


def succeeded(answer: Answer) -> float:
    if answer.status not in (200, 204):
        raise RuntimeError(f"Status {answer.status}: {answer.text[:400]}")
    return answer.milliseconds


def measure_floor() -> float:
    return float(subprocess.check_output([sys.executable, Path(__file__).with_name("floor.py")]))


def report(name: str, target: float | None, times: list[float], floor: float) -> None:
    median, p95 = (
        statistics.median(times),
        statistics.quantiles(times, n=20, method="inclusive")[-1],
    )
    verdict = f"{target:g}{' **missed**' * (median / floor > target)}" if target else ""
    print(
        f"| {name} | {median:.1f} | {median / floor:.1f} | {p95 / floor:.1f} | {verdict} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="d20")
    for name, default in (
        ("npcs", 200),
        ("hirelings", 20),
        ("weeks", 52),
        ("seed", 1),
        ("rounds", 60),
    ):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = vars(parser.parse_args())
    rounds = options.pop("rounds")
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder))
        installation.output("demo", *(f"--{name}={value}" for name, value in options.items()))
        floor = measure_floor()
        print(f"{options}, floor {floor:.2f} ms\n")
        print("| | Median, ms | Median, floors | p95, floors | Target |\n|---|--:|--:|--:|--:|")
        with installation.serving():
            gm, player = installation.sign_in("demo-gm"), installation.sign_in("demo-player")
            for name, target, request in pages(gm, player):
                report(name, target, [succeeded(request()) for _ in range(rounds + 5)][5:], floor)
            commits, undos = time_weeks(gm, max(rounds // 6, 2))
            report("Week: commit", 400, commits, floor)
            report("Week: undo", 400, undos, floor)


if __name__ == "__main__":
    main()
