"""The server as a whole: its start, its memory, a first visit, and a room full of phones.

python -m benchmarks.server
"""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from pathlib import Path
from threading import Event
from urllib.request import ProxyHandler, Request, build_opener

from campaign.harness.answers import find, succeeded
from campaign.harness.installation import Installation
from campaign.harness.patterns import DIGEST, HOME
from campaign.harness.visitor import Visitor

from .pages import demo
from .timing import Timing, milliseconds, print_table, running_floor
from .variants import key_of_oda, roll

PHONES, POLL_SECONDS, LOAD_SECONDS = 100, 3, 30
TARGETS = {
    "Ready to serve": "2 s",
    "A first visit": "60 kB",
    "Memory of the largest process": "100 MB",
    f"A check under {PHONES} polling players, p95": "50 floors",
}


def bytes_on_the_wire(gm: Visitor) -> int:
    """The home page and all that it loads, compressed as for a browser over plain http."""
    cookies = "; ".join(f"{name}={value}" for name, value in gm.cookies.items())
    headers = {"Cookie": cookies, "Accept-Encoding": "gzip, deflate"}
    paths = [HOME, *re.findall(r'"(/static/[^"]+)"', succeeded(gm.send(HOME)).text)]
    opener = build_opener(ProxyHandler({}))
    requests = (Request(f"http://127.0.0.1:{gm.port}{path}", headers=headers) for path in paths)
    return sum(len(opener.open(request).read()) for request in requests)


def checks_under_polling(gm: Visitor, player: Visitor, *, seconds: int) -> list[float]:
    """Each phone polls as the page does, while the GM rolls twice a second."""
    stop = Event()

    def phone(number: int) -> None:
        digest = ""
        stop.wait(POLL_SECONDS * number / PHONES)
        for _ in range(seconds):
            # An address of its own, so that no phone is answered from another's digest.
            answer = player.htmx(f"{HOME}?phone={number}", HX_Target="poller", X_Digest=digest)
            if succeeded(answer).status != HTTPStatus.NO_CONTENT:
                digest = find(DIGEST, answer)
            if stop.wait(POLL_SECONDS):
                return

    oda = key_of_oda(gm)
    with ThreadPoolExecutor(PHONES) as pool:
        phones = [pool.submit(phone, number) for number in range(PHONES)]
        times = []
        try:
            for _ in range(seconds * 2):
                times.append(milliseconds(roll(gm, "obedience", oda)))
                time.sleep(0.5)
        finally:
            stop.set()
    for each in phones:
        each.result()
    return times


def peak_megabytes(pid: int) -> float:
    """Of the process or any of its children. Linux only."""
    status = Path(f"/proc/{pid}/status").read_text()
    children = (
        task.joinpath("children").read_text() for task in Path(f"/proc/{pid}/task").iterdir()
    )
    own = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024
    return max([own, *map(peak_megabytes, map(int, " ".join(children).split()))])


def measure_server(installation: Installation, floor: float) -> list[str]:
    start = time.perf_counter()
    with installation.serving() as server:
        ready = time.perf_counter() - start
        gm, player = installation.sign_in("demo-gm"), installation.sign_in("demo-player")
        times = checks_under_polling(gm, player, seconds=LOAD_SECONDS)
        loaded = Timing.of([each / floor for each in times], None)
        return [
            f"{ready:.1f} s",
            f"{bytes_on_the_wire(gm) / 1000:.1f} kB",
            f"{peak_megabytes(server.pid):.0f} MB",
            f"{loaded.p95:.0f} floors",
        ]


def check_server(installation: Installation) -> Iterator[str]:
    with installation.serving():
        gm, player = installation.sign_in("demo-gm"), installation.sign_in("demo-player")
        bytes_on_the_wire(gm)
        yield "A first visit"
        checks_under_polling(gm, player, seconds=1)
        yield "A check under polling players"


def time_servers(**installations: Installation) -> None:
    with running_floor() as floor:
        columns = [measure_server(each, floor()) for each in installations.values()]
    rows = zip(TARGETS, TARGETS.values(), *columns, strict=True)
    print_table(["", "Target", *installations], list(map(list, rows)))


if __name__ == "__main__":
    with demo(npcs=200, hirelings=20, weeks=52) as sample:
        time_servers(Small=sample)
