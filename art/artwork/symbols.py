"""Our symbols, for our own carpet and for designed ones, each drawn in a square of 100 units.

No two have a like outline, in any turn or mirror, and none looks like a token of the game.
"""

import math

from magicfold.art.artwork.palette import DEEP_TEAL, GOLD, INK, IVORY, OLD_GOLD, SAND, TEAL
from magicfold.art.drawing.shapes import (
    Group,
    Shape,
    blend,
    circle,
    ellipse,
    group,
    line,
    mirrored,
    outlined,
    place,
    polygon,
    rect,
    star,
)

_RIM = 1.9  # the dark line that sets a symbol off from any ground
_FINE = 1.0
_BROWN = blend(OLD_GOLD, INK, 0.35)


def _inked(path: str, fill: str) -> Shape:
    return Shape(path, fill, INK, _FINE)


def _drawn(path: str, width: float = 1.6, color: str = INK) -> Shape:
    return Shape(path, stroke=color, width=width)


def _symbol(body: list[Shape], *details: Shape) -> Group:
    return group(outlined(body, INK, _RIM - _FINE / 2), *details)


def _camel() -> Group:
    body = """M10.5 26.5 C10.5 23.5 13 22.3 16.5 21.6 C19 21 20.5 18.6 24.5 18.4
        C25.6 18.3 26.6 18.5 27.4 18.8 C28.3 17 29.8 15.8 31.6 15.6 C32 17.6 31.6 19.6 30.6 21.4
        C32.6 25 32.2 30 32.8 35 C33.3 39.6 35.4 42.6 38.8 42.4 C42 42.2 44 40 46 36.5
        C49 31 52 24.5 59 24.5 C66 24.5 69 31 72.5 36 C74.5 38.8 77.5 39.8 80 42
        C83.6 45.2 84.4 51 83 56.5 C82 60.5 82.4 64.5 85.2 68.8 C86.2 70.4 85.6 72 85.4 73.6
        L85.2 82.6 C86.2 84 86.4 86 85.8 87.5 L77.8 87.5 C77.6 85.2 79.6 84.2 81.2 82.6
        L80.8 73.6 C80.4 70.6 77 67.4 74.6 64 C73.4 62.4 72.4 60.6 71.6 58.8
        C66.5 62.6 58 64 50.4 62 C49.4 65 47.8 68 46.6 70.6 C46.8 72.4 46.2 73.8 45.2 75
        L43.2 82.8 C43.9 84.4 43.8 86 43.2 87.5 L35.2 87.5 C35 85.2 37.2 84 39.3 82.4
        L41 74.4 C40.3 72.8 40.4 71.2 41.2 69.6 C41.6 66 41.4 62.4 40.2 58.6
        C32 58.4 25.6 54.4 23.2 46 C22 41.6 22.2 36.6 21.8 32.2 C19.6 31.4 17.6 31.8 15.4 32
        C13.2 32.2 12 31.2 12.2 29.8 C11.2 29.2 10.5 28.2 10.5 26.5 Z"""
    far_legs = """M47 58 L57 60 C56 64 55.4 67.4 55.6 70.4 C56.4 72 56.4 73.4 56 75 L57.4 82.8
        C58.4 84.2 58.6 86 58.2 87.5 L50.4 87.5 C50.2 85.4 52 84.2 53.4 82.8 L51.8 75.2
        C50.8 74 50.4 72.6 50.6 70.8 Z
        M66 57 L78 57 C75 62 73.6 66 74.4 70 C74.8 71.8 73.8 73.2 73.2 74.6 L71 82.8
        C71.6 84.4 71.6 86 71 87.5 L63.2 87.5 C63 85.2 65.2 84 67.1 82.4 L69.2 73.4
        C69.4 69 66.6 64 66 57 Z"""
    tail = "M81.5 45 C86 47 87.4 52 87.6 57"
    tuft = "M87.6 55 C90.2 57.6 90 61 88.2 63.6 C85.8 61.4 85.4 58 87.6 55 Z"
    belly = """M20 40 C24 51 32 55 42 54.5 C44 54.5 44.5 58 44 62 L38 62 L20 56 Z
        M50.6 57 C58 59.6 66 58 70.6 54 L73 62 L60 68 L49.6 64 Z"""
    blanket = """M47.2 34.4 C50 29 53 24.5 59 24.5 C65 24.5 68 29.4 71 33.8 L70 50
        C63 52.4 55 52.4 48.2 50 Z"""
    hem = "M48 45.6 C55 48 63 48 70.3 45.6 L70 50 C63 52.4 55 52.4 48.2 50 Z"
    tassels = [(50, 50.6), (54.5, 51.5), (59.1, 51.8), (63.7, 51.5), (68.2, 50.6)]
    return group(
        outlined(
            [
                Shape(far_legs, SAND),
                Shape(tail, stroke=SAND, width=1.5),
                Shape(tuft, SAND),
                Shape(body, IVORY),
            ],
            INK,
            _RIM,
        ),
        group(Shape(belly, blend(SAND, IVORY, 0.4)), clip=body),
        Shape(body, stroke=INK, width=0.8),
        *(
            Shape(polygon((x, y), (x + 1.5, y + 4.6), (x - 1.5, y + 4.6)), GOLD, INK, 0.7)
            for x, y in tassels
        ),
        _inked(blanket, TEAL),
        _inked(hem, GOLD),
        Shape(star(59.1, 37, 6.4, 3.9, 8), IVORY),
        Shape(circle(59.1, 37, 2), DEEP_TEAL),
        _inked("M22.5 40.4 Q28 40.8 32.8 36.2 L33.7 39.6 Q29 44.4 22.9 44.2 Z", TEAL),
        Shape(ellipse(23.6, 23.6, 1.3, 1.45), INK),
        Shape("M12.2 29.2 Q15.5 29.4 18 27.8 M13.4 24.9 L14.8 24.6", stroke=INK, width=0.9),
    )


def _lamp() -> Group:
    body = """M9.5 45 C13 43.4 17 43.6 20 45 C25 48 28 54 36 54 L73 54 C76.5 56 77 60 75 64
        C71.5 71 63 74.5 54 74.5 C42 74.5 33.5 70 27 62.5 C22 56.6 17.5 48.6 9.5 45 Z"""
    handle = "M73 55.5 C74 46 82 42.5 86 47 C91 53 84 63.5 73 66"
    foot = "M49.5 73 L58.5 73 C58.5 78 62 80 67 81.5 L41 81.5 C46 80 49.5 78 49.5 73 Z"
    base = rect(38, 81, 32, 4.6, 2.2)
    collar = rect(38.5, 50, 33, 4.8, 2.2)
    lid = "M42 50.4 C42 43 50 42.6 53 38.4 L57 38.4 C60 42.6 68 43 68 50.4 Z"
    knob = circle(55, 35.6, 3.3)
    smoke = """M13.6 38.8 C9.6 33 12.4 27.2 19.6 26.8 C24.6 26.6 30 28.2 33.6 25.6
        C36.4 23.4 35.6 19.4 32.4 19 C30.6 18.8 29.2 19.8 28.6 21.4 C26.4 17.6 29 13.8 33.4 14
        C41.4 14.4 43.6 24.4 37.4 29.6 C32.6 33.6 26.4 32.2 21.4 31.8
        C17 31.4 14.2 34.4 13.6 38.8 Z"""
    shade = "M20 55 C32 67 50 72 64 66 C70 63.4 73 59 73 54 L82 54 L78 78 L24 78 Z"
    band = "M23.5 55.4 C38 61.5 60 62 78 56.6 L77 62.8 C62 68 44 67.6 28 62.4 Z"
    studs = [(35.5, 61.4), (43.5, 62.9), (51.6, 63.4), (59.8, 63.1), (68, 62)]
    silhouette = [
        Shape(handle, stroke=GOLD, width=3.8),
        Shape(smoke, IVORY),
        *(Shape(path, IVORY) for path in (foot, base, body, lid, collar, knob)),
        Shape(star(73, 26, 8, 2.5, 4), IVORY),
        Shape(star(55, 19, 4.4, 1.5, 4), GOLD),
    ]
    return group(
        outlined(silhouette, INK, _RIM),
        _inked(foot, SAND),
        _inked(base, GOLD),
        group(Shape(body, IVORY), Shape(shade, SAND), _inked(band, TEAL), clip=body),
        Shape(body, stroke=INK, width=_FINE),
        *(Shape(star(x, y, 2.1, 1.45, 4), IVORY) for x, y in studs),
        _inked(lid, IVORY),
        Shape("M56 39 C58.5 43 63 45 63 50 L67.4 50 C67 43.4 60 43 57 39 Z", SAND),
        _inked(collar, GOLD),
        _inked(knob, GOLD),
    )


def _moon() -> Group:
    crescent = """M58 14.5 C36 10.5 14.5 26.5 14.5 50 C14.5 70.4 31 86 50.6 86
        C64.6 86 77 78.4 83.4 66 C77.6 70.6 71 72.6 64 72.6
        C47.6 72.6 35.6 60.4 35.6 45 C35.6 31 44.6 18.6 58 14.5 Z"""
    shade = "M10 30 L19.5 30 C13 58 30 81 53 81 C64 81 75 76 84 65 L90 92 L10 92 Z"
    beads = [
        (35.5, 24.6, 1.2), (29.6, 31.4, 1.7), (26.4, 40, 2.2), (26.2, 49.8, 2.7),
        (29.4, 59.6, 2.9), (35.8, 67.8, 2.7), (44.2, 73.4, 2.2), (53, 76, 1.6),
    ]  # fmt: skip
    return group(
        outlined(
            [
                Shape(crescent, IVORY),
                Shape(star(64, 45, 14.5, 8.6, 8), IVORY),
                Shape(star(80, 23, 5.4, 1.8, 4), GOLD),
            ],
            INK,
            _RIM,
        ),
        group(Shape(shade, SAND), clip=crescent),
        *(Shape(circle(x, y, radius), TEAL, INK, 0.7) for x, y, radius in beads),
        Shape(star(64, 45, 9.4, 5.6, 8), GOLD, OLD_GOLD, 0.6),
        Shape(circle(64, 45, 2.7), TEAL, INK, 0.7),
    )


def _dome(x: float, base: float, half: float, height: float) -> str:
    """An onion dome, `half` wide each way at its widest."""
    neck, bulge, top = half * 0.72, base - height * 0.34, base - height
    points = (
        x - neck, base, x - half * 0.92, base - height * 0.1, x - half, base - height * 0.2,
        x - half, bulge, x - half, base - height * 0.7, x - half * 0.22, base - height * 0.72,
        x, top, x + half * 0.22, base - height * 0.72, x + half, base - height * 0.7,
        x + half, bulge, x + half, base - height * 0.2, x + half * 0.92, base - height * 0.1,
        x + neck, base,
    )  # fmt: skip
    return ("M{:.2f} {:.2f}" + ("C" + "{:.2f} " * 6) * 4 + "Z").format(*points)


def _arch(x: float, base: float, half: float, height: float) -> str:
    spring, top = base - height + half * 1.5, base - height
    return (
        f"M{x - half} {base}L{x - half} {spring}Q{x - half} {top + half * 0.6} {x} {top}"
        f"Q{x + half} {top + half * 0.6} {x + half} {spring}L{x + half} {base}Z"
    )


def _palace() -> Group:
    def tower(x: float) -> list[Shape]:
        return [
            _inked(rect(x - 5, 44, 10, 38), IVORY),
            _inked(_dome(x, 42, 7.4, 17), TEAL),
            _inked(rect(x - 6.6, 41.6, 13.2, 3.4, 1.2), GOLD),
            _inked(rect(x - 6.2, 60, 12.4, 2.8, 1.2), GOLD),
        ]

    dome = _dome(50, 47, 17.5, 31)
    walls = [
        _inked(rect(24, 61, 52, 21), SAND),
        *tower(20.5),
        *tower(79.5),
        _inked(circle(50, 14, 2.1), GOLD),
        _inked(dome, IVORY),
        _inked(rect(35, 50, 30, 32), IVORY),
        _inked(rect(33.4, 46.6, 33.2, 4.2, 1.4), GOLD),
        _inked(rect(12.5, 81, 75, 4.6, 1.6), IVORY),
    ]
    rib = Shape("M50 16.5 C47 27 39 30 42.6 46 L46.4 46 C44.6 32 49 27 50 16.5 Z", GOLD)
    side = group(
        Shape(_arch(20.5, 56.6, 2, 8.4), INK),
        Shape(_arch(20.5, 76.6, 2, 9.4), INK),
        Shape(_arch(30.3, 77, 2, 11), INK),
        Shape(line((25.5, 63.4), (35, 63.4)), stroke=OLD_GOLD, width=0.8),
        Shape(circle(39.4, 55.4, 1.2), TEAL),
        rib,
    )
    return group(
        outlined(walls, INK, _RIM - _FINE / 2),
        side,
        mirrored(side, 100),
        _inked(_arch(50, 81, 9.6, 26.5), TEAL),
        Shape(_arch(50, 81, 5.8, 20.5), INK),
    )


def _bell() -> Group:
    dome = "M50 21C66 21 69 35 70 48C71 60 75 65 81 70L19 70C25 65 29 60 30 48C31 35 34 21 50 21Z"
    return _symbol(
        [
            _inked(circle(50, 18, 6), TEAL),
            _inked(circle(50, 80, 7.5), IVORY),
            _inked(dome, GOLD),
            _inked(rect(16, 68, 68, 8, 4), IVORY),
        ],
        _inked("M29.6 52L70.4 52L72.6 60L27.4 60Z", TEAL),
        _drawn("M38 45Q38 32 46 28", 3, IVORY),
    )


def _boat() -> Group:
    return _symbol(
        [
            _inked(rect(48, 13, 3.4, 56), _BROWN),
            _inked("M54 17Q76 36 82 62L54 62Z", IVORY),
            _inked("M45.5 27Q37 48 21 62L45.5 62Z", GOLD),
            _inked("M13 67L87 67Q81 80 71 85L29 85Q19 80 13 67Z", TEAL),
        ],
        _inked("M54 44L75 44L78.4 52L54 52Z", TEAL),
        _inked("".join(circle(x, 75.5, 3.2) for x in (35, 50, 65)), IVORY),
    )


def _butterfly() -> Group:
    wings = [
        _inked("M48 52C36 50 19 58 22 73C25 88 44 83 48 62Z", GOLD),
        _inked("M48 46C42 24 22 14 14 24C8 34 16 56 48 54Z", IVORY),
    ]
    side = _symbol(
        wings,
        _inked(circle(26, 35, 7.5) + circle(33, 69, 4.5), TEAL),
        _drawn("M49 34Q47 22 41 16", 2),
    )
    body = _inked(ellipse(50, 56, 4.4, 20) + circle(50, 34, 5), DEEP_TEAL)
    return group(side, mirrored(side, 100), body)


def _cat() -> Group:
    head = "M23 15L40 28Q50 25 60 28L77 15Q82 30 79 43C90 68 72 84 50 84C28 84 10 68 21 43Q18 30 23 15Z"  # noqa: E501
    whiskers = [line((50 + 15 * s, 65), (50 + 38 * s, y)) for s in (-1, 1) for y in (59, 70)]
    return _symbol(
        [_inked(head, SAND)],
        Shape(
            polygon((26, 23), (36, 31), (26, 37)) + polygon((74, 23), (64, 31), (74, 37)), _BROWN
        ),
        _drawn("M50 29L50 41M43 30L44 38M57 30L56 38", 2.6, _BROWN),
        _inked(ellipse(36, 51, 7.5, 6.5) + ellipse(64, 51, 7.5, 6.5), TEAL),
        Shape(ellipse(36, 51, 2.4, 5.6) + ellipse(64, 51, 2.4, 5.6), INK),
        Shape(polygon((45, 61), (55, 61), (50, 67)), INK),
        _drawn("M50 66Q49 74 41 72M50 66Q51 74 59 72" + "".join(whiskers), 1.4),
    )


def _crown() -> Group:
    tips = ((16, 33), (50, 22), (84, 33))
    points = polygon((23, 68), tips[0], (36, 49), tips[1], (64, 49), tips[2], (77, 68))
    return _symbol(
        [
            _inked(points, GOLD),
            *(_inked(circle(x, y, 5.5), IVORY) for x, y in tips),
            _inked(rect(20, 66, 60, 13, 3), IVORY),
        ],
        _inked(polygon((50, 42), (57, 52), (50, 62), (43, 52)), TEAL),
        _inked("".join(circle(x, 72.5, 3.2) for x in (31, 50, 69)), DEEP_TEAL),
    )


def _fish() -> Group:
    body = "M11 51C22 27 56 25 72 50C56 75 22 73 11 51Z"
    return _symbol(
        [
            _inked("M66 50L88 31Q82 50 88 69Z", GOLD),
            _inked("M33 36Q44 17 60 22L57 40Z", GOLD),
            _inked("M38 65Q44 79 56 78L54 62Z", GOLD),
            _inked(body, IVORY),
        ],
        _inked("M38 32.6Q45 50 38 68L46 68Q53 50 46 32.4Z", TEAL),
        _inked("M54 35Q60 50 54 65.4L61 61.4Q65 50 61 38.8Z", TEAL),
        Shape(circle(25, 47, 3.4), INK),
        _drawn("M14 55Q19 57 23 55"),
    )


def _flower() -> Group:
    turns = [2 * math.pi * petal / 6 for petal in range(6)]
    return _symbol(
        [_inked(circle(50 + 24 * math.sin(t), 50 - 24 * math.cos(t), 13.5), IVORY) for t in turns],
        _inked(circle(50, 50, 15), GOLD),
        Shape(circle(50, 50, 7), DEEP_TEAL),
    )


def _heart() -> Group:
    heart = "M50 33C56 14 86 16 86 41C86 60 62 72 50 86C38 72 14 60 14 41C14 16 44 14 50 33Z"
    inner = "M50 46C54 33 71 34 71 46C71 56 57 62 50 70C43 62 29 56 29 46C29 34 46 33 50 46Z"
    return _symbol([_inked(heart, IVORY)], _inked(inner, TEAL))


def _key() -> Group:
    level = _symbol(
        [
            _inked(rect(-12, -4.5, 58, 9, 3), GOLD),
            _inked(rect(24, 0, 7, 17, 1.5) + rect(36, 0, 7, 21, 1.5), GOLD),
            _inked(circle(-25, 0, 19), GOLD),
            _inked(rect(-7, -9, 7, 18, 3), IVORY),
        ],
        _inked(circle(-25, 0, 9.5), DEEP_TEAL),
    )
    return place(level, 50, 48, 0.95, turn=38)


def _mushroom() -> Group:
    spots = circle(31, 41, 6) + circle(51, 29, 7) + circle(69, 42, 5.5) + circle(49, 47, 3.5)
    return _symbol(
        [
            _inked("M40 52L60 52Q60 68 65 80Q50 90 35 80Q40 68 40 52Z", IVORY),
            _inked("M13 52C14 28 32 16 50 16C68 16 86 28 87 52Q50 63 13 52Z", TEAL),
        ],
        _inked(spots, IVORY),
    )


def _star() -> Group:
    return _symbol([_inked(star(50, 53, 41, 19), GOLD)], _inked(star(50, 53, 20, 9), IVORY))


def _umbrella() -> Group:
    handle = "M50 48L50 78C50 89 35 89 35 78"
    canopy = "M12 52C14 28 33 18 50 18C67 18 86 28 88 52Q75 43 63 52Q50 43 37 52Q25 43 12 52Z"
    return _symbol(
        [_drawn(handle, 4.6, IVORY), _inked(rect(48, 12, 4, 9, 2), IVORY), _inked(canopy, GOLD)],
        _inked("M50 18Q62 29 63 52Q50 43 37 52Q38 29 50 18Z", DEEP_TEAL),
    )


# In the order in which a design takes them: our own carpet's four, then the least alike first.
SYMBOLS: dict[str, Group] = {
    name: group(place(symbol, 50 - 50 * scale, 50 - 50 * scale, scale), shared=True)
    for name, symbol, scale in (
        ("camel", _camel(), 0.94),
        ("lamp", _lamp(), 0.96),
        ("moon", _moon(), 0.92),
        ("palace", _palace(), 0.92),
        ("fish", _fish(), 0.92),
        ("key", _key(), 0.92),
        ("star", _star(), 0.92),
        ("boat", _boat(), 0.92),
        ("cat", _cat(), 0.92),
        ("crown", _crown(), 0.92),
        ("flower", _flower(), 0.92),
        ("umbrella", _umbrella(), 0.92),
        ("bell", _bell(), 0.92),
        ("butterfly", _butterfly(), 0.92),
        ("heart", _heart(), 0.92),
        ("mushroom", _mushroom(), 0.92),
    )
}
