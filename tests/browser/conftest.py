"""A real browser, and Jupyter servers for it to visit."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, suppress
from typing import NamedTuple

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
THIS_MACHINE = ("http://127.0.0.1:", "http://localhost:")
TOKEN = "for-tests"


def unavailable(reason):
    if os.environ.get("FDA_REQUIRE_BROWSER") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright's event loop would get in the way of other tests."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        unavailable("there is no Chromium or Chrome on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("Playwright is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A fresh tab that reaches this machine only."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(60_000)
    context.route(
        lambda url: url.startswith("http") and not url.startswith(THIS_MACHINE),
        lambda route: route.abort(),
    )
    yield context.new_page()
    context.close()


class Server(NamedTuple):
    address: str

    def url(self, path):
        """A page's address, with the token that logs the browser in."""
        return f"{self.address}/{path}?token={TOKEN}"


@pytest.fixture
def jupyter(tmp_path_factory):
    """`jupyter(folder)` starts JupyterLab there, with settings of its own, until the test ends."""

    def start(folder):
        own = tmp_path_factory.mktemp("jupyter")
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        options = {
            "ServerApp.ip": "127.0.0.1",
            "ServerApp.port": port,
            "ServerApp.port_retries": 0,
            "IdentityProvider.token": TOKEN,
            "LabApp.news_url": "",
            "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        }
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
            + [f"--{name}={value}" for name, value in options.items()],
            cwd=folder,
            env={**os.environ, "JUPYTER_CONFIG_DIR": str(own), "JUPYTER_RUNTIME_DIR": str(own)},
            stdout=servers.enter_context((own / "log").open("w")),
            stderr=subprocess.STDOUT,
        )
        servers.callback(server.wait)
        servers.callback(server.kill)
        address = f"http://127.0.0.1:{port}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 90
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), direct.open(f"{address}/api", timeout=5):
                return Server(address)
            time.sleep(0.2)
        pytest.fail(f"Jupyter did not start:\n{(own / 'log').read_text(encoding='utf-8')}")

    with ExitStack() as servers:
        yield start
