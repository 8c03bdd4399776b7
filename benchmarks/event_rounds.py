"""Whether a late round costs more than the first: seating it, and undoing a result in it.

    python benchmarks/event_rounds.py [--players 2560] [--rounds 10] [--unwatched]

Judges enter random results. Each step is timed in CPU time, from the request to the stored entry,
and the least of three events counts. Before each seating the standings are read, as by the page
that offers the button, unless `--unwatched`. The last column is the longest that the database was
held, which is all that another event or a verdict can wait for.
"""

import argparse
import gc
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.conduct.people import Person
from magicfold.tournament.scoring.standings import standings
from magicfold.tournament.store.events import EventStore
from magicfold.tournament.store.log import Log

REPEATS = 3


class TimedLog(Log):
    longest = 0.0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        start = time.process_time()
        with super().transaction():
            yield
        self.longest = max(self.longest, time.process_time() - start)


def timed(step: Callable[[], object]) -> float:
    gc.collect()  # or one step would pay for the garbage of all before it
    start = time.process_time()
    step()
    return time.process_time() - start


def whole_event(players: int, rounds: int, *, watched: bool) -> list[tuple[float, float, float]]:
    rng, costs = random.Random(0), []
    with tempfile.TemporaryDirectory() as folder, TimedLog(Path(folder)) as log:
        store = EventStore(log)
        event = store.create("Cup", [f"Player {number}" for number in range(players)], seed=0)
        organizer, judge = (
            EventActor(store, event.id),
            EventActor(store, event.id, Person("Jo", "judge")),
        )
        for _ in range(rounds):
            log.longest = 0
            if watched:
                standings(organizer.event)
            seating = timed(organizer.seat_round)
            played = organizer.event.latest
            for table in played.tables:
                order = rng.sample(table.players, len(table.players))
                places = {player: place for place, player in enumerate(order, 1)}
                judge.send_result(played.number, table.number, places)
            undo = timed(organizer.undo)
            organizer.undo(organizer.event.version)
            costs.append((seating, undo, log.longest))
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how a round's cost grows.")
    parser.add_argument("--players", type=int, default=2560)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--repeats", type=int, default=REPEATS)
    parser.add_argument("--unwatched", action="store_true")
    options = parser.parse_args()
    runs = [
        whole_event(options.players, options.rounds, watched=not options.unwatched)
        for _ in range(options.repeats)
    ]
    rows = [list(map(min, zip(*each, strict=True))) for each in zip(*runs, strict=True)]
    print(f"{'round':<8}{'seating (ms)':>14}{'an undo (ms)':>14}{'held (ms)':>14}")
    for number, row in enumerate(rows, start=1):
        print(f"{number:<8}" + "".join(f"{1000 * cost:>14.1f}" for cost in row))
    growth = (last / first for first, last in zip(rows[0], rows[-1], strict=True))
    print(f"{'growth':<8}" + "".join(f"{times:>13.1f}×" for times in growth))


if __name__ == "__main__":
    main()
