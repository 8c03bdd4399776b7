"""What every screen gets from the shell and the shared components."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MODULES = {
    "dom": "lib/dom",
    "controls": "components/controls",
    "dialog": "components/dialog",
    "awake": "lib/awake",
    "shrink": "lib/shrink",
    "drafts": "lib/drafts",
    "latest": "components/latest",
    "names": "lib/names",
    "api": "lib/api",
    "router": "lib/router",
    "sound": "lib/sound",
}


def run(page, script, value=None):
    """Run `script` with the page's own modules, and `stage`, an element to draw on."""
    imports = "".join(f'const {n} = await import("/static/{p}.js");' for n, p in MODULES.items())
    stage = 'const stage = document.querySelector("#screen > div"), {h, fill} = dom;'
    return page.evaluate(f"async (value) => {{ {imports} {stage} {script} }}", value)


@pytest.fixture
def blank(page):
    page.goto("/#/nowhere")
    expect(page.get_by_text("Nothing here")).to_be_visible()
    return page


def double_tap(page, control):
    control.click(trial=True)
    box = control.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("second", ["Pass doll", "End turn"])
def test_a_double_tap_does_not_press_the_button_that_comes_next(blank, second):
    script = """window.taps = [];
        const draw = (label) => fill(stage, controls.button(label, () => {
          taps.push(label); draw(value); }));
        draw("End turn");"""
    run(blank, script, second)
    double_tap(blank, blank.get_by_role("button", name="End turn"))
    assert blank.evaluate("taps") == ["End turn"]
    blank.get_by_role("button", name=second).click()
    assert blank.evaluate("taps") == ["End turn", second]


def test_a_tap_meant_for_a_button_that_moved_presses_no_other(blank):
    script = """window.taps = [];
        window.draw = (names) => fill(stage, names.map((name) =>
          controls.button(name, () => taps.push(name))));
        draw(["Al", "Bo", "Cy"]);"""
    run(blank, script)
    bo = blank.get_by_role("button", name="Bo")
    bo.click(trial=True)
    box = bo.bounding_box()
    blank.evaluate("addEventListener('pointermove', () => draw(['Bo', 'Cy']), {once: true})")
    blank.mouse.click(box["x"] + 20, box["y"] + 20)
    assert blank.evaluate("taps") == []


@pytest.mark.parametrize(
    ("change", "pressed"),
    [
        ("stage.style.translate = '0 -10px'; dispatchEvent(new Event('scroll'))", ["Al", "Bo"]),
        ("draw(['Al', 'Bo'])", ["Al", "Bo"]),
        ("draw(['Al', 'Cy'])", ["Al"]),
        ("stage.querySelector('button + button').textContent = 'Cy'", ["Al"]),
    ],
    ids=["scrolled", "drawn anew", "replaced", "renamed"],
)
def test_a_press_counts_while_its_button_stays_under_it(blank, change, pressed):
    script = f"""window.taps = [];
        const draw = (names) => fill(stage, h("div", {{style: {{display: "grid"}}}},
          names.map((name) => controls.button(name, () => taps.push(name)))));
        draw(["Al", "Bo"]);
        window.change = () => {{
          stage.querySelector("button").click();  // so soon after a tap, a scroll is the page's own
          {change}; }};"""
    run(blank, script)
    blank.get_by_role("button", name="Bo").hover()
    blank.mouse.down()
    blank.evaluate("change()")
    blank.mouse.up()
    assert blank.evaluate("taps") == pressed


def test_a_button_that_is_folded_away_swallows_no_tap(blank):
    script = """window.taps = [];
        const folded = document.createElement("details");
        const draw = (label) => fill(folded, controls.button(label, () => {}));
        fill(stage, folded, controls.button("Remove", () => taps.push("Remove")));
        draw("Load");
        addEventListener("pointerup", () => draw("Reset"));"""
    run(blank, script)
    blank.get_by_role("button", name="Remove").click(position={"x": 20, "y": 10})
    assert blank.evaluate("taps") == ["Remove"]


def test_a_button_that_stays_takes_quick_taps(blank):
    run(blank, 'fill(stage, controls.stepper({label: "Djinn"}))')
    double_tap(blank, blank.get_by_role("button", name="More"))
    expect(blank.get_by_role("spinbutton")).to_have_value("2")


def test_typed_fields_outlast_a_reload_until_they_are_dropped(blank):
    script = """const form = h("div", controls.field("Name", h("input")),
          controls.toggle("Short", false),
          controls.segmented({label: "Pace", options: [[1, "Slow"], [2, "Fast"]], value: 1}));
        window.kept = drafts.keepFields("trial", form);
        fill(stage, form);"""

    def reopen():
        blank.reload()
        expect(blank.get_by_text("Nothing here")).to_be_visible()
        run(blank, script)

    run(blank, script)
    blank.get_by_label("Name").fill("Spring Cup")
    blank.get_by_label("Short").check()
    blank.get_by_label("Fast").check()
    reopen()
    expect(blank.get_by_label("Name")).to_have_value("Spring Cup")
    expect(blank.get_by_label("Short")).to_be_checked()
    expect(blank.get_by_label("Fast")).to_be_checked()
    blank.evaluate("kept.drop()")
    reopen()
    expect(blank.get_by_label("Name")).to_have_value("")


def test_back_closes_one_sheet_at_a_time_and_then_leaves(blank):
    run(blank, 'router.go("#/elsewhere"); for (const name of "AB") dialog.sheet(name, () => name);')
    for left in (1, 0):
        blank.go_back()
        expect(blank.locator("dialog")).to_have_count(left)
        assert blank.url.endswith("#/elsewhere")
    run(blank, 'dialog.sheet("C", () => "C");')
    blank.get_by_role("button", name="Close").click()
    blank.go_back()
    blank.wait_for_url("**/#/nowhere")


def test_back_and_reload_keep_the_place(page):
    page.set_viewport_size({"width": 390, "height": 500})
    page.goto("/")
    page.get_by_role("link", name="More games").scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    assert place > 0
    page.get_by_role("link", name="More games").click()
    expect(page.get_by_role("link", name="Play Voodoo")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        page.wait_for_function("(place) => scrollY === place", arg=place)


def test_a_guarded_screen_asks_before_a_link_or_back_leaves_it(page):
    screen = """export const render = (root, route) => {
      route.guard(() => "this run"); root.append("Under way"); };"""
    page.route(
        "**/screens/faces.js", lambda r: r.fulfill(body=screen, content_type="text/javascript")
    )
    page.goto("/#/nowhere")
    page.goto("/#/faces")
    expect(page.get_by_text("Under way")).to_be_visible()
    for leave in (page.go_back, page.get_by_role("link", name="Home").click):
        leave()
        page.get_by_role("button", name="Keep").click()
        expect(page.get_by_text("Under way")).to_be_visible()
        assert page.url.endswith("#/faces")
    page.go_back()
    page.get_by_role("button", name="Yes, lose that").click()
    expect(page.get_by_text("Nothing here")).to_be_visible()


def test_a_toast_follows_only_the_action_that_made_it(blank):
    run(blank, 'dialog.toast("Saved.", {kind: "bad"}); router.go("#/elsewhere");')
    expect(blank.locator(".toast")).to_be_visible()
    blank.get_by_role("link", name="Go home").click()
    assert blank.locator(".toast").count() == 0


def test_a_failed_or_overtaken_answer_never_stays(blank):
    script = """const answers = [
          async () => "first",
          () => dom.pause(200).then(() => "slow"),
          () => Promise.reject(new Error("No answer.")),
        ];
        const answer = latest.liveAnswer(() => answers.shift()());
        fill(stage, answer);
        await answer.update();
        await Promise.all([answer.update(), answer.update()]);
        return answer.textContent;"""
    assert run(blank, script) == "No answer.Try again"


def test_short_names_fit_and_stay_distinct(blank):
    def short(names, room=6):
        return run(blank, "return names.shortNames(...value)", [names, room])

    assert short(["Christopher", "Christina", "Bo"]) == ["Ch…oph", "Ch…ina", "Bo"]
    assert short(["Anna Smith", "Benedict"]) == ["Anna", "Bened…"]
    assert short(["👩‍👩‍👧" * 7]) == ["👩‍👩‍👧" * 5 + "…"]
    for names in (["Sam", "Sam"], ["Player 10", "Player 11", "Player 1"], ["Ann Lee", "Ann Lim"]):
        assert len(set(short(names))) == len(names)
        assert max(map(len, short(names))) <= 6


def test_a_silent_laptop_is_given_up_on_without_abort_signal_timeout(blank):
    blank.route("**/v1/games", lambda route: None)
    script = """delete AbortSignal.timeout;
        return api.api.get("/v1/games", null, {signal: api.timeout(50)}).catch((e) => e.code);"""
    assert run(blank, script) == "offline"


def test_the_end_of_the_time_shows_on_a_muted_phone(blank):
    script = 'sound.play("time"); return document.querySelector("[role=alert]").textContent;'
    assert run(blank, script) == "Time!"


SHRINK = """
    const canvas = h("canvas", { width: 2400, height: 300 }), pen = canvas.getContext("2d");
    const noise = pen.createImageData(2400, 300);
    noise.data.forEach((_, i) => (noise.data[i] = i % 4 === 3 ? 255 : Math.random() * 100));
    pen.putImageData(noise, 0, 0);
    const photo = await new Promise((done) => canvas.toBlob(done));
    const isShrunk = async () => (await shrink.shrunk(photo)) !== photo;
    const outcomes = [await isShrunk()];
    const { toBlob } = HTMLCanvasElement.prototype;
    const stripes = h("canvas", { width: 64, height: 64 });
    Object.assign(stripes.getContext("2d"), { fillStyle: "#e9c" }).fillRect(0, 0, 48, 64);
    HTMLCanvasElement.prototype.toBlob = (...given) => toBlob.apply(stripes, given);
    outcomes.push(await isShrunk());
    CanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) => ({
        data: new Uint8ClampedArray(4 * width * height).fill(255),
    });
    return [...outcomes, await isShrunk()];
"""


def test_a_browser_that_guards_its_canvas_or_wake_lock_is_worked_with(blank):
    assert run(blank, SHRINK) == [True, False, False], "a scrambled photo is sent whole instead"
    script = """
        window.asked = 0;
        navigator.wakeLock.request = async () => {
            if (++window.asked === 1) throw new DOMException("no tap", "NotAllowedError");
            return new EventTarget();
        };
        awake.keepAwake(new AbortController().signal);
    """
    run(blank, script)
    for _ in range(2):
        blank.get_by_text("Nothing here").click()
        assert blank.evaluate("window.asked") == 2, "asked again at the next tap, and then held"
