"""The owner lets phones in, and a guest plays and reaches nothing of the owner's."""

import re

from playwright.sync_api import expect

from tests.api.web.hall import CUP, seated
from tests.api.web.steps import press
from tests.api.web.test_photo_screens import give, tap_card

OWNERS_SCREENS = {
    "event": "Not open to you",
    "event/cup": "Not open to you",
    "phone": "Only the owner lets phones in",
    "join": "This phone has joined as a guest",
}


def test_a_guest_plays_and_reaches_nothing_of_the_owners(app, laptop, new_page, shot, fold_photo):
    seated(laptop, ["Secret Ana", "Secret Bo"])
    laptop.post("/decks", json={"name": "Kitchen box", "text": fold_photo.card, "use": True})
    match = laptop.post("/matches", json={"game": "voodoo", "seats": [{}] * 3}).json()["id"]
    app.state.door.address, app.state.door.port = "127.0.0.2", 0
    owner = new_page(1100, 760)
    owner.goto("/")
    owner.get_by_role("link", name="Use a phone").click()
    shot(owner, "phone-closed")
    assert laptop.get("/access").json()["lan"] is False
    press(owner, "Show the code")
    expect(owner.get_by_text("tap Show Details").first).to_be_visible()
    owner.get_by_role("radio", name="Guests").check()
    with owner.expect_download() as card:
        press(owner, "Print “Scan to play”")
    assert card.value.suggested_filename == "Scan to play.pdf"
    shot(owner, "phone-guests")
    token = owner.locator(".join-card code").inner_text().rpartition("/")[2]
    manifest = owner.request.get(owner.locator("link[rel=manifest]").get_attribute("href")).json()
    assert all(owner.request.get(icon["src"]).ok for icon in manifest["icons"])
    before = [laptop.get(path).json() for path in (CUP, "/decks", "/access")]

    guest, refused = new_page(390, 720, signed_in=False), []
    guest.on("response", lambda answer: answer.ok or refused.append(answer.url))
    guest.goto(f"/#/join/{token}")
    expect(guest.get_by_role("link", name="More games")).to_be_visible()
    expect(guest.get_by_role("link", name=re.compile("Event|Tournament|phone"))).to_have_count(0)
    shot(guest, "guest-home")
    give(guest, "Take a photo", fold_photo.jpeg)
    tap_card(guest, fold_photo.icons)
    expect(guest.locator(".verdict")).to_contain_text("Match")
    guest.goto("/#/games/new/fairy-tale")
    press(guest, "Start the game")
    guest.locator("button.tale-card").first.click()
    guest.locator(".dock button.primary").click()
    expect(guest.locator("button.tale-card")).to_have_count(4)
    guest.goto("/#/decks")
    expect(guest.get_by_text("Kitchen box").first).to_be_visible()
    shot(guest, "guest-decks")
    assert [url for url in refused if not url.endswith("/deck/learn")] == []

    for address, said in OWNERS_SCREENS.items():
        guest.goto(f"/#/{address}")
        guest.reload()
        expect(guest.get_by_text(said)).to_be_visible()
        expect(guest.get_by_text("Secret")).to_have_count(0)
    shot(guest, "guest-phone")
    guest.goto(f"/#/games/match/{match}")
    expect(guest.get_by_text("You have no seat here")).to_be_visible()
    assert guest.request.get(f"/v1/matches/{match}").status == 404
    assert guest.request.delete("/v1/deck?name=Kitchen box").status == 403
    assert [laptop.get(path).json() for path in (CUP, "/decks", "/access")] == before
