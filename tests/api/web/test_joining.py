"""Opening a link in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from magicfold.api.http.access.hosting import Hosting
from tests.api.signing_in import TOKEN


@pytest.fixture
def page(new_page):
    return new_page(signed_in=False)


@pytest.fixture
def token(app):
    return lambda role: app.state.access.keyring.add_link(role).token


def join(page, token, name):
    page.goto(f"/#/join/{token}")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page).not_to_have_url(re.compile("#/join"))


def test_the_laptop_solves_with_no_link_and_stays_signed_in_by_the_printed_one(page, token, shot):
    page.goto("/#/faces")
    expect(page.locator("#screen svg").first).to_be_visible()
    page.goto("/#/event")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    shot(page, "sign-in")
    page.goto(f"/#/join/{TOKEN}")
    page.wait_for_url("**/#/")
    page.goto(f"/#/join/{token('judge')}")
    expect(page.get_by_text("You are still an organizer.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("New event")).to_be_visible()


def test_a_spectators_link_demotes_no_judge(page, token):
    join(page, token("judge"), "Jo")
    page.goto(f"/#/join/{token('spectator')}")
    expect(page.get_by_text("You are still a judge of all tables.")).to_be_visible()


def test_a_hosted_organizer_joins_by_link_and_hands_out_codes(
    app, page, token, server, laptop, shot
):
    laptop.post("/events", json={"name": "Cup"})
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
