"""The steps that browser tests of an event share. `laptop` is the organizer's HTTP client."""

from tests.api.web.steps import press

CUP = "/events/cup"


def in_sheet(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def join(page, laptop, name="Jo"):
    page.context.clear_cookies()
    page.goto(f"/#/join/{laptop.post('/access/links', json={'role': 'judge'}).json()['token']}")
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def seated(laptop, names):
    names = [f"Player {n}" for n in range(1, names + 1)] if isinstance(names, int) else names
    laptop.post("/events", json={"name": "Cup", "players": names, "seed": 1})
    laptop.post(f"{CUP}/rounds", json={})
    return tables(laptop)


def tables(laptop, number=1):
    return laptop.get(CUP).json()["rounds"][number - 1]["tables"]


def enter(laptop, table, number=1, **options):
    places = [{"player": n, "place": place} for place, n in enumerate(table["players"], 1)]
    body = {"round": number, "table": table["number"], "places": places}
    laptop.post(f"{CUP}/results", json=body, **options)


def tap(page, *seats):
    for seat in seats:
        page.locator(".place-tap").nth(seat).click()
