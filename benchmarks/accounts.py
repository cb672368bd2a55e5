"""Signing in, joining and starting out. Hashing a password is slow on purpose: it has no target."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from .forms import untouched
from .installation import Answer, Installation, Visitor
from .timing import HOME, KEY, Case, find

PASSWORD = "a long road north"
ISSUE_LINKS = """
from campaign.core.services.links import issue_link
user = User.objects.get(username="newcomer")
print(*(issue_link(purpose=Link.Purpose.{}, user=user) for _ in range({})))
"""


def account_cases(installation: Installation, gm: Visitor) -> Iterator[Case]:
    numbers = count()

    def stranger_at(path: str) -> Visitor:
        (visitor := Visitor(gm.port)).send(path)
        return visitor

    def invite() -> Answer:
        return gm.htmx(f"{HOME}invitations/new/", {"role": "player"})

    def revoke() -> Answer:
        invite()
        return gm.htmx(find(rf"({HOME}invitations/{KEY}/revoke/)", gm.send(f"{HOME}party/")), {})

    def invitation() -> str:
        return find(r"(/join/[\w-]+/)", invite())

    def join(visitor: Visitor, name: str = "") -> Answer:
        visitor.send(path := invitation())
        return visitor.send(path, {"username": name or f"z{next(numbers)}", "password": PASSWORD})

    def remove() -> Answer:
        join(Visitor(gm.port))
        last = rf".*({HOME}members/{KEY}/remove/)"
        return gm.htmx(find(last, gm.send(f"{HOME}party/")), {})

    def sign_in(visitor: Visitor) -> Answer:
        visitor.send("/sign-in/")
        return visitor.send("/sign-in/", {"username": "newcomer", "password": PASSWORD})

    def sign_out() -> Answer:
        sign_in(visitor := Visitor(gm.port))
        return visitor.send("/sign-out/", {})

    def one_time_links(purpose: str, at_once: int) -> Iterator[str]:
        while True:
            yield from installation.output(
                "shell", "-v0", "-c", ISSUE_LINKS.format(purpose, at_once)
            ).split()

    def spend(links: Iterator[str]) -> Answer:
        account = {"username": f"z{next(numbers)}", "password": PASSWORD} if links is setups else {}
        return stranger_at(path := next(links)).send(path, account)

    # The first account spends every setup link.
    sign_ins, setups = one_time_links("SIGN_IN", 40), one_time_links("SETUP", 1)
    join(newcomer := Visitor(gm.port), "newcomer")
    same = dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD)
    yield "`invitation` page", 10, partial(Visitor(gm.port).send, invitation())
    yield "`sign-in` page", 10, partial(Visitor(gm.port).send, next(sign_ins))
    yield "`setup` page", 10, partial(Visitor(gm.port).send, next(setups))
    yield "`setup` write", None, partial(spend, setups)
    yield "`invite` write", 10, invite
    yield "`revoke` write", 10, revoke
    yield "`invitation` write", None, lambda: join(Visitor(gm.port))
    yield "`remove-member` write", 10, remove
    yield "`login` write", None, lambda: sign_in(Visitor(gm.port))
    yield "`logout` write", 10, sign_out
    yield "`sign-in` write", 10, partial(spend, sign_ins)
    yield "`password` write", None, partial(newcomer.send, "/password/", same)

    fresh = untouched(newcomer.send("/new/").text, "/new/") | {"name": ["Benchmark"]}
    yield "`new-campaign` write", 10, partial(newcomer.htmx, "/new/", fresh)
    yield "`sample` write", None, partial(newcomer.htmx, "/sample/", {"preset": "d20"})
    home = newcomer.send("/sample/", {"preset": "d20"}).location
    export = newcomer.send(f"{home}export/campaign.json").text.encode()
    yield "`import-campaign` write", None, partial(newcomer.htmx, "/import/", {"file": export})
