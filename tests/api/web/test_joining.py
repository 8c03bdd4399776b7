"""Opening a link in a real browser."""

import pytest
from playwright.sync_api import expect

from magicfold.api.http.access.hosting import Hosting


@pytest.fixture
def token(app):
    return lambda role: app.state.access.guests.add_link(role).token


def join(page, token, name):
    page.goto(f"/#/join/{token}")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join", exact=True).click()
    page.wait_for_url("**/#/event")


def test_a_spectators_link_demotes_nobody_unsaid(page, token):
    page.goto(f"/#/join/{token('spectator')}")
    page.get_by_role("button", name="Be the organizer").click()
    expect(page.get_by_role("heading", name="Phones", exact=True)).to_be_visible()

    join(page, token("judge"), "Jo")
    page.goto(f"/#/join/{token('spectator')}")
    expect(page.get_by_text("You are still a judge of all tables.")).to_be_visible()


def test_a_hosted_organizer_joins_by_link_and_hands_out_codes(app, page, token, server, shot):
    app.state.access.hosting = Hosting.parse(server.url)
    judges = token("judge")
    page.goto("/#/join")
    expect(page.get_by_text("Scan the code to join")).to_be_visible()
    join(page, token("organizer"), "Ola")
    page.goto("/#/join")
    expect(page.get_by_role("img", name="QR code of the link “Judges”")).to_be_visible()
    expect(page.get_by_text(f"{server.url}/#/join/{judges}")).to_be_visible()
    expect(page.get_by_text("Only this laptop")).to_have_count(0)
    shot(page, "phones-hosted")
