"""A new owner with a small phone, from an empty data folder to a first verdict."""

import re
from io import BytesIO

import pytest
from PIL import Image

from magicfold.api.enrolling import survey
from magicfold.api.judging import read
from magicfold.api.library.carpets import open_saved, saved_carpets
from magicfold.api.library.saved_decks import pictured_deck

expect = pytest.importorskip("playwright.sync_api").expect

MOST_TAPS = 10  # besides one for each question about the cards


class Thumb:
    """Counts its taps, and reaches only what is in view. A photo counts as one."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, control):
        expect(control).to_be_in_viewport(ratio=1)
        control.tap()
        self.taps += 1

    def press(self, name, within=None):
        self.tap((within or self.page).get_by_role("button", name=name, exact=True).first)

    def photograph(self, label, jpeg):
        with self.page.expect_file_chooser() as camera:
            self.tap(self.page.get_by_text(label, exact=True))
        camera.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": jpeg})


def shows_a_good_photo(page, words):
    picture = page.get_by_role("img", name=words)
    expect(picture).to_be_in_viewport(ratio=1)
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def symbols_in(flat_photo):
    """What an owner sees in each of the survey's pictures."""
    cells = [cell.icon.symbol for row in read(flat_photo).grid for cell in row]
    assert survey(flat_photo).symbol_of == tuple(map([*dict.fromkeys(cells)].index, cells))
    return [*dict.fromkeys(cells)]


def test_the_guided_path_alone_leads_to_a_first_verdict(
    new_page, app, shot, flat_photo, played, doubt_first_cell, capsys
):
    page = new_page(390, 720)
    thumb = Thumb(page)
    page.goto("/")
    shot(page, "setup-welcome", full_page=False)
    thumb.tap(page.get_by_role("link", name="Set up my box"))

    shows_a_good_photo(page, "The whole carpet lies flat")
    shot(page, "setup-carpet", full_page=False)
    thumb.photograph("Take a photo", flat_photo)
    for number, symbol in enumerate(symbols_in(flat_photo), start=1):
        thumb.press(symbol, page.get_by_role("group", name=f"Picture {number}"))
    shot(page, "setup-symbols", full_page=False)
    thumb.press("Next: the cards")

    shows_a_good_photo(page, "cards lie face up")
    page.reload()
    expect(page.locator("[aria-current=step]")).to_contain_text("Cards")
    shot(page, "setup-cards", full_page=False)
    thumb.photograph("Photograph the cards", played.sheet)
    page.get_by_role("button", name="Save", exact=True).wait_for()
    shot(page, "setup-questions", full_page=False)
    before, right = thumb.taps, page.get_by_role("button", name="Right", exact=True)
    while right.count():
        answered = right.element_handle()
        thumb.tap(right)
        answered.wait_for_element_state("hidden")
    questions = thumb.taps - before
    thumb.press("Save")

    shows_a_good_photo(page, "A folded carpet lies beside its card")
    shot(page, "setup-fold", full_page=False)
    thumb.photograph("Photograph the fold", played.fold)
    expect(page.locator(".verdict-word")).to_have_text("Match")
    expect(page.locator(".card-line")).to_contain_text("Known from your deck")
    shot(page, "setup-verdict", full_page=False)
    with capsys.disabled():
        print(f"\nTo a first verdict: {thumb.taps} taps, of which {questions} answer questions.")
    assert thumb.taps - questions <= MOST_TAPS

    (carpet,) = saved_carpets(data=app.state.data)
    deck = pictured_deck(app.state.log, carpet.layout)
    assert {spell.card.key for spell in deck} == {card.key for card in played.cards}

    # Two photos with an unclear cell, and the owner is offered one in this light.
    doubt_first_cell(next(str(i) for i in carpet.layout.icons if str(i) not in played.card))
    offer = page.get_by_role("button", name="Add a photo in this light")
    for padding in (1, 2):
        expect(offer).to_have_count(0)
        page.goto("/#/")
        thumb.photograph("Take a photo", played.fold + bytes(padding))
        expect(page.locator(".verdict-word")).to_have_text(re.compile("Match|Retake"))
    offer.click()
    shot(page, "add-photo")
    thumb.photograph("Photograph the flat carpet", played.fold)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    thumb.photograph("Photograph the flat carpet", dimmed(flat_photo))
    expect(page.get_by_text("knows the carpet in this light too")).to_be_visible()
    expect(offer).to_have_count(0)
    assert len(open_saved(None, data=app.state.data).pictures) == 2 * len(carpet.pictures)


def dimmed(jpeg):
    Image.open(BytesIO(jpeg)).point(lambda value: value * 0.7).save(file := BytesIO(), "JPEG")
    return file.getvalue()
