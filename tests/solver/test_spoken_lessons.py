"""A pupil who hears a lesson, sees no picture, and picks the cloth up lying any way."""

import re
from random import Random

import pytest

from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.face_index import face_table
from magicfold.solver.folding.geometry import shapes
from magicfold.solver.lessons.steps import lesson
from magicfold.solver.matching import match
from magicfold.solver.solution import solve
from tests.solver import reference

NUMBERS = {"two": 2, "three": 3, "four": 4}
FLAP = r"the (left|right|top|bottom) (half|column|row|two|three)(?: columns| rows)?"


class Pupil:
    def __init__(self, layout, random):
        self.layout, self.random = layout, random

    def name(self, layer):
        cell, back_up = layer
        return str(self.layout.icons[self.layout.behind(cell) if back_up else cell])

    def top(self):
        return [[self.name(stack[0]) for stack in row] for row in self.cloth]

    def follow(self, text):
        start, *steps = text.splitlines()
        self.lay(start)
        for step in steps:
            if step != "Leave the carpet flat.":
                action, shows = re.fullmatch(r"\d+\. (.*) Now (.*)\.", step).groups()
                self.act(action)
                self.check(shows)
        return " / ".join(", ".join(row) for row in self.top())

    def lay(self, sentence):
        ways, cloth = [], reference.flat(self.layout.rows, self.layout.columns)
        for _ in range(4):
            cloth = reference.transposed(cloth)[::-1]
            ways += [cloth, reference.turned_over(cloth)]
        self.random.shuffle(ways)
        clues = re.split(", | and ", re.match(r"Lay the carpet flat with (.*?)\.", sentence)[1])
        self.cloth = next(way for way in ways if all(self.holds(clue, way) for clue in clues))

    def holds(self, clue, cloth):
        if across := re.fullmatch(r"(\d) cells? across", clue):
            return len(cloth[0]) == int(across[1])
        for words, place in (("top left", "1 1"), ("to its right", "1 2"), ("below it", "2 1")):
            clue = clue.replace(words, "in row {} column {}".format(*place.split()))
        icon, side, y, x = re.fullmatch(r"the (.*) (in|under) row (\d) column (\d)", clue).groups()
        if int(y) > len(cloth) or int(x) > len(cloth[0]):
            return False
        stack = cloth[int(y) - 1][int(x) - 1]
        return self.name((reference.flipped(stack) if side == "under" else stack)[0]) == icon

    def fold(self, edge, amount, behind):
        size = len(self.cloth[0]) if edge in ("left", "right") else len(self.cloth)
        count = size // 2 if amount == "half" else NUMBERS.get(amount, 1)
        self.cloth = reference.fold(self.cloth, edge, count, behind)

    def act(self, action):
        action, _, piles = action.partition(" The layers then lie in this order: ")
        if action.startswith("Turn the carpet over"):
            self.cloth = reference.turned_over(self.cloth)
        elif fold := re.fullmatch(rf"Fold {FLAP} (over|behind)\.", action):
            self.fold(fold[1], fold[2], fold[3] == "behind")
        elif tuck := re.match(rf"Tuck {FLAP} in (?:under the top (\w+)|between)", action):
            before = {layer for row in self.cloth for stack in row for layer in stack}
            self.fold(tuck[1], tuck[2], False)
            if tuck[3]:
                depth = 1 if tuck[3] == "layer" else NUMBERS.get(tuck[3]) or int(tuck[3])
                self.cloth = [[slid(s, before, depth) for s in row] for row in self.cloth]
        elif action.startswith("Pleat"):
            self.cloth = None
        else:
            assert action.startswith("Loosen the flaps")
        if piles:
            self.stack([pile.split(", ") for pile in piles.rstrip(".").split("; ")])
            assert reference.is_sound(self.cloth, self.layout.columns)

    def stack(self, piles):
        if self.cloth is None:
            self.cloth = self.pleated([place for place, _ in piles])
        cloth = [list(row) for row in self.cloth]
        for place, names in piles:
            y, x = spot(place, len(cloth), len(cloth[0]))
            layers = {self.name(layer): layer for layer in cloth[y][x]}
            cloth[y][x] = tuple(layers[name] for name in names.split(" over "))
        self.cloth = tuple(map(tuple, cloth))

    def pleated(self, places):
        """Any cell may lie in any pile, either side up: the pupil then checks for tears."""
        cells = range(self.layout.rows * self.layout.columns)
        anything = tuple((cell, back_up) for cell in cells for back_up in (False, True))
        sizes = [(y, len(places) // y) for y in range(1, 7) if len(places) % y == 0]
        rows, columns = next(
            size
            for size in sizes
            if [spot(p, *size) for p in places] == [divmod(n, size[1]) for n in range(len(places))]
        )
        return [[anything] * columns] * rows

    def check(self, shows):
        top = self.top()
        if line := re.fullmatch(r"the (\w+) (row|column) shows (.*)", shows):
            lines = top if line[2] == "row" else list(zip(*top, strict=True))
            seen = lines[0 if line[1] in ("left", "top") else -1]
            assert list(seen) == re.split(", | and ", line[3])
        else:
            rows = shows.removeprefix("it shows ").split(" above ")
            assert top == [re.split(", | and ", row) for row in rows]


def slid(stack, unmoved, depth):
    flap, rest = [x for x in stack if x not in unmoved], [x for x in stack if x in unmoved]
    return (*rest[:depth], *flap, *rest[depth:])


def spot(place, rows, columns):
    if numbers := re.fullmatch(r"at row (\d) column (\d)", place):
        return int(numbers[1]) - 1, int(numbers[2]) - 1
    y = 0 if "top" in place else rows - 1 if "bottom" in place else rows // 2
    return y, 0 if "left" in place else columns - 1 if "right" in place else columns // 2


def test_the_sentences_alone_meet_every_card_of_the_deck_from_any_start():
    pupil = Pupil(OWN_LAYOUT, Random(0))
    for spell in own_deck():
        shown = pupil.follow(str(solve(OWN_LAYOUT, spell.card).lesson))
        assert match(OWN_LAYOUT.face(shown), spell.card).is_match


@pytest.mark.parametrize(
    ("size", "two_sided"), [((4, 4), False), ((3, 5), True), ((2, 6), True), ((5, 1), False)]
)
def test_the_sentences_alone_give_every_tuck_and_a_sample_of_folds(numbered, size, two_sided):
    layout, random = numbered(*size, two_sided=two_sided), Random(1)
    faces = [f for shape in shapes(size) for f in face_table(layout, shape, tucks=True).faces]
    tucks = [face for face in faces if face.via.folds is None]
    for face in tucks + random.sample(faces, min(len(faces), 60)):
        way = lesson(layout, face)
        assert Pupil(layout, random).follow(str(way)) == str(way.face)


@pytest.mark.parametrize("seed", range(12))
def test_the_start_leaves_one_way_even_where_icons_repeat(seed):
    random = Random(seed)
    rows, columns = random.choice([(2, 2), (2, 3), (3, 3), (3, 2)])

    def side():
        return [[Icon("red", random.choice("aaab")) for _ in range(columns)] for _ in range(rows)]

    layout = Layout(side(), side() if seed % 2 else None)
    for face in face_table(layout, (1, 2), tucks=False).faces:
        way = lesson(layout, face)
        assert Pupil(layout, random).follow(str(way)) == str(way.face)


def test_the_start_names_two_cells_and_is_in_the_json():
    start = solve(OWN_LAYOUT, OWN_LAYOUT.card("red camel, blue")).to_json()["start"]
    assert "the red camel top left and the blue lamp to its right." in start
