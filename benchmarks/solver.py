"""The solver's CPU time, beside the slow reference that the tests check it against.

    python benchmarks/solver.py [--full]

Each line is measured in a fresh process, which also gives its peak memory, and the least of three
counts. `--full` adds the slow jobs, once each: the whole search of the largest cloths, the
reference with tucks, and every folding of a 4×4 map.
"""

import argparse
import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from random import Random

from magicfold.card import Card, Entry
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.dealing import make_deck
from magicfold.solver.face_list import list_faces
from magicfold.solver.folding import plain_folds, reach
from magicfold.solver.folding.layer_order import Creasing
from magicfold.solver.folding.tabulating import searched
from magicfold.solver.matching import match
from magicfold.solver.proof import prove
from magicfold.solver.solution import solve

sys.path.append(str(Path(__file__).resolve().parent.parent))
from tests.solver import reference

CARDS = 1000

# A job returns what it found, and if only a part of it is to be timed, that part's seconds.
Result = tuple[str, float | None]


def square(side: int) -> Layout:
    return Layout([[Icon(f"c{y}", f"s{x}") for x in range(side)] for y in range(side)])


def faces(side: int) -> Result:
    found = list_faces(square(side))
    return f"{len(found):,} faces, {sum(face.folds is None for face in found)} by a tuck", None


def plain_search(side: int) -> Result:
    found = plain_folds.search((side, side))
    return f"{sum(map(len, found.values())):,} arrangements, each with its images", None


def whole_search(rows: int, columns: int) -> Result:
    with zipfile.ZipFile(reach.SEARCHES) as archive:
        held = archive.read(reach.size_name((rows, columns))).decode()
    return "as in the package" if searched((rows, columns)) == held else "NOT AS SHIPPED", None


def first_answer(card: str) -> Result:
    """The whole command on a 6×6 carpet, from the start of Python."""
    with tempfile.TemporaryDirectory() as folder:
        (layout := Path(folder, "layout.txt")).write_text(str(square(6)))
        command = ["magicfold", "solve", "--carpet", str(layout), "--card", card, "--data", folder]
        said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return said.splitlines()[0][:60], used.ru_utime + used.ru_stime


def reference_faces(rows: int, columns: int, tucks: bool) -> Result:
    search = reference.all_faces if tucks else reference.plain_faces
    return f"{len(search(rows, columns)):,} faces", None


def map_foldings(rows: int, columns: int) -> Result:
    creasing = Creasing([0] * rows, [0] * columns)
    return f"{sum(1 for _ in creasing.completions(creasing.unsettled())):,} foldings", None


def cards(solvable: bool) -> Result:
    """Random cards of one to four entries. No lesson is known beforehand."""
    random = Random(0)
    found = [face for face in list_faces(OWN_LAYOUT) if len(face.cell_numbers) <= 4]
    card_sized = [face.face.icons for face in found if face.shape != (1, 4)]
    for size in range(1, 5):
        solve(OWN_LAYOUT, Card([Entry()] * size))
    hands = card_sized if solvable else [random.sample(OWN_LAYOUT.icons, 4) for _ in range(CARDS)]
    deck = [Card([Entry(icon.color, icon.symbol) for icon in hand]) for hand in hands]
    times = []
    for card in deck:
        start = time.process_time()
        answer = solve(OWN_LAYOUT, card)
        if answer.solvable == solvable and (answer.folds is not None) == solvable:
            times.append(time.process_time() - start)
    return f"mean of {len(times)} cards", sum(times) / len(times)


def first_proof() -> Result:
    face, card = OWN_LAYOUT.face("red camel, blue lamp"), OWN_LAYOUT.card("red, lamp")
    return str(prove(match(face, card), OWN_LAYOUT).proof_note), None


def deck(count: int) -> Result:
    return f"{len(make_deck(OWN_LAYOUT, count=count))} cards", None


QUICK = [
    ("4×4, the search of plain folds", plain_search, 4),
    ("Reference: 4×4, plain folds", reference_faces, 4, 4, False),
    ("4×4, the whole search", whole_search, 4, 4),
    ("4×4, every face listed", faces, 4),
    ("5×5, every face listed", faces, 5),
    ("6×6, `solve` in a new process", first_answer, "c0, c5, s2, ?"),
    ("6×6, the same for an impossible card", first_answer, "c0 s0, c0 s2, c0 s4, c2 s0"),
    ("3×3, the whole search", whole_search, 3, 3),
    ("Reference: 3×3, tucks included", reference_faces, 3, 3, True),
    ("A solvable 4×4 card, with its lesson", cards, True),
    ("An impossible 4×4 card, with near ones", cards, False),
    ("A process's first proof", first_proof),
    ("A deck of 44", deck, 44),
    ("A deck of 440", deck, 440),
]
SLOW = [
    ("6×6, every face listed", faces, 6),
    ("5×6, the whole search", whole_search, 5, 6),
    ("6×5, the whole search", whole_search, 6, 5),
    ("6×6, the whole search", whole_search, 6, 6),
    ("Map foldings of 4×4", map_foldings, 4, 4),
    ("Reference: 3×4, tucks included", reference_faces, 3, 4, True),
]


def measure(job: Callable[..., Result], *arguments: object) -> tuple[str, float, float]:
    start = time.process_time()
    found, seconds = job(*arguments)
    seconds = seconds or time.process_time() - start
    who = resource.RUSAGE_CHILDREN if job is first_answer else resource.RUSAGE_SELF
    peak = resource.getrusage(who).ru_maxrss
    return found, seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    for line in QUICK + SLOW if parser.parse_args().full else QUICK:
        name, *job = line
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            runs = [pool.apply(measure, job) for _ in range(3 if line in QUICK else 1)]
        found, seconds, megabytes = min(runs, key=lambda run: run[1])
        print(f"{name:<40}{seconds * 1000:>12,.2f} ms{megabytes:>6.0f} MB  {found}", flush=True)


if __name__ == "__main__":
    main()
