"""CPU time and memory of a whole event, at the usual size and at ten times that.

    python benchmarks/event_scale.py [PLAYERS...] [--calls]

Each size runs in its own process: a CSV roster, six rounds, an undo, the exports and an archive.
The least of three runs counts. `--calls` counts function calls in place of time: a large event
outgrows the processor's caches, which costs time but is no more work.
"""

import argparse
import cProfile
import gc
import io
import random
import resource
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from magicfold.api.events.exports import export
from magicfold.api.events.opening import open_events
from magicfold.api.events.views import event_view
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.roster.reading import read_roster
from magicfold.tournament.store.archive import archive_chunks, import_archive

ROUNDS = 6
REPEATS = 3


def whole_event(players: int, *, calls: bool) -> dict[str, float]:
    costs: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def timed(step: str) -> Iterator[None]:
        if calls:
            with cProfile.Profile() as profile:
                yield
            costs[f"{step} (10⁶)"] += sum(entry.callcount for entry in profile.getstats()) / 1e6
            return
        gc.collect()  # or one step would pay for the garbage of all before it
        start = time.process_time()
        yield
        costs[f"{step} (s)"] += time.process_time() - start

    rng = random.Random(0)
    roster = "Name;Club\n" + "".join(f"Player {number};Club\n" for number in range(players))
    with tempfile.TemporaryDirectory() as folder:
        with open_events(Path(folder) / "here") as store:
            with timed("roster"):
                actor = EventActor(store, store.create("Cup", read_roster(roster).names, seed=0).id)
            for _ in range(ROUNDS):
                with timed(f"seating {ROUNDS} rounds"):
                    played = actor.seat_round().event.rounds[-1]
                with timed("all results"):
                    for table in played.tables:
                        order = rng.sample(table.players, len(table.players))
                        places = {player: place for place, player in enumerate(order, 1)}
                        actor.send_result(played.number, table.number, places)
            with timed("an undo"):
                actor.undo()
            with timed("the page's JSON"):
                event_view(actor.event).model_dump_json()
            with timed("CSV and PDF"):
                export(actor.event, "results.csv")
                export(actor.event, "seating.pdf")
            with timed("archive out"):
                archive = b"".join(archive_chunks(store, actor.event_id))
        with open_events(Path(folder) / "there") as store, timed("archive in"):
            import_archive(store, io.BytesIO(archive))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return costs | {"peak memory (MB)": peak / (1e6 if sys.platform == "darwin" else 1e3)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how an event's cost grows.")
    parser.add_argument("players", type=int, nargs="*", default=[256, 2560])
    parser.add_argument("--calls", action="store_true")
    options = parser.parse_args()
    sizes, measure = options.players, partial(whole_event, calls=options.calls)
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        repeated = [list(pool.map(measure, [size] * REPEATS)) for size in sizes]
    runs = [{step: min(run[step] for run in each) for step in each[0]} for each in repeated]
    print(f"{'players':<24}" + "".join(f"{size:>10}" for size in sizes) + f"{'growth':>10}")
    for step in runs[0]:
        figures = "".join(f"{run[step]:>10.3f}" for run in runs)
        print(f"{step:<24}{figures}{runs[-1][step] / runs[0][step]:>9.1f}×")


if __name__ == "__main__":
    main()
