"""A real server on loopback, and the system's Chromium at the size of a phone."""

import os
import shutil
import socket
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
import uvicorn

from magicfold.api.http.app import create_app
from tests.api.signing_in import SIGNED_IN, TOKEN

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
BROWSER_FLAGS = ("--disable-gpu", "--disable-background-networking", "--disable-component-update")
PATIENCE_SECONDS = 45
AXE_FAULTS = """axe.run({resultTypes: ["violations"]}).then(({violations}) =>
  violations.flatMap(({id, nodes}) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`)))"""


@dataclass
class Server:
    url: str
    data: Path


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path / "data")


@pytest.fixture
def server(app):
    listener = socket.create_server(("127.0.0.1", 0))
    runner = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
    thread = threading.Thread(target=runner.run, args=([listener],), daemon=True)
    thread.start()
    while not runner.started:
        assert thread.is_alive(), "the server did not start"
        time.sleep(0.02)
    yield Server(f"http://127.0.0.1:{listener.getsockname()[1]}", app.state.data)
    runner.should_exit = True
    thread.join(PATIENCE_SECONDS)


@pytest.fixture
def laptop(server):
    hooks = {"response": [lambda answer: answer.raise_for_status()]}
    with httpx.Client(
        base_url=f"{server.url}/v1",
        headers=SIGNED_IN,
        timeout=60,
        trust_env=False,
        event_hooks=hooks,
    ) as client:
        yield client


@pytest.fixture(scope="module")
def browser(missing):
    """One for each module: while Playwright runs, it holds the thread's event loop."""
    from playwright import sync_api

    path = os.environ.get("MAGICFOLD_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSER_NAMES)), None
    )
    if path is None:
        missing("Chromium on PATH, or its path in MAGICFOLD_CHROMIUM")
    sync_api.expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, server):
    """Open another device, the organizer's unless `signed_in` is false.

    A script error, or a request to another host, fails the test.
    """
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith((server.url, "data:", "blob:")):
            faults.append(f"asked another host for {request.url}")

    def note_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(width=390, height=844, signed_in=True, **options):
        options = {"reduced_motion": "reduce", "has_touch": width < 700, **options}
        context = browser.new_context(
            base_url=server.url, viewport={"width": width, "height": height}, **options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        if signed_in:
            assert context.request.post("/v1/session", data={"token": TOKEN}).ok
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", note_request)
        page.on("console", note_console)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def axe_source(root, missing):
    """The text of axe-core, for `page.evaluate`, which the page's CSP does not stop."""
    path = root / ".ci" / "node" / "node_modules" / "axe-core" / "axe.min.js"
    if not path.exists():
        missing("axe-core: run npm ci --prefix .ci/node")
    return path.read_text(encoding="utf-8")


def axe_faults(page, source):
    """Run axe-core in a world of its own, where a test's stopped clock does not stop it."""
    session = page.context.new_cdp_session(page)
    frame = session.send("Page.getFrameTree")["frameTree"]["frame"]["id"]
    world = session.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": "axe"})
    options = {
        "contextId": world["executionContextId"],
        "awaitPromise": True,
        "returnByValue": True,
    }

    def evaluate(script):
        return session.send("Runtime.evaluate", {"expression": script, **options})["result"][
            "value"
        ]

    if not evaluate("'axe' in window"):
        evaluate(f"{source}\n;true")
    faults = evaluate(AXE_FAULTS)
    session.detach()
    assert isinstance(faults, list), "axe-core did not run"
    return faults


@pytest.fixture
def shot(axe_source):
    """Check that nothing sticks out sideways and that axe-core finds no fault.

    It also keeps a screenshot, if MAGICFOLD_SHOTS is a folder.
    """

    faults = []

    def take(page, name, *, full_page=True):
        page.locator(".screen-loading").wait_for(state="detached")
        if folder := os.environ.get("MAGICFOLD_SHOTS"):
            whole = full_page and page.locator("dialog[open]").count() == 0
            page.screenshot(path=Path(folder) / f"{name}.png", full_page=whole)
        overflow = page.evaluate("document.documentElement.scrollWidth - window.innerWidth")
        assert overflow <= 0, f"{name} is {overflow} px wider than the screen"
        faults.extend(f"{name}: {fault}" for fault in axe_faults(page, axe_source))

    yield take
    assert not faults, "\n".join(["axe-core found:", *faults])
