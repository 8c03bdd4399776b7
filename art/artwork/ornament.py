"""The ornament that cards and track share: eight-pointed stars, lattices and lobed rosettes."""

import math

from magicfold.art.drawing.shapes import Group, Shape, circle, group, star

_WAIST = 0.7654  # of its radius, at which two squares laid crosswise meet


def seal(x: float, y: float, radius: float) -> str:
    """The star of two squares."""
    return star(x, y, radius, _WAIST * radius, 8)


def sparkle(x: float, y: float, radius: float) -> str:
    return star(x, y, radius, radius / 3.2, 4)


def lattice(width: float, height: float, pitch: float, *, fill: str, ink: str, dot: str) -> Group:
    """Stars that touch at their points, about the middle of a field and past its edges."""
    across, down = (round(side / pitch / 2) for side in (width, height))
    spots = [
        (width / 2 + pitch * column, height / 2 + pitch * row)
        for column in range(-across, across + 1)
        for row in range(-down, down + 1)
    ]
    return group(
        Shape("".join(seal(*spot, pitch / 2) for spot in spots), fill, ink, pitch / 43),
        Shape("".join(circle(*spot, pitch / 17) for spot in spots), dot),
    )


def rosette(x: float, y: float, radius: float, lobes: int) -> str:
    """A disc whose edge is that many round lobes, which reach to `radius`."""
    step = 2 * math.pi / lobes
    waist = radius / (1 + 0.36 * step)
    handle = waist + (radius - waist * math.cos(step / 2)) * 1.1

    def at(lobe: float, reach: float) -> str:
        return f"{x + reach * math.cos(lobe * step):.3f} {y + reach * math.sin(lobe * step):.3f}"

    curves = (
        f"C{at(n + 0.12, handle)} {at(n + 0.88, handle)} {at(n + 1, waist)}" for n in range(lobes)
    )
    return f"M{at(0, waist)}{''.join(curves)}Z"


def beads(x: float, y: float, radius: float, count: int, size: float) -> str:
    """A ring of dots, each in line with a lobe of a rosette that has as many."""
    angles = (2 * math.pi * (n + 0.5) / count for n in range(count))
    return "".join(circle(x + radius * math.cos(a), y + radius * math.sin(a), size) for a in angles)
