"""How long a verdict takes while a new server gives its first answers on a 6×6 carpet.

    python benchmarks/solver_server.py

The photo is rendered. Times are by the wall clock, so run it on a quiet machine.
"""

import io
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from event_server import ORGANIZER, running_server
from PIL import Image

from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph

LARGE = "\n".join(", ".join(f"c{y} s{x}" for x in range(6)) for y in range(6))
JOBS = {
    "/v1/solve": {"layout": LARGE, "card": "c0, c5, s2, ?"},
    "/v1/faces": {"layout": LARGE},
}
CALM_VERDICTS = 8


def seconds(work: Callable[[], httpx.Response]) -> float:
    start = time.perf_counter()
    work().raise_for_status()
    return time.perf_counter() - start


def report(beside: str, times: list[float]) -> None:
    median, longest = statistics.median(times), max(times)
    print(
        f"Beside {beside:<10} {len(times):>3} verdicts: median {median:.2f} s, most {longest:.2f}"
    )


def main() -> None:
    scene = photograph(own_carpet(), seed=0, kind="studio", shape=(2, 2))
    Image.fromarray(scene.image_rgb).save(photo := io.BytesIO(), "JPEG")
    with (
        tempfile.TemporaryDirectory() as data,
        running_server(Path(data)) as (_, address),
        httpx.Client(base_url=httpx.URL(address).join("/"), headers=ORGANIZER, timeout=120) as web,
        ThreadPoolExecutor(1) as other,
    ):

        def verdict() -> httpx.Response:
            return web.post("/v1/judge", data={"card": "red"}, files={"photo": photo.getvalue()})

        verdict()
        report("nothing", [seconds(verdict) for _ in range(CALM_VERDICTS)])
        for path, body in JOBS.items():
            job, times = other.submit(web.post, path, json=body), [seconds(verdict)]
            while not job.done():
                times.append(seconds(verdict))
            job.result().raise_for_status()
            report(path, times)


if __name__ == "__main__":
    main()
