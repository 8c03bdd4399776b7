"""Kill the server while judges write, again and again, and count the acknowledged entries lost.

    python benchmarks/event_kills.py [--kills 100]

Each writer sends results, and every fourth time a ruling with its own photo. After a restart it
repeats the request that had no answer, which must then count once. Exits with 1 on any loss.
"""

import argparse
import hashlib
import io
import itertools
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx
from event_server import ORGANIZER, running_server
from PIL import Image

from magicfold.api.events.opening import open_events
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.event import Event
from magicfold.tournament.store.events import PREFIX

WRITERS = 4
LONGEST_LIFE_SECONDS = 0.15  # From the moment when every writer has had an answer.


@dataclass
class Writer:
    """`acknowledged` maps a request's key to its entry's number and its photo's hash."""

    number: int
    event: Event
    sent: int = 0
    acknowledged: dict[str, tuple[int, str | None]] = field(default_factory=dict)

    def write_until_killed(self, url: str, answered: threading.Semaphore) -> None:
        with httpx.Client(
            base_url=f"{url}/v1/events/cup",
            headers=ORGANIZER,
            timeout=120,
            verify=False,
            trust_env=False,
        ) as client:
            for turn in itertools.count():
                key = f"{self.number}-{self.sent}"
                try:
                    answer = client.post(**self._request(key), headers={"Idempotency-Key": key})
                except httpx.TransportError:
                    return
                finally:
                    if turn == 0:
                        answered.release()
                body = answer.raise_for_status().json()
                self.acknowledged[key] = (body.get("entry") or body["id"], body.get("photo"))
                self.sent += 1

    def _request(self, key: str) -> dict[str, Any]:
        rng = random.Random(key)
        if self.sent % 4 == 3:
            image = Image.frombytes("RGB", (200, 200), rng.randbytes(3 * 200 * 200))
            image.save(photo := io.BytesIO(), "JPEG")
            form = {"table": 1, "verdict": "match"}
            return {"url": "/rulings", "data": form, "files": {"photo": photo.getvalue()}}
        table = rng.choice(self.event.rounds[0].tables)
        places = [{"player": player, "place": rng.randint(1, 4)} for player in table.players]
        return {"url": "/results", "json": {"round": 1, "table": table.number, "places": places}}


def run(data: Path, kills: int) -> Counter[str]:
    with open_events(data) as store:
        made = store.create("Cup", [f"Player {number}" for number in range(256)], seed=0)
        event = EventActor(store, made.id).seat_round().event
    writers = [Writer(number, event) for number in range(WRITERS)]
    rng = random.Random(0)
    for kill in range(kills):
        answered = threading.Semaphore(0)
        with ThreadPoolExecutor(WRITERS) as pool, running_server(data) as (process, url):
            jobs = [pool.submit(writer.write_until_killed, url, answered) for writer in writers]
            for _ in writers:
                answered.acquire()
            time.sleep(rng.uniform(0, LONGEST_LIFE_SECONDS))
            process.kill()
        for job in jobs:
            job.result()
        print(f"\rkill {kill + 1} of {kills}", end="", file=sys.stderr)
    print(file=sys.stderr)
    return audit(data, writers, event.version)


def audit(data: Path, writers: list[Writer], before: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    with open_events(data) as store:
        store.log.check()
        event, entries = store.event("cup"), store.log.entries(PREFIX + "cup", after=before)
        numbers = {str(entry.request_id).split()[0]: entry.number for entry in entries}
        for writer in writers:
            for key, (number, photo) in writer.acknowledged.items():
                tally["acknowledged"] += 1
                tally["lost"] += numbers.get(key) != number
                if photo:
                    tally["photos"] += 1
                    stored = store.log.blob(str(event.ruling(number).photo))
                    tally["lost"] += hashlib.sha256(stored).hexdigest() != photo
    # The last kill may leave each writer one entry that was stored but not acknowledged.
    unanswered = sum(f"{writer.number}-{writer.sent}" in numbers for writer in writers)
    tally["doubled"] = max(0, len(entries) - unanswered - tally["acknowledged"])
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder:
        tally = run(Path(folder), kills)
    print(
        f"{kills} kills: {tally['acknowledged']} entries acknowledged, {tally['photos']} with a "
        f"photo; {tally['lost']} lost, {tally['doubled']} counted twice"
    )
    return int(bool(tally["lost"] or tally["doubled"] or not tally["acknowledged"]))


if __name__ == "__main__":
    sys.exit(main())
