"""Judging photos, the live camera and enrollment, in a real browser."""

import base64
import io
import re

import pytest
from PIL import Image

from magicfold.own_layout import OWN_LAYOUT
from tests.api.web.steps import give, press

expect = pytest.importorskip("playwright.sync_api").expect

ORIENTATION = 0x0112

# A camera that films one still picture.
CAMERA = """navigator.mediaDevices.getUserMedia = async () => {
    const picture = Object.assign(new Image(), { src: "data:image/jpeg;base64,%s" });
    await picture.decode();
    const { width, height } = picture;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    setInterval(() => canvas.getContext("2d").drawImage(picture, 0, 0), 200);
    return (window.filming = canvas.captureStream());
}"""


def tap_card(page, entries):
    sheet = page.get_by_role("dialog", name="Which card?")
    for entry in entries:
        press(sheet.get_by_role("group", name="Icons"), entry)
    press(sheet, "Use this card")


def choose_card(page, entries):
    page.goto("/#/judge")
    press(page, "Choose a card")
    tap_card(page, entries)


def verdict(page):
    return page.locator(".verdict-word")


def test_a_photo_from_the_first_screen_is_judged_and_a_cell_corrected(page, shot, fold_photo):
    page.goto("/")
    give(page, "Take a photo", fold_photo.jpeg)
    tap_card(page, fold_photo.icons)
    expect(verdict(page)).to_have_text("Match")
    expect(page.locator(".photo-layer polygon.met")).to_have_count(4)
    expect(page.get_by_role("img", name="The photo of the fold")).to_be_visible()
    shot(page, "photo-match")

    page.get_by_role("button", name=f"Cell 1: {fold_photo.icons[0]}").click()
    press(page.get_by_role("dialog"), fold_photo.icons[1])
    expect(verdict(page)).to_have_text("Retake")
    expect(page.locator(".verdict")).to_contain_text("1 cell named by a person")


def test_an_unsure_cell_gives_at_most_n_djinn_until_it_is_tapped(
    page, shot, fold_photo, doubt_first_cell
):
    doubt_first_cell(
        next(str(icon) for icon in OWN_LAYOUT.icons if str(icon) not in fold_photo.icons)
    )
    choose_card(page, fold_photo.icons)
    give(page, "Take a photo", fold_photo.jpeg)
    expect(verdict(page)).to_have_text("Retake")
    shot(page, "photo-unsure")
    page.get_by_role("radio", name="2").check()
    expect(verdict(page)).to_have_text("Match, at most 1 Djinn")
    shot(page, "photo-at-most")
    page.get_by_role("button", name="Cell 1: unsure").click()
    shot(page, "photo-which-icon")
    press(page.locator("dialog .tray"), fold_photo.icons[0])
    expect(verdict(page)).to_have_text("Match")


def test_tapping_is_always_on_offer_and_a_miss_after_two_retakes(page, shot, blank_photo):
    choose_card(page, ["red camel"])
    give(page, "Take a photo", b"<html>")
    expect(page.get_by_role("alert")).to_contain_text("The photo")
    give(page, "Retake the photo", blank_photo)
    expect(verdict(page)).to_have_text("Retake")
    expect(page.get_by_role("button", name="Tap what shows")).to_be_visible()
    expect(page.get_by_role("button", name="Rule a miss")).to_have_count(0)
    give(page, "Retake the photo", blank_photo)
    expect(page.get_by_text("1 earlier attempt")).to_be_visible()
    shot(page, "photo-retake")
    press(page, "Rule a miss")
    expect(verdict(page)).to_have_text("No match")
    expect(page.get_by_text("2 earlier attempts")).to_be_visible()


def test_a_photo_that_found_no_wifi_is_sent_again(page, fold_photo):
    choose_card(page, fold_photo.icons)
    page.context.set_offline(True)
    give(page, "Take a photo", fold_photo.jpeg)
    expect(page.get_by_role("alert")).to_contain_text("Check the Wi-Fi")
    page.context.set_offline(False)
    press(page, "Send it again")
    expect(verdict(page)).to_have_text("Match")


def test_a_busy_server_is_asked_again(page, fold_photo):
    busy = {"error": {"code": "busy", "message": "Busy."}}
    page.route(
        "**/v1/judge",
        lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}, json=busy),
        times=1,
    )
    choose_card(page, fold_photo.icons)
    give(page, "Take a photo", fold_photo.jpeg)
    expect(verdict(page)).to_have_text("Match")


def test_the_live_camera_calls_the_verdict_by_itself_and_switches_off(page, fold_photo):
    page.add_init_script(CAMERA % base64.b64encode(fold_photo.jpeg).decode())
    choose_card(page, ["anything"] * 4)
    press(page, "Live camera")
    expect(verdict(page)).to_have_text("Match")
    assert page.evaluate("filming.getTracks()[0].readyState") == "ended"


def test_a_refused_camera_falls_back_to_the_file_picker(page, fold_photo):
    page.add_init_script("navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error())")
    choose_card(page, fold_photo.icons)
    press(page, "Live camera")
    expect(page.get_by_text("take a photo instead")).to_be_visible()
    give(page, "Take a photo", fold_photo.jpeg)
    expect(verdict(page)).to_have_text("Match")


def test_a_carpet_is_enrolled_by_naming_its_symbols_and_then_removed(
    page, shot, flat_photo, blank_photo
):
    page.goto("/#/carpets")
    page.get_by_role("link", name="Enroll a carpet").click()
    shot(page, "enroll")
    give(page, "Take a photo", blank_photo)
    expect(page.get_by_role("alert")).to_be_visible()
    give(page, "Take a photo", flat_photo)
    symbols = page.get_by_label(re.compile(r"^Symbol \d+$"))
    symbols.first.wait_for()
    for number, symbol in enumerate(symbols.all()):
        symbol.fill(f"Sign {'abcdefghijklmnop'[number]}")
    page.get_by_label("The carpet's name").fill("<b>../김민준")
    shot(page, "enroll-names")
    press(page, "Enroll")
    expect(page.get_by_role("heading", name="<b>../김민준 is enrolled")).to_be_visible()

    page.get_by_role("link", name="All carpets").click()
    saved = page.get_by_role("listitem", name="<b>../김민준")
    expect(saved).to_contain_text("In use")
    expect(saved.get_by_role("img", name="sign a").first).to_be_visible()
    shot(page, "carpets")
    press(saved, "Details")
    press(page, "Remove")
    press(page.get_by_role("dialog", name="Remove <b>"), "Remove")
    expect(page.get_by_role("listitem", name="magicfold's own carpet")).to_contain_text("In use")


def test_a_photo_of_a_strange_carpet_is_kept_through_enrollment_and_a_reload(page, shot, shared):
    bazaar = shared / "photos" / "bazaar"
    choose_card(page, ["red camel", "any blue", "any moon", "anything"])
    page.get_by_role("radio", name="1").check()
    give(page, "Take a photo", (shared / "files" / "read-heic-named.jpg").read_bytes())
    expect(page.locator(".verdict")).to_contain_text(
        re.compile("leave the fold alone; use another carpet from the box", re.I)
    )
    expect(page.get_by_role("img", name="The photo of the fold")).to_be_visible()
    shot(page, "photo-unknown")
    page.get_by_role("link", name="Enroll this carpet").click()
    page.reload()
    give(page, "Take a photo", (bazaar / "flat.jpg").read_bytes())
    page.get_by_text("Give the layout instead").click()
    give(page, "Open a layout file", (bazaar / "layout.txt").read_bytes(), "layout.txt")
    press(page, "Enroll")
    page.get_by_role("link", name="Judge the waiting photo").click()
    expect(verdict(page)).to_have_text(re.compile("Match, (at most )?1 Djinn"))
    expect(page.get_by_role("img", name="The photo of the fold")).to_be_visible()
    shot(page, "photo-bazaar")


def test_a_typed_layout_that_fits_several_ways_asks_which(page, shot, flat_photo, blank_photo):
    page.goto("/#/enroll")
    give(page, "Take a photo", blank_photo)
    press(page, "Try this photo with a layout")
    expect(page.get_by_label("Layout", exact=True)).to_be_visible()
    press(page, "Take another photo")
    give(page, "Take a photo", flat_photo)
    page.get_by_text("Give the layout instead").click()
    layout = str(OWN_LAYOUT)
    for number, color in enumerate(OWN_LAYOUT.colors):
        layout = layout.replace(color, f"team{number}")
    page.get_by_label("Layout", exact=True).fill(layout)
    press(page, "Enroll")
    expect(page.get_by_role("dialog", name="Which way round?")).to_be_visible()
    shot(page, "enroll-orientation")
    press(page, "Front")
    expect(page.get_by_role("heading", name="My carpet is enrolled")).to_be_visible()
    shot(page, "enrolled")


def test_a_photo_is_shrunk_upright_and_sent_once_whatever_is_tapped_later(page, fold_photo):
    large = Image.open(io.BytesIO(fold_photo.jpeg)).resize((4000, 3000)).rotate(90, expand=True)
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    large.save(file := io.BytesIO(), "JPEG", quality=98, exif=exif)
    sent = []
    page.on("request", lambda request: sent.append(request.url.rpartition("/")[2]))
    page.goto("/#/judge")
    give(page, "Take a photo", file.getvalue())
    tap_card(page, fold_photo.icons)
    expect(verdict(page)).to_have_text("Match")
    page.get_by_role("radio", name="1").check()
    shown = page.get_by_role("img", name="The photo of the fold")
    expect(shown).to_have_js_property("naturalWidth", 2000)
    assert (sent.count("judge"), sent.count("verdict")) == (1, 2)


def test_nothing_of_the_last_fold_judges_the_next(page, fold_photo, blank_photo):
    def claim_is_empty():
        expect(page.get_by_role("button", name="Choose a card")).to_be_visible()
        expect(page.get_by_role("radio", checked=True)).to_have_count(0)

    for photo, outcome in ((fold_photo.jpeg, "Match"), (blank_photo, "Retake")):
        choose_card(page, fold_photo.icons)
        page.get_by_role("radio", name="2").check()
        give(page, "Take a photo", photo)
        expect(verdict(page)).to_have_text(outcome)
        page.get_by_role("link", name="Home").click()
        page.locator(".hero").wait_for()
        give(page, "Take a photo", fold_photo.jpeg)
        page.get_by_role("dialog", name="Which card?").get_by_label("Close").click()
        claim_is_empty()
        press(page, "Drop this photo")
        page.get_by_label("Take a photo", exact=True).wait_for(state="attached")
        page.reload()
        expect(page.get_by_text("Choose a photo")).to_be_visible()


def test_a_fold_tapped_in_from_the_first_screen_is_a_new_one(page, fold_photo, blank_photo):
    choose_card(page, fold_photo.icons)
    page.get_by_role("radio", name="2").check()
    give(page, "Take a photo", blank_photo)
    expect(verdict(page)).to_have_text("Retake")
    page.get_by_role("link", name="Home").click()
    page.locator(".hero-actions").get_by_role("link", name="Tap what shows").click()
    press(page.get_by_role("group", name="Icons"), "red camel")
    press(page, "That is what shows")
    tap_card(page, ["red camel"])
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    page.reload()
    expect(verdict(page)).to_have_text("Match")


@pytest.mark.parametrize(
    ("face", "entries", "shape"),
    [
        ("red camel, blue lamp, red moon / red lamp, blue moon, blue camel", 0, "Square"),
        ("red camel / blue lamp / yellow moon / purple palace", 4, "Strip"),
    ],
)
def test_tapping_what_shows_never_starts_from_another_shape(page, face, entries, shape):
    page.goto("/#/judge")
    page.evaluate(
        """async (value) => {
            const carpet = await (await import("/static/lib/carpets.js")).loadCarpet();
            (await import("/static/components/face-picker.js")).pickFace({ carpet, value });
        }""",
        face,
    )
    expect(page.get_by_role("radio", name=shape)).to_be_checked()
    expect(page.locator(".tray-slots button")).to_have_count(entries)
    keys = page.get_by_role("group", name="Icons").get_by_role("button")
    keys.first.press("ArrowRight")
    expect(keys.nth(1)).to_be_focused()


def test_a_refused_decision_keeps_the_sheet_and_its_photo(page, fold_photo):
    page.goto("/#/judge")
    page.evaluate(
        """async (card) => {
            const carpet = await (await import("/static/lib/carpets.js")).loadCarpet();
            const commit = () => Promise.reject(new Error("Not your turn."));
            (await import("/static/components/judging.js")).judgeFold({ carpet, card, commit });
        }""",
        fold_photo.card,
    )
    sheet = page.get_by_role("dialog")
    give(sheet, "Take a photo", fold_photo.jpeg)
    press(sheet, "Accept the match")
    expect(sheet).to_contain_text("Not your turn.")
    expect(sheet.get_by_role("img", name="The photo of the fold")).to_be_visible()
