"""Someone who reaches a server over loopback, and keeps its cookies as a browser would."""

import http.client
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import unescape
from http.cookies import SimpleCookie
from urllib.parse import urlencode
from uuid import uuid4

from .answers import Answer, find
from .patterns import DIGEST, POLLED_ADDRESS

Form = Mapping[str, str | Sequence[str] | bytes]  # bytes are a file's


@dataclass
class Visitor:
    """Opens a connection for each request, as the benchmarks' floor does."""

    port: int
    cookies: dict[str, str] = field(default_factory=dict)

    def send(self, path: str, form: Form | None = None, **headers: str) -> Answer:
        """A GET, or with a form a POST. An underscore in a header's name stands for a hyphen."""
        content_type, body = _encode(form or {})
        sent = {name.replace("_", "-"): value for name, value in headers.items()} | {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": content_type,
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
        }
        start = time.perf_counter()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request("GET" if form is None else "POST", path, body, sent)
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        elapsed = time.perf_counter() - start
        new_cookies = {
            name: cookie.value
            for header in response.headers.get_all("Set-Cookie", [])
            for name, cookie in SimpleCookie(header).items()
        }
        self.cookies |= new_cookies
        return Answer(
            status=response.status,
            text=content.decode(errors="replace"),
            milliseconds=elapsed * 1000,
            location=response.getheader("Location", ""),
            messages_cookie=new_cookies.get("messages", ""),
        )

    def htmx(self, path: str, form: Form | None = None, **headers: str) -> Answer:
        """A write is a new press, unless it is given `X_Press`."""
        return self.send(path, form, **{"HX_Request": "true", "X_Press": uuid4().hex} | headers)

    def press(self, path: str, form: Form, *, on: str) -> Answer:
        """A write made on the live page at `on`, so that its answer carries that page's redraw."""
        page = self.send(on)
        digest = re.search(DIGEST, page.text)  # the week's desk has none, and is always redrawn
        return self.htmx(
            path,
            form,
            X_Live=unescape(find(POLLED_ADDRESS, page)),
            X_Digest=digest[1] if digest else "",
        )


def _encode(form: Form) -> tuple[str, bytes]:
    files = {name: value for name, value in form.items() if isinstance(value, bytes)}
    if not files:
        return "application/x-www-form-urlencoded", urlencode(form, doseq=True).encode()
    [(name, content)] = files.items()
    head = f'--edge\r\nContent-Disposition: form-data; name="{name}"; filename="{name}"\r\n\r\n'
    return "multipart/form-data; boundary=edge", head.encode() + content + b"\r\n--edge--\r\n"
