"""A throwaway installation, run by the real commands and reached over loopback."""

import http.client
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
Form = Mapping[str, str | Sequence[str] | bytes]  # bytes are a file's


class Answer(NamedTuple):
    status: int
    text: str
    milliseconds: float
    location: str


@dataclass
class Visitor:
    """Sends one request a connection, as the floor does."""

    port: int
    cookies: dict[str, str] = field(default_factory=dict)

    def send(self, path: str, form: Form | None = None, **headers: str) -> Answer:
        kind, body = _encode(form or {})
        sent = {name.replace("_", "-"): value for name, value in headers.items()} | {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": kind,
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
        elapsed = (time.perf_counter() - start) * 1000
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return Answer(
            response.status,
            content.decode(errors="replace"),
            elapsed,
            response.getheader("Location", ""),
        )

    def htmx(self, path: str, form: Form | None = None, **headers: str) -> Answer:
        """A write is a new press, unless it is given `X_Press`."""
        return self.send(path, form, **{"HX_Request": "true", "X_Press": uuid4().hex} | headers)


def _encode(form: Form) -> tuple[str, bytes]:
    files = {name: value for name, value in form.items() if isinstance(value, bytes)}
    if not files:
        return "application/x-www-form-urlencoded", urlencode(form, doseq=True).encode()
    [(name, content)] = files.items()
    head = f'--edge\r\nContent-Disposition: form-data; name="{name}"; filename="{name}"\r\n\r\n'
    return "multipart/form-data; boundary=edge", head.encode() + content + b"\r\n--edge--\r\n"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def await_server(request: Callable[[], object]) -> None:
    for _ in range(1500):
        try:
            request()
        except OSError:
            time.sleep(0.02)
        else:
            return
    raise RuntimeError("The server did not start.")


class Installation:
    def __init__(self, folder: Path, **environment: str) -> None:
        self.folder = folder
        self.program = [sys.executable, str(MANAGE)]
        self.environment = os.environ | {
            "RETINUE_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "campaign.site.settings",
            "DATABASE_URL": "",
            **environment,
        }
        self.port = free_port()

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=1800
        )

    def output(self, *arguments: object) -> str:
        finished = self.run(*arguments)
        if finished.returncode:
            raise RuntimeError(finished.stderr)
        return finished.stdout

    @contextmanager
    def serving(self) -> Iterator[subprocess.Popen[str]]:
        command = [*self.program, "serve", "--no-browser", f"--port={self.port}"]
        with subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, text=True, start_new_session=True
        ) as server:
            try:
                await_server(lambda: Visitor(self.port).send("/healthz"))
                yield server
            finally:
                server.terminate()

    def sign_in(self, username: str) -> Visitor:
        path = urlsplit(self.output("loginlink", username).strip()).path
        visitor = Visitor(self.port)
        visitor.send(path)
        visitor.send(path, {})
        return visitor
