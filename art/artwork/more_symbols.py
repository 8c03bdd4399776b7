"""Further symbols of ours, for designed carpets, each drawn in a square of 100 units.

No two have a like outline, in any turn or mirror, and none looks like a token of the game.
"""

import math

from magicfold.art.artwork.palette import DEEP_TEAL, GOLD, INK, IVORY, OLD_GOLD, SAND, TEAL
from magicfold.art.artwork.symbols import SYMBOLS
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

_RIM = 1.4
_FINE = 1.0
_BROWN = blend(OLD_GOLD, INK, 0.35)


def _inked(path: str, fill: str) -> Shape:
    return Shape(path, fill, INK, _FINE)


def _drawn(path: str, width: float = 1.6, color: str = INK) -> Shape:
    return Shape(path, stroke=color, width=width)


def _symbol(body: list[Shape], *details: Shape) -> Group:
    return group(outlined(body, INK, _RIM), *details)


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


# In the order in which a design takes them: the least alike first.
OWN_SYMBOLS: dict[str, Group] = SYMBOLS | {
    name: group(place(draw(), 4, 4, 0.92), shared=True)
    for name, draw in (
        ("fish", _fish),
        ("key", _key),
        ("star", _star),
        ("boat", _boat),
        ("cat", _cat),
        ("crown", _crown),
        ("flower", _flower),
        ("umbrella", _umbrella),
        ("bell", _bell),
        ("butterfly", _butterfly),
        ("heart", _heart),
        ("mushroom", _mushroom),
    )
}
