"""The race track on one page: clouds along a woven runner, from the desert to the Sky Palace."""

import math
import random
from itertools import pairwise

from magicfold.art.artwork.emblems import COBRA, DJINN, centered, cloud
from magicfold.art.artwork.ornament import beads, lattice, rosette, seal, sparkle
from magicfold.art.artwork.palette import (
    BLUE,
    DEEP_TEAL,
    GOLD,
    INK,
    IVORY,
    NIGHT,
    PURPLE,
    RED,
    SKY,
    TEAL,
    WHITE,
    YELLOW,
)
from magicfold.art.artwork.symbols import SYMBOLS
from magicfold.art.drawing.shapes import (
    Drawing,
    Group,
    Part,
    Point,
    Shape,
    Text,
    blend,
    circle,
    group,
    place,
    polygon,
    rect,
)
from magicfold.art.sheets.margins import MARGIN, Paper
from magicfold.games.magic_fold.track import Track
from magicfold.words import place_name, sentences, tr, trc

_BORDER = 7.0
_HEAD = 66.0  # above the top row, for the palace, the winners' clouds and the Djinn
_FOOT = 36.0
_LARGEST_SPACE = 30.0
_SKY = (NIGHT, blend(PURPLE, NIGHT, 0.25), "#34419c", "#2f78c4", "#e58a6b", "#f9c26b")
_SKY_BANDS = 96
_RIM = 2.2
_BREEZE = blend(TEAL, WHITE, 0.25)
_PLAIN = cloud(WHITE, SKY, rim=_RIM)
_GOLDEN = cloud(blend(GOLD, IVORY, 0.45), GOLD, rim=_RIM)
_STORMY = cloud(blend(PURPLE, "#d9a8ff", 0.3), PURPLE, rim=_RIM)
_BREEZY = cloud(blend(TEAL, WHITE, 0.72), blend(TEAL, WHITE, 0.4), rim=_RIM)


def track_sheet(track: Track, points: tuple[int, ...], paper: Paper) -> Drawing:
    """`points` are those of the first places in a Championship."""
    width = paper.width - 2 * MARGIN - 2 * _BORDER
    height = paper.height - 2 * MARGIN - 2 * _BORDER - 3
    across = width / (track.columns + 0.5)
    down = (height - _HEAD - _FOOT) / max(track.rows - 1, 1)
    size = min(across * 0.94, down * 1.05, _LARGEST_SPACE)

    def at(space: int) -> Point:
        column, row = track.place(space)
        return (column + 0.75) * across, height - _FOOT - row * down

    spaces = range(track.palace + 1)
    palace_x, palace_y = at(track.palace)
    board = group(
        _sky(width, height),
        _desert(width, height),
        _palace(min(max(palace_x, 28), width - 28), palace_y - 0.12 * size),
        _runner([at(space) for space in spaces], size, bulge=min(0.62 * across, 0.6 * down)),
        *(_space(track, space, *at(space), size) for space in spaces),
        *(_shortcut(at(cut.start), at(cut.end), size) for cut in track.shortcuts),
        place(_headpiece(points), 5 if palace_x > width / 2 else width - 119, 0),
        clip=rect(0, 0, width, height, 2),
    )
    notes = [tr("This track is magicfold's own, not the retail board.")] * track.stand_in
    notes.append(
        tr("A move that ends on an arrow's tail follows it. Cobra tokens lie on the dark clouds.")
    )
    corner = MARGIN + _BORDER
    return paper.page(
        place(
            group(_border(width, height), board, _hem(width, height), shared=True), corner, corner
        ),
        paper.footer(sentences(*notes)),
    )


def _border(width: float, height: float) -> Group:
    """Stars in the carpet's four colors, all round the field."""
    half = _BORDER / 2 + 0.1
    corners = [
        (-half, -half),
        (width + half, -half),
        (width + half, height + half),
        (-half, height + half),
    ]
    spots = []
    for start, end in pairwise([*corners, corners[0]]):
        count = 8 * round(math.dist(start, end) / 36)
        spots += [
            (start[0] + (end[0] - start[0]) * n / count, start[1] + (end[1] - start[1]) * n / count)
            for n in range(count)
        ]
    inks = (YELLOW, RED, BLUE, TEAL)
    return group(
        Shape(rect(-_BORDER, -_BORDER, width + 2 * _BORDER, height + 2 * _BORDER, 4), NIGHT),
        *(
            Shape("".join(seal(*spot, 2.3) for spot in spots[2 * n :: 8]), ink, IVORY, 0.25)
            for n, ink in enumerate(inks)
        ),
        Shape("".join(circle(*spot, 0.55) for spot in spots[::2]), IVORY),
        Shape("".join(sparkle(*spot, 1.4) for spot in spots[1::2]), GOLD),
    )


def _hem(width: float, height: float) -> Shape:
    return Shape(rect(0, 0, width, height, 2), stroke=GOLD, width=0.8)


def _sky(width: float, height: float) -> Group:
    """From night to sunset."""
    bands = []
    for band in range(_SKY_BANDS):
        stop, share = divmod(band / _SKY_BANDS * (len(_SKY) - 1), 1)
        tint = blend(_SKY[int(stop)], _SKY[int(stop) + 1], share)
        top = band / _SKY_BANDS * height
        bands.append(Shape(rect(0, top, width, height - top), tint))
    rng = random.Random(7)
    stars = [
        sparkle(rng.uniform(0, width), rng.triangular(0, height * 0.8, 0), rng.uniform(0.7, 1.9))
        for _ in range(150)
    ]
    return group(*bands, Shape("".join(stars[::2]), GOLD), Shape("".join(stars[1::2]), IVORY))


def _desert(width: float, height: float) -> Group:
    def dune(rise: float, crests: tuple[float, ...], tint: str) -> Group:
        step = (width + 20) / len(crests)
        path = f"M-10 {height - rise:.2f}" + "".join(
            f"Q{(n + 0.5) * step - 10:.2f} {height - rise - crest:.2f} "
            f"{(n + 1) * step - 10:.2f} {height - rise:.2f}"
            for n, crest in enumerate(crests)
        )
        path += f"L{width + 10:.2f} {height + 5:.2f}L-10 {height + 5:.2f}Z"
        weave = lattice(width, 44, 6, fill=tint, ink=blend(tint, "#a3480a", 0.3), dot=IVORY)
        return group(
            Shape(path, tint),
            group(place(weave, 0, height - 40), clip=path),
            Shape(path, None, INK, 0.45),
        )

    return group(
        dune(17, (12, -5, 14), "#e8902a"),
        dune(7, (-6, 12, -4, 9), YELLOW),
        *(centered(SYMBOLS["camel"], width * 0.66 + 19 * n, height - 11.5, 21) for n in range(3)),
        centered(SYMBOLS["lamp"], width * 0.14, height - 10, 19),
    )


def _palace(x: float, foot: float) -> Group:
    """In a halo of rays, as on the carpet's yellow cells."""
    y, radius = foot - 24, 26.0

    def rim(step: float) -> Point:
        return x + radius * math.sin(step * math.pi / 12), y - radius * math.cos(
            step * math.pi / 12
        )

    rays = "".join(polygon((x, y), rim(ray - 0.25), rim(ray + 0.25)) for ray in range(24))
    return group(
        Shape(rosette(x, y, radius + 0.6, 24), GOLD, INK, 0.5),
        Shape(circle(x, y, radius - 2.2), YELLOW, INK, 0.4),
        group(Shape(rays, blend(YELLOW, "#d98200", 0.45)), clip=circle(x, y, radius - 2.4)),
        centered(SYMBOLS["palace"], x, y - 1, 49),
    )


def _runner(places: list[Point], size: float, *, bulge: float) -> Group:
    """A long, narrow carpet through every space, which rounds the end of each row."""
    path = "M{:.2f} {:.2f}".format(*places[0])
    heading = 1.0
    for (x0, y0), (x1, y1) in pairwise(places):
        if y0 == y1:
            heading = math.copysign(1, x1 - x0)
            path += f"L{x1:.2f} {y1:.2f}"
        else:
            out = x0 + heading * bulge
            path += f"C{out:.2f} {y0:.2f} {out:.2f} {y1:.2f} {x1:.2f} {y1:.2f}"
    return group(
        *(
            Shape(path, stroke=ink, width=share * size)
            for ink, share in ((INK, 0.4), (GOLD, 0.36), (blend(RED, INK, 0.45), 0.29), (RED, 0.22))
        ),
        Shape(path, stroke=IVORY, width=0.06 * size, dash=(0.01, 0.13 * size)),
    )


def _space(track: Track, space: int, x: float, y: float, size: float) -> Group:
    """Drawn in a square of 100 units, then put in its place."""
    number = Text(str(space), 50, 62, 30, INK, "title", "center")
    parts: list[Part] = [_PLAIN, number]
    if space == 0:
        parts = [
            _GOLDEN,
            Text(trc("the first space", "Start"), 50, 62, 25, INK, "title", "center", 78),
        ]
    elif space == track.palace:
        label = Text(tr("Sky Palace"), 50, 65, 19, INK, "title", "center", 98)
        parts = [place(_GOLDEN, -10, -10, 1.2), label]
    elif space in track.cobra_spaces:
        corner = Text(str(space), 22, 67, 20, IVORY, "title", "center", 28)
        parts = [_STORMY, centered(COBRA, 62, 38, 72), corner]
    elif space == track.rainbow_cloud:
        colors = (RED, "#f07f22", YELLOW, TEAL, BLUE, PURPLE)
        bows = [Shape(circle(50, 46, 32), stroke=INK, width=28)] + [
            Shape(circle(50, 46, 42 - 4 * n), stroke=color, width=4.2)
            for n, color in enumerate(colors)
        ]
        parts = [
            group(*bows, clip=rect(0, -10, 100, 66)),
            _PLAIN,
            number,
            Shape(rect(2, 73, 96, 17, 8.5), NIGHT, GOLD, 1.5),
            Text(tr("Rainbow Cloud"), 50, 85.2, 11, IVORY, "bold", "center", 88),
        ]
    elif any(space == cut.start for cut in track.shortcuts):
        parts = [_BREEZY, number]
    return centered(group(*parts), x, y, size)


def _shortcut(start: Point, end: Point, size: float) -> Group:
    """An arrow between two clouds, bowed so as to pass the clouds between them."""
    (x0, y0), (x1, y1) = start, end
    level = y0 == y1
    y0, y1 = y0 - size * 0.26, y1 + size * (-0.4 if level else 0.38)
    bend_x, bend_y = (
        (x0 + x1) / 2 + size * (0 if level else 0.24),
        (y0 + y1) / 2 - size * 0.4 * level,
    )
    shaft = f"M{x0:.2f} {y0:.2f}Q{bend_x:.2f} {bend_y:.2f} {x1:.2f} {y1:.2f}"
    turn = math.degrees(math.atan2(y1 - bend_y, x1 - bend_x))
    head = Shape(polygon((15, 0), (-8, 15), (-8, -15)), _BREEZE, INK, _RIM)
    return group(
        Shape(shaft, stroke=INK, width=size * 0.16),
        place(head, x1, y1, size / 100, turn=turn),
        Shape(shaft, stroke=_BREEZE, width=size * 0.115),
        Shape(shaft, stroke=WHITE, width=size * 0.035, dash=(0.01, size * 0.08)),
    )


def _headpiece(points: tuple[int, ...]) -> Group:
    """The title, the Championship's golden clouds and the Djinn's place, 114 mm wide."""
    corners = ((52, -7.5), (57, 0), (52, 7.5))
    plaque = polygon(*corners, *((-x, -y) for x, y in corners))
    parts: list[Part] = [
        place(Shape(plaque, DEEP_TEAL, GOLD, 0.7), 57, 12.5),
        Text(tr("Race to the Sky Palace"), 57, 15.3, 9, IVORY, "title", "center", 98),
    ]
    for index, worth in enumerate(points):
        podium = group(
            _GOLDEN,
            Text(place_name(index + 1), 52, 49, 21, INK, "title", "center", 56),
            Text(tr("{points} pt", points=worth), 50, 69, 17, INK, "bold", "center", 70),
        )
        parts.append(centered(podium, 10.5 + 20.5 * index, 37, 20))
    parts += [
        Shape(rosette(99, 37, 15, 20), GOLD, INK, 0.4),
        Shape(circle(99, 37, 13), PURPLE, INK, 0.4),
        Shape(beads(99, 37, 11.8, 20, 0.35), GOLD),
        centered(DJINN, 99, 35, 18),
        Text(tr("Djinn"), 99, 46.8, 3, IVORY, "bold", "center", 12),
    ]
    return group(*parts)
