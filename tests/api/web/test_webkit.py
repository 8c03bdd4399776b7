"""The page's main flows in WebKit, the engine of every browser on an iPhone.

Playwright drives only its own build of WebKit, so these tests speak WebDriver to the system's.
"""

import base64
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.api.signing_in import SIGNED_IN, TOKEN
from tests.api.web.conftest import PATIENCE_SECONDS

NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
delete AbortSignal.timeout;  // As in Safari 15.
delete AbortSignal.any;
"""
# The shown element that fits a selector and starts with a name, within the open sheet if any.
FIND = """
const [selector, name] = arguments;
if (document.querySelector("[data-settling]")) return null;
const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
const found = [...scope.querySelectorAll(selector)].find((one) => {
    const picture = one.querySelector("[aria-label], [alt]");
    const pictured = picture?.getAttribute("aria-label") ?? picture?.alt ?? "";
    const label = one.getAttribute("aria-label") ?? (one.textContent || pictured);
    const isReady = (one.getClientRects().length || one.type === "file") && !one.disabled;
    return isReady && label.trim().startsWith(name);
});
found?.scrollIntoView({ block: "center", behavior: "instant" });
return found;
"""


def eventually(attempt, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := attempt()):
        assert time.monotonic() < deadline, what()
        time.sleep(0.1)
    return result


class WebKit:
    def __init__(self, driver):
        self.driver = driver
        wanted = {"capabilities": {"alwaysMatch": {"unhandledPromptBehavior": "accept"}}}
        started = driver.post("/session", json=wanted).raise_for_status()
        self.session = f"/session/{started.json()['value']['sessionId']}"

    def send(self, command, **body):
        answer = self.driver.post(f"{self.session}/{command}", json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script, *arguments):
        return self.send("execute/sync", script=script, args=arguments)

    def go(self, address):
        self.run("location.hash = arguments[0]", address)

    def text(self):
        return self.run("return document.body.innerText + '\\n' + window.faults")

    def find(self, selector, name=""):
        found = eventually(
            lambda: self.run(FIND, selector, name), lambda: f"No {selector} {name}: {self.text()}"
        )
        return f"element/{next(iter(found.values()))}"

    def press(self, name, selector="button, a"):
        def click():
            path = f"{self.session}/{self.find(selector, name)}/click"
            return self.driver.post(path, json={}).is_success  # Not if it was just drawn anew.

        eventually(click, lambda: f"Cannot press {name}: {self.text()}")

    def enter(self, selector, text):
        self.send(f"{self.find(selector)}/value", text=str(text))

    def shot(self, name):
        if folder := os.environ.get("MAGICFOLD_SHOTS"):
            picture = self.driver.get(f"{self.session}/screenshot").json()["value"]
            Path(folder, f"webkit-{name}.png").write_bytes(base64.b64decode(picture))
        overflow = self.run("return document.documentElement.scrollWidth - innerWidth")
        assert overflow <= 0, f"{name} is {overflow} px wider than the screen"


@pytest.fixture(scope="module")
def webkit_browser(missing, tmp_path_factory):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing("WebKitWebDriver and xvfb-run: on Debian, webkit2gtk-driver, xvfb and xauth")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path_factory.mktemp("webkit")),
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    command = ["xvfb-run", "-a", "-s", "-screen 0 800x1000x24", "WebKitWebDriver", f"--port={port}"]
    with ExitStack() as stack:
        process = subprocess.Popen(command, env=environment, start_new_session=True)
        stack.enter_context(process)
        stack.callback(os.killpg, process.pid, signal.SIGTERM)
        options = {"timeout": 2 * PATIENCE_SECONDS, "trust_env": False}
        transport = httpx.HTTPTransport(retries=8)  # While the driver starts.
        driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=transport, **options)
        browser = WebKit(stack.enter_context(driver))
        stack.callback(driver.delete, browser.session)
        browser.send("window/rect", width=390, height=900)
        yield browser


@pytest.fixture
def webkit(webkit_browser, server):
    """The home screen. A script error fails the test."""
    webkit_browser.send("url", url=f"{server.url}/#/join/{TOKEN}")
    eventually(lambda: webkit_browser.run("return location.hash") == "#/", webkit_browser.text)
    webkit_browser.run(NOTE_FAULTS)
    webkit_browser.find("#tabs a", "Home")
    yield webkit_browser
    assert webkit_browser.run("return window.faults") == []
    webkit_browser.driver.delete(f"{webkit_browser.session}/cookie")


@pytest.fixture
def photo_file(fold_photo, tmp_path):
    (path := tmp_path / "fold.jpg").write_bytes(fold_photo.jpeg)
    return path


def tap_card(webkit, icons):
    for icon in icons:
        webkit.press(icon, "dialog [aria-label=Icons] button")
    webkit.press("Use this card")


def test_a_photo_is_judged_and_its_fold_taught(webkit, fold_photo, photo_file):
    webkit.find("input[type=file]")
    webkit.shot("home")
    webkit.enter("input[type=file]", photo_file)
    tap_card(webkit, fold_photo.icons)
    webkit.find(".verdict-word", "Match")
    webkit.shot("verdict")
    webkit.press("Show me how")
    webkit.find(".lesson-sentence", "Step 1")
    webkit.shot("lesson")
    cell = webkit.run(
        "return document.querySelector('.patch .entry').getBoundingClientRect().toJSON()"
    )
    assert cell["height"] == pytest.approx(cell["width"], abs=1)


def test_a_race_is_claimed_timed_and_checked(webkit):
    webkit.go("#/race")
    webkit.press("Start the race")
    webkit.press("Reveal the cards")
    webkit.press("", ".offers > :nth-child(1) .claim-button:enabled")
    webkit.find("[role=timer]")
    webkit.shot("race")
    webkit.press("", ".offers > :nth-child(2) .claim-button:enabled")
    webkit.press("Match")
    webkit.shot("race-checked")


def test_a_judge_joins_rules_on_a_photo_and_sends_a_result(webkit, server, fold_photo, photo_file):
    with httpx.Client(
        base_url=f"{server.url}/v1", headers=SIGNED_IN, timeout=60, trust_env=False
    ) as laptop:
        laptop.post("/events", json={"name": "Cup", "players": list("ABCD"), "seed": 1})
        laptop.post("/events/cup/rounds", json={}).raise_for_status()
        laptop.post("/events/cup/cards", json={"cards": [fold_photo.card], "carpet": 2})
        webkit.driver.delete(f"{webkit.session}/cookie")
        webkit.go(f"#/join/{laptop.post('/access/links', json={'role': 'judge'}).json()['token']}")
        webkit.enter("form input", "Jo")
        webkit.press("Join", "form button")
        webkit.press("", ".table-card")
        webkit.find(".place-tap")
        webkit.enter("input[type=file]", photo_file)
        webkit.press("", ".card-choice")
        webkit.find(".verdict-word", "Match")
        webkit.shot("ruling")
        webkit.press("Done")
        for seat in range(1, 4):
            webkit.find(".place-tap")
            webkit.run("document.querySelectorAll('.place-tap')[arguments[0]].click()", seat)
        webkit.press("Send the result")

        def reports():
            return laptop.get("/events/cup").json()["rounds"][0]["tables"][0]["reports"]

        (report,) = eventually(reports, webkit.text)
        assert (report["places"], report["author"]) == ([4, 1, 2, 3], "Jo")


def test_every_script_loads(webkit, root):
    """One piece of syntax that an engine lacks takes a whole screen with it."""
    web = root / "api" / "web"
    scripts = [f"/static/{file.relative_to(web).as_posix()}" for file in web.rglob("*.js")]
    loading = """
    const [scripts, done] = arguments;
    const load = (path) => import(path).then(() => [], (error) => [`${path}: ${error}`]);
    Promise.all(scripts.map(load)).then((faults) => done(faults.flat()));
    """
    modules = [path for path in scripts if not path.startswith("/static/docs/")]
    assert webkit.send("execute/async", script=loading, args=[modules]) == []
