"""Time every page and fragment that a link leads to, so that none is slow unnoticed."""

import html
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from .installation import Answer, Installation, Visitor
from .pages import demo
from .timing import HOME, KEY, Timing, measure_floor, print_table, succeeded

ROUNDS = 20
TARGETS = {HOME: 20, f"{HOME}retinue/": 20}
LINK = re.compile(r'(href|hx-get)="(/[^"#]*)')
FILE = re.compile(r"^/static/|export|portrait/|\.\w+$")


def reachable(visitor: Visitor) -> Iterator[tuple[str, Callable[[], Answer]]]:
    """One request for each address, counting those that differ only by a key as the same."""
    waiting, seen = deque([("href", HOME)]), set()
    while waiting:
        attribute, path = waiting.popleft()
        route = re.sub(rf"{KEY}|\d+", "…", path.partition("?")[0])
        if route in seen or FILE.search(route):
            continue
        request = partial(visitor.send if attribute == "href" else visitor.htmx, path)
        if (answer := request()).status == 200:
            seen.add(route)
            waiting.extend(LINK.findall(html.unescape(answer.text)))
            yield route, request


def time_links(installation: Installation) -> None:
    floor = measure_floor()
    rows: list[list[object]] = []
    with installation.serving():
        for user in ("demo-gm", "demo-player"):
            for route, request in reachable(installation.sign_in(user)):
                times = [succeeded(request()) for _ in range(ROUNDS)]
                rows.append([user, route, Timing.of(times, floor, TARGETS.get(route, 10))])
    print_table(["As", "Address", "Median / p95"], rows)


if __name__ == "__main__":
    with demo() as sample:
        time_links(sample)
