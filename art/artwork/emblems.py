"""The small pictures of cards, track and tokens, each drawn in a square of 100 units."""

from magicfold.art.artwork.palette import (
    BLUE,
    DEEP_TEAL,
    GOLD,
    INK,
    IVORY,
    OLD_GOLD,
    RED,
    SAND,
    SKY,
    TEAL,
    WHITE,
)
from magicfold.art.drawing.shapes import (
    Group,
    Part,
    Shape,
    blend,
    circle,
    ellipse,
    group,
    mirrored,
    outlined,
    place,
    polygon,
    rect,
    star,
)
from magicfold.words import tr

_CLOUD = """M22 76 C10 76 3 68.5 3 59.5 C3 50.5 10 44.5 18 44.5 C18 32 29 26 38 29.5
    C43 19 66 15.5 73.5 34 C82 33.5 87.5 39.5 87 47 C93.5 48.5 97.5 54 97.5 61
    C97.5 69.5 91 76 80 76 Z"""
_SKIN = "#e3a871"


def centered(emblem: Part, x: float, y: float, size: float) -> Group:
    """The emblem `size` wide, with its middle at (x, y)."""
    return place(emblem, x - size / 2, y - size / 2, size / 100)


def cloud(fill: str = WHITE, shade: str = SKY, *, rim: float = 3.4) -> Group:
    underside = "M0 58 C8 70 24 70 31 63 C40 71 58 71 66 63 C74 70 92 70 100 56 L100 80 L0 80 Z"
    return group(
        Shape(_CLOUD, fill),
        group(Shape(underside, shade), clip=_CLOUD),
        Shape(_CLOUD, stroke=INK, width=rim),
        shared=True,
    )


def _inked(path: str, fill: str) -> Shape:
    return Shape(path, fill, INK, 1.6)


def _djinn() -> Group:
    skin = blend(BLUE, WHITE, 0.45)
    tail = (
        """M34 66 C34 80 46 86 55 86 C61 86 62 91 54 96 C68 95 74 85 68 78 C65.5 74 66 70 66 66 Z"""
    )
    chest = """M50 44 C40 44 27 46 24 56 C22 64 28 68 34 68 L66 68 C72 68 78 64 76 56
        C73 46 60 44 50 44 Z"""
    turban = (
        "M34 27 C28 16 38 7.5 50 7.5 C62 7.5 72 16 66 27 C60 24 54 22 50 19.5 C46 22 40 24 34 27 Z"
    )
    figure = [
        _inked(tail, skin),
        _inked(chest, skin),
        _inked(circle(35, 36, 3.6), GOLD),
        _inked(circle(65, 36, 3.6), GOLD),
        _inked("M44 43 Q48 50 50 54 Q52 50 56 43 Z", INK),
        _inked(ellipse(50, 31, 14.5, 15.5), skin),
        _inked(turban, IVORY),
    ]
    half = group(
        Shape("M41 31 Q43.6 27.8 46.2 31", stroke=INK, width=1.9),
        Shape("M49 19 Q42 12.5 35 15.5", stroke=SAND, width=1.6),
    )
    return group(
        outlined(figure, INK, 1.5),
        half,
        mirrored(half, 100),
        Shape(
            "M43.4 36.6 Q50 38.4 56.6 36.6 Q55 42.6 50 42.6 Q45 42.6 43.4 36.6 Z", WHITE, INK, 1.3
        ),
        _inked(ellipse(50, 16, 3.8, 4.8), RED),
        _inked("M34 68 L66 68 L66 73 Q51 77 35.4 73 Z", RED),
        _inked(rect(31, 57.5, 38, 10, 5), skin),
        Shape("M46 67.4 Q52 64 54 57.6", stroke=INK, width=1.6),
        _inked(rect(36.5, 57, 5.5, 11, 1), GOLD),
        _inked(rect(58, 57, 5.5, 11, 1), GOLD),
        shared=True,
    )


def _cobra() -> Group:
    hood = """M50 9 C66 9 76 20 74 34 C72.6 45 61 52 59 62 L58.6 74 L41.4 74 L41 62
        C39 52 27.4 45 26 34 C24 20 34 9 50 9 Z"""
    throat = """M50 20 C60 20 64 28 62 37 C60 46 55 52 54.6 62 L54.4 74 L45.6 74 L45.4 62
        C45 52 40 46 38 37 C36 28 40 20 50 20 Z"""
    head = """M50 11 C58 11 62 15 61.4 21 C60.8 27 55 33 50 33 C45 33 39.2 27 38.6 21
        C38 15 42 11 50 11 Z"""
    bands = "".join(f"M30 {y}Q50 {y + 5} 70 {y}" for y in range(37, 72, 6))
    body = [
        _inked("M78 90 C92 90 95 78 89 66 C88 76 84 80 76 80 Z", TEAL),
        _inked(rect(16, 79, 68, 13, 6.5), TEAL),
        _inked(hood, DEEP_TEAL),
    ]
    return group(
        outlined(body, INK, 1.5),
        group(Shape(throat, GOLD), Shape(bands, stroke=OLD_GOLD, width=1.3), clip=throat),
        outlined([Shape(rect(25, 69, 50, 10.5, 5.25), TEAL)], INK, 1.8),
        Shape("M50 32 L50 38 M47.4 41.6 L50 38 L52.6 41.6", stroke=RED, width=1.8),
        _inked(head, TEAL),
        *(Shape(ellipse(x, 20.4, 3, 2.6), IVORY, INK, 0.9) for x in (44.8, 55.2)),
        *(Shape(ellipse(x, 20.4, 1, 2.2), INK) for x in (45.2, 54.8)),
        *(Shape(star(x, 85.5, 3.2, 2.2, 4), GOLD) for x in range(26, 80, 12)),
        shared=True,
    )


def _right_hand() -> Group:
    """As its owner sees it from the back."""
    fingers = ("M39 52L36 21", "M50 50L50 14", "M60 52L63 19", "M68 58L75 32", "M38 72L19 52")
    palm = "M33 50 L72 52 C74 68 69 78 66 86 L39 86 C37 78 31 68 33 50 Z"
    hand = [*(Shape(finger, stroke=_SKIN, width=9) for finger in fingers), Shape(palm, _SKIN)]
    return group(outlined([*hand, _inked(rect(36, 83, 33, 9, 2), TEAL)], INK, 2.2), shared=True)


def rider(color: str, badge: str) -> Group:
    """A player on a flying carpet, with the path `badge` on the chest."""
    rug = """M6 70 C18 60 28 74 46 72 C64 70 78 74 90 58 L95 68 C82 86 64 82 48 84
        C30 86 20 73 9 81 Z"""
    robe = """M48 38 C60 38 66 48 68 58 C76 62 76 73 66 73 L30 73 C20 73 20 62 28 58
        C30 48 36 38 48 38 Z"""
    turban = "M36 26 C31 16 39 8 48 8 C57 8 65 16 60 26 C55 24 51 22 48 20 C45 22 41 24 36 26 Z"
    figure = [
        _inked(rug, GOLD),
        _inked(robe, color),
        _inked(circle(48, 29.5, 11.5), _SKIN),
        _inked(turban, color),
    ]
    return group(
        outlined(figure, INK, 1.4),
        Shape(
            "M12 73 C22 68 30 80 47 78.4 C64 76.6 79 80 90 65.6",
            stroke=RED,
            width=2.6,
            dash=(0.1, 5.4),
        ),
        Shape(circle(43.6, 29.4, 1.4) + circle(52.4, 29.4, 1.4), INK),
        Shape("M44 34.4 Q48 37.6 52 34.4", stroke=INK, width=1.4),
        Shape(circle(48, 16, 2.8), IVORY, INK, 1),
        Shape(badge, IVORY, INK, 1),
        shared=True,
    )


CLOUD = cloud()
RED_CLOUD = cloud(blend(RED, WHITE, 0.25), RED)
DJINN = _djinn()
_DJINN_BADGE = group(Shape(circle(50, 50, 44), IVORY, INK, 3.4), centered(DJINN, 50, 50, 84))
COBRA = _cobra()
HANDS = {"right": (_RIGHT := _right_hand()), "left": mirrored(_RIGHT, 100)}
BARRED = group(
    Shape(circle(50, 50, 44) + "M19 19L81 81", stroke=WHITE, width=12),
    Shape(circle(50, 50, 44) + "M19 19L81 81", stroke=RED, width=7.5),
)
# Each has a badge as well as a color, so that they differ in gray too.
RIDERS = {
    name: (color, rider(color, badge))
    for name, color, badge in (
        (tr("Star Rider"), "#f07f22", star(48, 57, 11, 5)),
        (tr("Pearl Rider"), TEAL, circle(48, 57, 8)),
        (tr("Diamond Rider"), "#e0569b", star(48, 57, 11, 7, 4)),
        (tr("Pyramid Rider"), "#6f5bd6", polygon((48, 47), (58, 65), (38, 65))),
    )
}


def emblem_row(emblems: list[Group], x: float, y: float, size: float, room: float) -> Group:
    """Emblems side by side about (x, y), made smaller if they need more than `room`."""
    size = min(size, room / max(len(emblems), 1) / 1.06)
    first = x - (len(emblems) - 1) * size * 1.06 / 2
    return group(*(centered(e, first + n * size * 1.06, y, size) for n, e in enumerate(emblems)))


def reward(clouds: int, djinn: int) -> list[Group]:
    return [CLOUD] * clouds + [_DJINN_BADGE] * djinn
