"""Signing in, joining and starting out. Hashing a password is slow on purpose: it has no target."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from campaign.harness.answers import Answer, find, succeeded
from campaign.harness.forms import untouched
from campaign.harness.installation import Installation
from campaign.harness.patterns import HOME, KEY
from campaign.harness.visitor import Visitor

from .timing import Case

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
        succeeded(invite())
        return gm.htmx(find(rf"({HOME}invitations/{KEY}/revoke/)", gm.send(f"{HOME}party/")), {})

    def invitation() -> str:
        return find(r"(/join/[\w-]+/)", invite())

    def join(visitor: Visitor, name: str = "") -> Answer:
        visitor.send(path := invitation())
        return visitor.send(path, {"username": name or f"z{next(numbers)}", "password": PASSWORD})

    def remove() -> Answer:
        succeeded(join(Visitor(gm.port)))
        last = rf".*({HOME}members/{KEY}/remove/)"
        return gm.htmx(find(last, gm.send(f"{HOME}party/")), {})

    def sign_in(visitor: Visitor) -> Answer:
        visitor.send("/sign-in/")
        return visitor.send("/sign-in/", {"username": "newcomer", "password": PASSWORD})

    def sign_out() -> Answer:
        visitor = Visitor(gm.port)
        succeeded(sign_in(visitor))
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
    newcomer = Visitor(gm.port)
    succeeded(join(newcomer, "newcomer"))
    same = dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD)
    yield Case("`invitation` page", 10, partial(Visitor(gm.port).send, invitation()))
    yield Case("`sign-in` page", 10, partial(Visitor(gm.port).send, next(sign_ins)))
    yield Case("`setup` page", 10, partial(Visitor(gm.port).send, next(setups)))
    yield Case("`setup` write", None, partial(spend, setups))
    yield Case("`invite` write", 10, invite)
    yield Case("`revoke` write", 10, revoke)
    yield Case("`invitation` write", None, lambda: join(Visitor(gm.port)))
    yield Case("`remove-member` write", 10, remove)
    yield Case("`login` write", None, lambda: sign_in(Visitor(gm.port)))
    yield Case("`logout` write", 10, sign_out)
    yield Case("`sign-in` write", 10, partial(spend, sign_ins))
    yield Case("`password` write", None, partial(newcomer.send, "/password/", same))

    fresh = untouched(newcomer.send("/new/").text, "/new/") | {"name": ["Benchmark"]}
    yield Case("`new-campaign` write", 10, partial(newcomer.htmx, "/new/", fresh))
    yield Case("`sample` write", None, partial(newcomer.htmx, "/sample/", {"preset": "d20"}))
    home = succeeded(newcomer.send("/sample/", {"preset": "d20"})).location
    export = newcomer.send(f"{home}export/campaign.json").text.encode()
    yield Case(
        "`import-campaign` write", None, partial(newcomer.htmx, "/import/", {"file": export})
    )
