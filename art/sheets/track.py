"""The race track on one page: a path of clouds from the desert to the Sky Palace."""

import math
import random

from magicfold.art.artwork.emblems import COBRA, DJINN, centered, cloud
from magicfold.art.artwork.palette import (
    BLUE,
    DEEP_TEAL,
    GOLD,
    INK,
    IVORY,
    OLD_GOLD,
    PURPLE,
    RED,
    SAND,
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
    line,
    place,
    polygon,
    rect,
    star,
)
from magicfold.art.sheets.margins import MARGIN, Paper
from magicfold.games.magic_fold.track import Track

_HEAD = 62.0  # above the top row, for the palace, the winners' clouds and the Djinn
_FOOT = 32.0
_SKY = (blend(PURPLE, SKY, 0.62), blend(BLUE, SKY, 0.72), blend(SKY, WHITE, 0.3), "#ffe3bd")
_SKY_BANDS = 48
_RIM = 1.5
_PLAIN = cloud(rim=_RIM)
_GOLDEN = cloud(blend(GOLD, IVORY, 0.45), GOLD, rim=_RIM)
_STORMY = cloud(blend(PURPLE, WHITE, 0.72), blend(PURPLE, WHITE, 0.52), rim=_RIM)
_BREEZY = cloud(blend(TEAL, WHITE, 0.78), blend(TEAL, WHITE, 0.5), rim=_RIM)


def track_sheet(track: Track, points: tuple[int, ...], paper: Paper) -> Drawing:
    """`points` are those of the first places in a Championship."""
    width, height = paper.width - 2 * MARGIN, paper.height - 2 * MARGIN - 3
    across = (width - 10) / track.columns
    down = (height - _HEAD - _FOOT) / max(track.rows - 1, 1)
    size = min(across * 0.95, down * 1.05, 34)

    def at(space: int) -> Point:
        column, row = track.place(space)
        return 5 + (column + 0.5) * across, height - _FOOT - row * down

    way = line(*map(at, range(track.palace + 1)))
    frame = rect(0, 0, width, height, 5)
    board = group(
        _scenery(width, height),
        Shape(way, stroke=WHITE, width=size * 0.2),
        Shape(way, stroke=OLD_GOLD, width=size * 0.035, dash=(0.01, size * 0.075)),
        *(_space(track, space, *at(space), size) for space in range(track.palace + 1)),
        *(_shortcut(at(cut.start), at(cut.end), size) for cut in track.shortcuts),
        _headpiece(points, width, palace_x=at(track.palace)[0]),
        clip=frame,
    )
    note = "This track is magicfold's own, not the retail board. " if track.stand_in else ""
    return paper.page(
        place(group(board, Shape(frame, stroke=INK, width=0.8)), MARGIN, MARGIN),
        paper.footer(
            note
            + "A move that ends on an arrow's tail follows it. Cobra tokens lie on the dark clouds."
        ),
    )


def _scenery(width: float, height: float) -> Group:
    bands = []
    for band in range(_SKY_BANDS):
        stop, share = divmod(band / _SKY_BANDS * (len(_SKY) - 1), 1)
        top = band / _SKY_BANDS * height
        bands.append(
            Shape(
                rect(0, top, width, height - top),
                blend(_SKY[int(stop)], _SKY[int(stop) + 1], share),
            )
        )
    rng = random.Random(7)
    spots = [
        (rng.uniform(0, width), rng.triangular(0, height * 0.7, 0), rng.uniform(0.8, 2))
        for _ in range(70)
    ]
    w, h = width, height
    far = f"M0 {h - 17}Q{w * 0.2} {h - 27} {w * 0.45} {h - 14}"
    far += f"Q{w * 0.75} {h - 26} {w} {h - 15}L{w} {h}L0 {h}Z"
    near = f"M0 {h - 6}Q{w * 0.3} {h - 17} {w * 0.6} {h - 6}"
    near += f"Q{w * 0.8} {h - 3} {w} {h - 10}L{w} {h}L0 {h}Z"
    return group(
        *bands,
        Shape("".join(star(x, y, size, size / 3, 4) for x, y, size in spots), WHITE),
        Shape(far, SAND),
        *(
            Shape(
                polygon((x - s, h - 8), (x, h - 8 - s), (x + s, h - 8)), blend(SAND, OLD_GOLD, 0.5)
            )
            for x, s in ((w * 0.2, 11), (w * 0.27, 7))
        ),
        Shape(near, blend(SAND, GOLD, 0.55)),
        *(
            centered(SYMBOLS["camel"], w * 0.68 + 13 * n, h - 10 - 0.4 * n * n, 14)
            for n in range(3)
        ),
    )


def _space(track: Track, space: int, x: float, y: float, size: float) -> Group:
    """Drawn in a square of 100 units, then put in its place."""
    number = Text(str(space), 50, 61, 25, blend(INK, WHITE, 0.25), "title", "center")
    parts: list[Part] = [_PLAIN, number]
    if space == 0:
        parts = [_GOLDEN, Text("Start", 50, 62, 24, INK, "title", "center")]
    elif space == track.palace:
        label = Text("Sky Palace", 50, 66, 15, INK, "title", "center")
        parts = [
            centered(SYMBOLS["palace"], 50, -8, 132),
            place(_GOLDEN, -6, 6, 1.12),
            place(label, 0, 12),
        ]
    elif space in track.cobra_spaces:
        corner = Text(str(space), 20, 66, 16, INK, "title", "center")
        parts = [_STORMY, centered(COBRA, 57, 42, 62), corner]
    elif space == track.rainbow_cloud:
        colors = (RED, "#f07f22", YELLOW, TEAL, BLUE, PURPLE)
        bows = (
            Shape(circle(50, 46, 42 - 4 * n), stroke=color, width=4.2)
            for n, color in enumerate(colors)
        )
        caption = Text("Rainbow Cloud", 50, 90, 11, INK, "bold", "center")
        parts = [group(*bows, clip=rect(0, -10, 100, 66)), _PLAIN, number, caption]
    elif any(space == cut.start for cut in track.shortcuts):
        parts = [_BREEZY, number]
    return centered(group(*parts), x, y, size)


def _shortcut(start: Point, end: Point, size: float) -> Group:
    """An arrow between two clouds, bowed so as to pass the clouds between them."""
    (x0, y0), (x1, y1) = start, end
    level = y0 == y1
    y0, y1 = y0 - size * 0.24, y1 + size * (-0.36 if level else 0.36)
    bend_x, bend_y = (
        (x0 + x1) / 2 + size * (0 if level else 0.2),
        (y0 + y1) / 2 - size * 0.4 * level,
    )
    shaft = f"M{x0:.2f} {y0:.2f}Q{bend_x:.2f} {bend_y:.2f} {x1:.2f} {y1:.2f}"
    turn = math.degrees(math.atan2(y1 - bend_y, x1 - bend_x))
    head = Shape(polygon((11, 0), (-6, 11), (-6, -11)), DEEP_TEAL, WHITE, 2)
    return group(
        Shape(shaft, stroke=WHITE, width=size * 0.12),
        place(head, x1, y1, size / 100, turn=turn),
        Shape(shaft, stroke=DEEP_TEAL, width=size * 0.08),
    )


def _headpiece(points: tuple[int, ...], width: float, *, palace_x: float) -> Group:
    """The Championship's golden clouds and the Djinn's place, on the side away from the palace."""
    left = 6 if palace_x > width / 2 else width - 140
    parts: list[Part] = [Text("Race to the Sky Palace", left + 48, 16, 8.6, INK, "title", "center")]
    for index, (rank, worth) in enumerate(zip(("1st", "2nd", "3rd", "4th"), points, strict=False)):
        podium = group(
            _GOLDEN,
            Text(rank, 50, 50, 19, INK, "title", "center"),
            Text(f"{worth} pt", 50, 68, 16, INK, "bold", "center"),
        )
        parts.append(centered(podium, left + 12 + 24 * index, 30, 22))
    parts += [
        Shape(circle(left + 117, 22, 16), blend(SKY, WHITE, 0.5), INK, 0.4, dash=(1.2, 1.2)),
        centered(DJINN, left + 117, 19.4, 22),
        Text("Djinn", left + 117, 34.6, 3.4, INK, "bold", "center"),
    ]
    return group(*parts)
