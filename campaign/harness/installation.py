"""A throwaway installation, run by the real commands and reached over loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from .answers import succeeded
from .visitor import Visitor

MANAGE = Path(__file__).resolve().parents[2] / "manage.py"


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
        succeeded(visitor.send(path, {}))
        return visitor
