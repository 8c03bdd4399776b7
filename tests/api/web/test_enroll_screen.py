"""Nothing that was entered for an enrollment is lost unasked."""

import re

import pytest

from tests.api.web.steps import give, press

expect = pytest.importorskip("playwright.sync_api").expect


def test_names_outlast_a_bad_extra_photo_a_reload_and_a_slip(page, shot, flat_photo):
    page.goto("/#/enroll")
    give(page, "Take a photo", flat_photo)
    symbols = page.get_by_label(re.compile(r"^Symbol \d+$"))
    symbols.first.wait_for()
    for letter, symbol in zip("abcdefghijklmnop", symbols.all(), strict=False):
        symbol.fill(f"sign {letter}")
    press(page, "Turn picture 2")
    page.get_by_text("Add more photos").click()
    give(page, "Add photos", b"not a photo")
    press(page, "Enroll")
    expect(page.get_by_role("alert")).to_be_visible()
    press(page, "Take another photo")
    press(page, "Keep")
    page.reload()
    expect(symbols.nth(1)).to_have_value("sign b")
    shot(page, "enroll-kept")
    press(page, "Remove Photo 2")
    page.evaluate(
        """() => { const send = fetch; window.fetch = (path, request) => {
          if (path === "/v1/enroll") window.upright = request.body.getAll("upright");
          return send(path, request); }; }"""
    )
    press(page, "Enroll")
    expect(page.get_by_role("heading", name="My carpet is enrolled")).to_be_visible()
    assert page.evaluate("upright")[:3] == ["0", "90", "0"]
    page.reload()
    expect(page.get_by_text("Photograph the flat carpet")).to_be_visible()
