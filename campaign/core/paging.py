"""Pages of a long list, without counting it: a count would grow with the campaign's history."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from django.http import HttpRequest

Listed = TypeVar("Listed")
Listed_co = TypeVar("Listed_co", covariant=True)


class Sliceable(Protocol[Listed_co]):
    def __getitem__(self, span: slice, /) -> Iterable[Listed_co]: ...


@dataclass
class Page(Generic[Listed]):
    items: list[Listed]
    number: int
    has_next: bool
    back_url: str = ""
    onward_url: str = ""


def page_of(
    rows: Sliceable[Listed], request: HttpRequest, size: int, name: str = "page"
) -> Page[Listed]:
    """A second list on the same page takes another `name` for its page number."""
    asked = request.GET.get(name, "")
    number = max(int(asked), 1) if asked.isdecimal() and len(asked) < 7 else 1
    start = (number - 1) * size
    items = list(rows[start : start + size + 1])

    def url_of(other: int) -> str:
        query = request.GET.copy()
        query[name] = str(other)
        return f"?{query.urlencode()}"

    return Page(items[:size], number, len(items) > size, url_of(number - 1), url_of(number + 1))
