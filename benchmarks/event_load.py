"""A hall at work: seating, a steady stream of photos, and then more than the server can take.

    python benchmarks/event_load.py [--players 256] [--photos 256] [--seconds 30] [--judges 16]

The server is its own process, with HTTPS as in a hall, on loopback. The photos are rendered, and
12 megapixels. Each goes the long way of a retail card: it is sent with no card, and the card is
named in a second request. Its time runs from when it was due until the verdict is on the disk.
Meanwhile each judge's phone follows the event as the page does. Exits with 1 on a missed target.
"""

import argparse
import asyncio
import io
import os
import random
import ssl
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import httpx
import numpy as np
from event_server import ORGANIZER, running_server
from PIL import Image

from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.solver.decks.own_deck import own_deck

EVENT = "/v1/events/load"
PHOTO_SIZE = (4032, 3024)
DISTINCT_FOLDS = 16
SENSOR_NOISE = 3  # Of 255. It brings a file to the 2 to 3 MB of a phone's.
ROUNDS = 6
FLOOD = 200
POLL_SECONDS = 2
TARGET_P95_SECONDS, TARGET_SEATING_SECONDS = 2.0, 1.0

Fold = tuple[bytes, str]


def render_folds(count: int) -> list[Fold]:
    noise = np.random.default_rng(0).normal(0, SENSOR_NOISE, (*PHOTO_SIZE[::-1], 1))
    noise = noise.astype(np.int16)
    folds = []
    for seed in range(count):
        shape = ((1, 2), (1, 3), (2, 2))[seed % 3]
        scene = photograph(own_carpet(), seed=seed, kind="studio", shape=shape)
        assert scene.face is not None
        large = np.asarray(Image.fromarray(scene.image_rgb).resize(PHOTO_SIZE))
        image = Image.fromarray(np.clip(large + noise, 0, 255).astype(np.uint8))
        image.save(file := io.BytesIO(), "JPEG", quality=92)
        folds.append((file.getvalue(), ", ".join(map(str, scene.face.icons))))
    return folds


async def play_rounds(laptop: httpx.AsyncClient, players: int) -> list[float]:
    """Seat each round and enter random results for all but the last. Returns the seating times."""
    names = [f"Player {number}" for number in range(players)]
    new = {"name": "Load", "players": names, "seed": 0, "settings": {"qr_cards": False}}
    carpet = (await laptop.post("/v1/events", json=new)).raise_for_status().json()["carpets"][0]
    deck = {"cards": [str(spell.card) for spell in own_deck()], "carpet": carpet["id"]}
    (await laptop.post(f"{EVENT}/cards", json=deck)).raise_for_status()
    rng, times = random.Random(0), []
    for number in range(1, ROUNDS + 1):
        start = time.perf_counter()
        (await laptop.post(f"{EVENT}/rounds", json={})).raise_for_status()
        times.append(time.perf_counter() - start)
        tables = (await laptop.get(EVENT)).json()["rounds"][-1]["tables"]
        for table in tables if number < ROUNDS else ():
            order = rng.sample(table["players"], len(table["players"]))
            places = [{"player": player, "place": place} for place, player in enumerate(order, 1)]
            result = {"round": number, "table": table["number"], "places": places}
            (await laptop.post(f"{EVENT}/results", json=result)).raise_for_status()
            await asyncio.sleep(0.02)  # One address may send 50 requests a second.
    return times


async def judge_fold(
    phone: httpx.AsyncClient, fold: Fold, table: int, due: float
) -> tuple[str, float]:
    await asyncio.sleep(due - time.perf_counter())
    answer = await phone.post(f"{EVENT}/rulings", data={"table": table}, files={"photo": fold[0]})
    if answer.is_success:
        path = f"{EVENT}/rulings/{answer.json()['id']}/amendments"
        answer = await phone.post(path, json={"card": fold[1]})
    outcome = answer.json()["words"][-1]["verdict"] if answer.is_success else "refused"
    return outcome, time.perf_counter() - due


async def follow(phone: httpx.AsyncClient, delay: float) -> None:
    seen = None
    await asyncio.sleep(delay)
    while True:
        revision = (await phone.get(f"{EVENT}/version")).json().get("revision")
        if revision != seen:
            await phone.get(EVENT)
            seen = revision
        await asyncio.sleep(POLL_SECONDS)


async def flood(phone: httpx.AsyncClient, fold: Fold, count: int) -> Counter[str]:
    request = {"data": {"table": 1, "card": fold[1]}, "files": {"photo": fold[0]}}
    answers = await asyncio.gather(
        *(phone.post(f"{EVENT}/rulings", **request) for _ in range(count))
    )
    return Counter(
        f"{answer.status_code}{' with Retry-After' * ('Retry-After' in answer.headers)}"
        for answer in answers
    )


async def measure(url: str, data: Path, folds: list[Fold], options: argparse.Namespace) -> bool:
    client = {
        "base_url": url,
        "verify": ssl.create_default_context(cafile=data / "server.pem"),
        "timeout": 300,
        "trust_env": False,
        "limits": httpx.Limits(max_connections=None),
    }
    async with httpx.AsyncClient(**client, headers=ORGANIZER) as laptop:
        seating = await play_rounds(laptop, options.players)
        token = (await laptop.post("/v1/access/links", json={"role": "judge"})).json()["token"]
    tables = -(-options.players // 4)
    print(f"{options.players} players at {tables} tables, on {os.cpu_count()} cores")
    print(f"Seating rounds 1 to {ROUNDS}: {', '.join(f'{each:.2f}' for each in seating)} s")

    async with httpx.AsyncClient(**client, headers={"Authorization": f"Bearer {token}"}) as phone:
        delays = np.linspace(0, POLL_SECONDS, options.judges)
        followers = [asyncio.create_task(follow(phone, delay)) for delay in delays]
        dues = time.perf_counter() + np.linspace(0, options.seconds, options.photos, endpoint=False)
        judged = await asyncio.gather(
            *(
                judge_fold(phone, folds[n % len(folds)], n % tables + 1, due)
                for n, due in enumerate(dues)
            )
        )
        for follower in followers:
            follower.cancel()
        overload = await flood(phone, folds[0], options.flood)

    outcomes = Counter(outcome for outcome, _ in judged)
    median, p95, worst = np.percentile([seconds for _, seconds in judged], (50, 95, 100))
    megabytes = np.mean([len(photo) for photo, _ in folds]) / 1e6
    print(
        f"{len(judged)} photos of {megabytes:.1f} MB over {options.seconds:g} s: {dict(outcomes)}"
    )
    print(f"Photo to verdict: median {median:.2f} s, 95% within {p95:.2f} s, worst {worst:.2f} s")
    print(f"{options.flood} photos at once: {dict(overload)}")
    return (
        max(seating) < TARGET_SEATING_SECONDS
        and p95 <= TARGET_P95_SECONDS
        and not outcomes["refused"] + outcomes["no_match"]
        and set(overload) <= {"201", "429 with Retry-After", "503 with Retry-After"}
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in (("players", 256), ("photos", 256), ("judges", 16), ("flood", FLOOD)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    folds = render_folds(min(DISTINCT_FOLDS, options.photos))
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder), "--lan", "--address", "127.0.0.1") as (_, url),
    ):
        met = asyncio.run(measure(url, Path(folder), folds, options))
    print("Every target is met." if met else "A target is missed.")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
