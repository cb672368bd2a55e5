"""What a browser would send from a page's forms, if nothing were typed."""

from html.parser import HTMLParser
from urllib.parse import urlsplit

Fields = dict[str, list[str]]


class _Forms(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.by_path: dict[str, Fields] = {}
        self.fields: Fields = {}
        self.select = self.textarea = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        name, kind = given.get("name", ""), given.get("type")
        if tag == "form":
            self.fields = {}
            self.by_path.setdefault(urlsplit(given.get("hx-post", "")).path, self.fields)
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in given or self.select not in self.fields:
                self.fields[self.select] = [given["value"]]
        elif tag == "textarea":
            self.textarea = name
        elif tag == "input" and kind in ("checkbox", "radio"):
            if "checked" in given and "disabled" not in given:
                self.fields.setdefault(name, []).append(given.get("value", "on"))
        elif tag == "input" and kind != "file":
            self.fields.setdefault(name, []).append(given.get("value", ""))

    def handle_data(self, data: str) -> None:
        if self.textarea:
            self.fields[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag: str) -> None:
        self.textarea = ""
        if tag == "select":
            self.select = ""


def untouched(page: str, url: str) -> Fields:
    """The fields of the form that htmx would post to that address, if the page has one."""
    forms = _Forms()
    forms.feed(page)
    return forms.by_path.get(urlsplit(url).path, {})
