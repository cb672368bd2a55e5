"""Behind a TLS proxy, and several servers on one PostgreSQL."""

import os
import re
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest

from campaign.harness.installation import Installation
from campaign.harness.visitor import Visitor
from tests.needs import program

NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{outer} ssl;
    ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location / {{
      proxy_pass http://127.0.0.1:{inner};
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-Proto $scheme;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    }}
  }}
}}
"""
CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1"
)


@contextmanager
def tls_proxy(folder, outer, inner):
    subprocess.run(
        [program("openssl"), *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True
    )
    (folder / "nginx.conf").write_text(NGINX.format(outer=outer, inner=inner))
    with subprocess.Popen(
        [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    ) as nginx:
        try:
            for _ in range(250):
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", outer)):
                        break
                time.sleep(0.02)
            yield ssl.create_default_context(cafile=folder / "cert.pem")
        finally:
            nginx.terminate()


def test_signing_in_through_a_tls_proxy(installation, tmp_path):
    outer = Installation(tmp_path).port
    url = installation.environment["RETINUE_URL"] = f"https://127.0.0.1:{outer}"
    assert "no issues" in installation.output("check", "--deploy", "--fail-level=WARNING")
    installation.output("demo", "--weeks=1")
    link, jar = installation.output("loginlink", "demo-gm").strip(), CookieJar()
    with installation.serving(), tls_proxy(tmp_path, outer, installation.port) as tls:
        browser = build_opener(
            ProxyHandler({}), HTTPSHandler(context=tls), HTTPCookieProcessor(jar)
        )
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.open(link).read().decode())[
            1
        ]
        form = urlencode({"csrfmiddlewaretoken": token}).encode()
        with browser.open(Request(link, form, {"Origin": url})) as page:
            assert "The Salt Road" in page.read().decode()
            assert "max-age" in page.headers["Strict-Transport-Security"]
        assert {cookie.name: cookie.secure for cookie in jar} == {
            "csrftoken": True,
            "sessionid": True,
        }
        assert Visitor(installation.port).send("/").status == 301


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="It needs PostgreSQL.")
def test_servers_that_start_together_share_one_database(installation, tmp_path):
    shared = {
        "DATABASE_URL": installation.environment["DATABASE_URL"],
        "RETINUE_SECRET_KEY": "k" * 50,
    }
    servers = [Installation(tmp_path / folder, **shared) for folder in ("one", "one", "two")]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        list(pool.map(lambda server: stack.enter_context(server.serving()), servers))
        servers[0].output("demo", "--weeks=1")
        cookies = servers[0].sign_in("demo-gm").cookies
        first, second, third = (Visitor(server.port, cookies) for server in servers)
        digest = re.search(r'data-digest="(\w+)"', third.send("/c/demo/").text)[1]
        for visitor in (first, second):
            visitor.htmx("/c/demo/party/new/", {"name": "Newcomer"}, X_Press="the same")
        polled = third.htmx("/c/demo/", HX_Target="poller", X_Digest=digest)
        assert polled.text.count("Newcomer joined") == 1
