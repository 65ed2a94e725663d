import gc
import os
import signal
from urllib.parse import urlsplit

import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from companion.storage.journal import Journal
from companion.table.table import Table
from tests.support import precompiled
from tests.support.games import GAMES
from tests.support.pages.browser import PLAIN_HTTP_HOST
from tests.support.pages.chromium import chromium_path
from tests.support.server import Server

pytest.register_assert_rewrite(
    "tests.support.pages.access", "tests.conformance", "tests.promises.kills"
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# On a Pi, no test may drive the real pins.
os.environ["GPIOZERO_PIN_FACTORY"] = "mock"

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A shell's background job ignores Ctrl+C, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The camera gives way to all else. Tests fill every core, so they step down to just above it.
os.nice(max(0, 18 - os.nice(0)))

# A worker holds every test module, and would search all of that for garbage again and again.
gc.set_threshold(20_000, 20, 50)

PATIENCE_MS = 30_000


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory):
    os.environ[precompiled.FOLDER] = str(tmp_path_factory.mktemp("templates"))
    precompiled.keep_templates()


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "default-data"))
    # Whether the model that reads print is installed makes no difference, but to who asks for it.
    monkeypatch.setenv("COMPANION_READER", str(tmp_path / "no-reader"))


@pytest.fixture
def reader(_own_data_folder, monkeypatch):
    from tests.support.cameras.reader import reader_at_hand

    monkeypatch.delenv("COMPANION_READER")
    with reader_at_hand():
        yield


@pytest.fixture
def journal(tmp_path):
    with Journal(tmp_path / "data", GAMES) as opened:
        yield opened


@pytest.fixture
def table(journal):
    return Table(journal)


@pytest.fixture
def run_server(tmp_path):
    """`run_server("serve", "--dice", port)`, with its data in `tmp_path / "data"`."""
    servers = []

    def run(*arguments, **options):
        servers.append(Server(tmp_path / "data", *arguments, **options))
        return servers[-1]

    yield run
    for server in servers:
        server.stop()
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def server(run_server):
    return run_server("serve")


@pytest.fixture
def deck_drawn(tmp_path):
    """Spares a demo its first start's drawing, which the README's test goes through."""
    # Not at the top: NumPy reads OPENBLAS_NUM_THREADS as it loads.
    from tests.support.cameras.camera import copy_practice_deck

    for data in ("data", "default-data"):
        copy_practice_deck(tmp_path / data / "virtual")


@pytest.fixture(scope="session")
def browser():
    path = chromium_path()
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("NO CHROMIUM: install it, or set CHROMIUM to its path")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path,
            args=["--disable-gpu", f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1"],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """`open_page(link, width, height)`, each a device of its own.

    A script's error fails the test, and so does a request to anywhere but the link's host.
    """
    devices, errors = [], []

    def complain(message):
        # The browser also logs each refusal, and each try at a server that is away.
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def open_one(link, width=1024, height=768, **options):
        options = {"reduced_motion": "reduce", **options}
        devices.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = devices[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", complain)
        ours = (f"http://{urlsplit(link).netloc}/", "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(ours) or errors.append(sent.url))
        page.goto(link)
        return page

    yield open_one
    for device in devices:
        device.close()
    assert errors == []
