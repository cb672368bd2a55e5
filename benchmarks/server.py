"""The server as a whole: its start, its memory, a first visit, and a room full of phones.

python -m benchmarks.server
"""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from urllib.request import ProxyHandler, Request, build_opener

from .installation import Installation, Visitor
from .pages import demo
from .timing import DIGEST, HOME, Timing, find, print_table, running_floor, succeeded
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
    paths = [HOME, *re.findall(r'"(/static/[^"]+)"', gm.send(HOME).text)]
    opener = build_opener(ProxyHandler({}))
    requests = (Request(f"http://127.0.0.1:{gm.port}{path}", headers=headers) for path in paths)
    return sum(len(opener.open(request).read()) for request in requests)


def checks_under_polling(gm: Visitor, player: Visitor) -> list[float]:
    """Each phone polls as the page does, while the GM rolls twice a second."""
    stop = Event()

    def phone(number: int) -> None:
        digest = ""
        stop.wait(POLL_SECONDS * number / PHONES)
        for _ in range(LOAD_SECONDS):
            # An address of its own, so that no phone is answered from another's digest.
            answer = player.htmx(f"{HOME}?phone={number}", HX_Target="poller", X_Digest=digest)
            if answer.status != 204:
                digest = find(DIGEST, answer)
            if stop.wait(POLL_SECONDS):
                return

    oda = key_of_oda(gm)
    with ThreadPoolExecutor(PHONES) as pool:
        phones = [pool.submit(phone, number) for number in range(PHONES)]
        times = []
        for _ in range(LOAD_SECONDS * 2):
            times.append(succeeded(roll(gm, "obedience", f"?who={oda}")))
            time.sleep(0.5)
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
        loaded = Timing.of([each / floor for each in checks_under_polling(gm, player)], None)
        return [
            f"{ready:.1f} s",
            f"{bytes_on_the_wire(gm) / 1000:.1f} kB",
            f"{peak_megabytes(server.pid):.0f} MB",
            f"{loaded.p95:.0f} floors",
        ]


def time_servers(**installations: Installation) -> None:
    with running_floor() as floor:
        columns = [measure_server(each, floor()) for each in installations.values()]
    rows = zip(TARGETS, TARGETS.values(), *columns, strict=True)
    print_table(["", "Target", *installations], list(map(list, rows)))


if __name__ == "__main__":
    with demo(npcs=200, hirelings=20, weeks=52) as sample:
        time_servers(Small=sample)
